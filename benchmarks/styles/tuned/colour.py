"""Negamax with a sign for the colour, and a dictionary of values."""

from math import inf

from rules import actions, player, result, terminal, utility

KNOWN = {}


def negamax(board, color):
    key = str(board)
    if key in KNOWN:
        return KNOWN[key]
    if terminal(board):
        return color * utility(board)
    best = -inf
    for action in actions(board):
        best = max(best, -negamax(result(board, action), -color))
    KNOWN[key] = best
    return best


def minimax(board):
    color = 1 if player(board) == "X" else -1
    best, move = -inf, None
    for action in actions(board):
        value = -negamax(result(board, action), -color)
        if value > best:
            best, move = value, action
    return move
