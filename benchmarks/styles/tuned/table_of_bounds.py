"""Alpha-beta with a table that keeps exact values alone, and the mover's mark as a parameter."""

from math import inf

from rules import actions, player, result, terminal, utility

TABLE = {}


def alphabeta(board, turn, alpha=-inf, beta=inf):
    key = str(board)
    if key in TABLE:
        return TABLE[key]
    if terminal(board):
        return 100 * utility(board)
    low, high = alpha, beta
    best = -inf if turn == "X" else inf
    for action in actions(board):
        value = alphabeta(result(board, action), "O" if turn == "X" else "X", low, high)
        if turn == "X":
            best = max(best, value)
            low = max(low, best)
        else:
            best = min(best, value)
            high = min(high, best)
        if low >= high:
            break
    if alpha < best and best < beta:
        TABLE[key] = best
    return best


def minimax(board):
    if player(board) == "X":
        return max(actions(board), key=lambda action: alphabeta(result(board, action), "O"))
    return min(actions(board), key=lambda action: alphabeta(result(board, action), "X"))
