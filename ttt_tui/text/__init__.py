"""Boards and reports as text, in both directions, and the line-by-line game."""
