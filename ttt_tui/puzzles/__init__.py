"""Puzzles, made fresh on any board.

themes    one record for each kind of puzzle
puzzle    what a puzzle is, and whether a position is one
maker     finds puzzles in games between the beatable levels
attempt   the moves of one try, played to its end
practice  which puzzle comes next, and how far the learner has come
daily     today's puzzle: how each day went, and the streak
solving   the rules of solving: hints, help, and which try counts
words     puzzles as text
plain     the line-by-line front end
"""
