"""A game in progress and its review, for every front end.

match         one game between two seats, as an immutable value
in_progress   the rules around it: hints, the coach, and what counts as help
settings      the choices that last, and the boards that have names
ladder        the ten challenges
offers        what to do after a game
findings      what the engine has proven so far
review        where a game was decided
study         a place in a game's variations, for the analysis board
analysis_board  the model of the Analyze tab
plain         the line-by-line front end

The other modules put these into words.
"""
