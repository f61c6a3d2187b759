"""Tic-tac-toe with a proven score for every move."""

__version__ = "1.0.0"
