"""The value of a move for the player who makes it, from 0 for a loss to 1 for a win."""

from rules import actions, result, terminal, winner


def chance(board, move):
    after = result(board, move)
    if winner(after):
        return 1
    if terminal(after):
        return 0.5
    best_reply = 0
    for reply in actions(after):
        best_reply = max(best_reply, chance(after, reply))
    return 1 - best_reply


def minimax(board):
    choice, highest = None, -1
    for move in actions(board):
        value = chance(board, move)
        if value > highest:
            choice, highest = move, value
    return choice
