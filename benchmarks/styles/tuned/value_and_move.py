"""Two functions that give `(value, move)`, and leave at the first win."""

from math import inf

from rules import actions, player, result, terminal, utility


def max_value(board):
    if terminal(board):
        return utility(board), None
    best, move = -inf, None
    for action in actions(board):
        value, _ = min_value(result(board, action))
        if value > best:
            best, move = value, action
        if best == 1:
            break
    return best, move


def min_value(board):
    if terminal(board):
        return utility(board), None
    best, move = inf, None
    for action in actions(board):
        value, _ = max_value(result(board, action))
        if value < best:
            best, move = value, action
        if best == -1:
            break
    return best, move


def minimax(board):
    if player(board) == "X":
        return max_value(board)[1]
    return min_value(board)[1]
