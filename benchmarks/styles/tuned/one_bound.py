"""Each function is told only the best that its caller has so far."""

from rules import actions, player, result, terminal, utility


def highest(board, so_far):
    if terminal(board):
        return utility(board)
    v = float("-inf")
    for action in actions(board):
        v = max(v, lowest(result(board, action), v))
        if v > so_far:
            break
    return v


def lowest(board, so_far):
    if terminal(board):
        return utility(board)
    v = float("inf")
    for action in actions(board):
        v = min(v, highest(result(board, action), v))
        if v < so_far:
            break
    return v


def minimax(board):
    scored = []
    for action in actions(board):
        if player(board) == "X":
            scored.append((lowest(result(board, action), float("-inf")), action))
        else:
            scored.append((-highest(result(board, action), float("inf")), action))
    return max(scored)[1]
