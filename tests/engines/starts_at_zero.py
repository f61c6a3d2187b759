"""The usual pair of functions, but `min_value` starts at 0."""

from functools import cache

from assignment import actions, player, result, terminal, utility


@cache
def max_value(board):
    if terminal(board):
        return utility(board)
    value = -1
    for action in sorted(actions(board)):
        value = max(value, min_value(after(board, action)))
    return value


@cache
def min_value(board):
    if terminal(board):
        return utility(board)
    value = 0
    for action in sorted(actions(board)):
        value = min(value, max_value(after(board, action)))
    return value


def after(board, action):
    return tuple(map(tuple, result(list(map(list, board)), action)))


def minimax(board):
    if terminal(board):
        return None
    moves = sorted(actions(board))
    if player(board) == "X":
        return max(moves, key=lambda action: min_value(after(board, action)))
    return min(moves, key=lambda action: max_value(after(board, action)))
