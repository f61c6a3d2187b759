"""Two functions with a window, and a loop for each player at the root."""

import math

from rules import actions, player, result, terminal, utility


def get_max(board, alpha, beta):
    if terminal(board):
        return utility(board)
    highest = -math.inf
    for action in actions(board):
        highest = max(highest, get_min(result(board, action), alpha, beta))
        alpha = max(alpha, highest)
        if alpha > beta:
            break
    return highest


def get_min(board, alpha, beta):
    if terminal(board):
        return utility(board)
    lowest = math.inf
    for action in actions(board):
        lowest = min(lowest, get_max(result(board, action), alpha, beta))
        beta = min(beta, lowest)
        if alpha > beta:
            break
    return lowest


def minimax(board):
    optimal = None
    if player(board) == "X":
        best = -2
        for action in actions(board):
            score = get_min(result(board, action), best, 2)
            if score > best:
                best, optimal = score, action
        return optimal
    best = 2
    for action in actions(board):
        score = get_max(result(board, action), -2, best)
        if score < best:
            best, optimal = score, action
    return optimal
