"""Puzzles, made fresh on any board.

themes    one record for each kind of puzzle
puzzle    what a puzzle is, and whether a position is one
maker     finds puzzles in games between the beatable levels
attempt   the moves of one try, played to its end
progress  the result of each attempt, and the levels and counts that follow
practice  which puzzle comes next
daily     today's puzzle: how each day went, and the streak
solving   the rules of solving: hints, help, and which try counts
menu      the model of the Puzzles tab
words     puzzles as text
plain     the line-by-line front end
"""
