"""Four ways to play 3x3 without looking a move up, and how wrong each one is.

heuristic, mcts, td, net  one method each, whose `improve` yields ever better approximations
approximation             what those share: the rules in a quick form, and the form of a result
methods                   the record of each method, with its words
explanations              why a move was wrong, in the terms of the method that chose it
measure                   trains a method, and judges its checkpoints against the solved game
training                  the four trainings of the screen
words                     the tables of results
"""
