"""Checks a console game by playing it, at its own prompts. Nothing is guessed from a name.

conversation  takes the program to any point of its dialogue, and back
spellings     finds the board, and how a move is typed
questions     finds the answers that lead to a game
series        plays every game of one set-up
playing       picks the set-ups to judge, and sums them up
"""
