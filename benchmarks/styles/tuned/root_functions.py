"""A function for each player's move, above a pair for their values that share a table."""

from rules import actions, player, result, terminal, utility

CACHE = {}


def x_value(board):
    if terminal(board):
        return utility(board)
    if str(board) not in CACHE:
        CACHE[str(board)] = max(o_value(result(board, a)) for a in actions(board))
    return CACHE[str(board)]


def o_value(board):
    if terminal(board):
        return utility(board)
    if str(board) not in CACHE:
        CACHE[str(board)] = min(x_value(result(board, a)) for a in actions(board))
    return CACHE[str(board)]


def x_move(board):
    best, move = float("-inf"), None
    for action in actions(board):
        value = o_value(result(board, action))
        if value > best:
            best, move = value, action
    return move


def o_move(board):
    best, move = float("inf"), None
    for action in actions(board):
        value = x_value(result(board, action))
        if value < best:
            best, move = value, action
    return move


def minimax(board):
    return x_move(board) if player(board) == "X" else o_move(board)
