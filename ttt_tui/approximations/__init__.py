"""Four ways to play 3x3 without looking a move up, and how wrong each one is.

heuristic, mcts, td, net  one method each, whose `improve` yields a model for each unit of budget
model                     what the methods share: the rules, and the form of a model
measure                   runs a method, and judges its checkpoints against the solved game
training                  a run that can be paused and stopped
"""
