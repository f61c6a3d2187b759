"""`minimax` calls itself for the reply, and a move is worth the end of the game that follows."""

from rules import actions, player, result, terminal, utility

BEST = {}


def outcome(board):
    if terminal(board):
        return utility(board)
    return outcome(result(board, minimax(board)))


def minimax(board):
    key = str(board)
    if key not in BEST:
        sign = 1 if player(board) == "X" else -1
        best = -2
        for action in actions(board):
            value = sign * outcome(result(board, action))
            if value > best:
                best = value
                BEST[key] = action
    return BEST[key]
