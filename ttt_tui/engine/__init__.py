"""Scores and what is built on them: reasons, opponents, and the judging of a player's moves.

Start at `solver`, the interface. `table` serves it on 3x3, and `search` on every other board.
"""
