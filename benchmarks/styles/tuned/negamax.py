"""Negamax from the mover's side, with a window that it never leaves."""

from rules import actions, result, terminal, winner


def negamax(board, alpha, beta):
    if winner(board):
        return -1
    if terminal(board):
        return 0
    for action in actions(board):
        score = -negamax(result(board, action), -beta, -alpha)
        if score >= beta:
            return beta
        if score > alpha:
            alpha = score
    return alpha


def minimax(board):
    return max(actions(board), key=lambda action: -negamax(result(board, action), -2, 2))
