"""The book's alpha-beta, with the window narrowed at the root too."""

from math import inf

from rules import actions, player, result, terminal, utility


def max_value(board, alpha, beta):
    if terminal(board):
        return utility(board)
    v = -inf
    for action in actions(board):
        v = max(v, min_value(result(board, action), alpha, beta))
        if v >= beta:
            return v
        alpha = max(alpha, v)
    return v


def min_value(board, alpha, beta):
    if terminal(board):
        return utility(board)
    v = inf
    for action in actions(board):
        v = min(v, max_value(result(board, action), alpha, beta))
        if v <= alpha:
            return v
        beta = min(beta, v)
    return v


def minimax(board):
    alpha, beta, move = -inf, inf, None
    for action in actions(board):
        if player(board) == "X":
            v = min_value(result(board, action), alpha, beta)
            if v > alpha:
                alpha, move = v, action
        else:
            v = max_value(result(board, action), alpha, beta)
            if v < beta:
                beta, move = v, action
    return move
