"""What one user has open, and what happens between the features. It knows nothing of a screen.

workspace    the models of all the tabs, and the ways from one to another
handover     what one tab hands to the next
resumption   picks up the settings and the game of the last run
saved_games  the model of the Games tab
"""
