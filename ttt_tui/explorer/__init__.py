"""The exact searches, with what the explorer needs to show them.

trees        what a search needs to know of a game, for boards and for trees of numbers
methods/     one file for each search: the function, and how its steps are told
trace        a record of one run, to step through in either direction
moment       what the search knew at one step of its trace
depth_first  the trace and the moment that minimax and alpha-beta share
solution     every node's true value, and the order of moves that follows from it
quiz         the questions on a trace, in order, with the score so far
comparison   how many nodes each method visits
"""
