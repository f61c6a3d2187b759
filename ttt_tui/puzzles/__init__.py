"""Puzzles, made fresh on any board.

puzzle    what a puzzle is, and which theme a position has
maker     finds puzzles in games between the beatable levels
attempt   one try at a puzzle, played to its end
practice  which puzzle comes next, and how far the learner has come
"""
