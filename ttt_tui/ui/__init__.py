"""The full-screen app: the only package that imports Textual.

app        holds the state that the tabs share, and opens the tabs
tabs       one record for each tab
keys       what each letter means
screens/   start at `tab`, the frame that they share, and then `play`
widgets/   start at `game_view`: a grid of reactive cells, a score panel and a move log
drawing/   what the widgets show, as lines of spans
dialogs/   the modal screens
thinker    runs the engine in a thread, for workers to await
launch     runs the app on a real terminal, by way of `driver`
"""
