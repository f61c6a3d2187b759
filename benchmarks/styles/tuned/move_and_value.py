"""One function with a flag, alpha-beta, and `(move, value)`."""

from math import inf

from rules import actions, player, result, terminal, utility


def search(board, is_maximizing, alpha, beta):
    if terminal(board):
        return None, utility(board)
    move = None
    if is_maximizing:
        best = -inf
        for action in actions(board):
            value = search(result(board, action), False, alpha, beta)[1]
            if value > best:
                move, best = action, value
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return move, best
    best = inf
    for action in actions(board):
        value = search(result(board, action), True, alpha, beta)[1]
        if value < best:
            move, best = action, value
        beta = min(beta, best)
        if alpha >= beta:
            break
    return move, best


def minimax(board):
    return search(board, player(board) == "X", -inf, inf)[0]
