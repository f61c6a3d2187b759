"""A depth that counts down, a flag, quicker wins worth more, and the best moves in a list."""

from rules import actions, player, result, terminal, utility


def recurse(board, depth, maximizing_player):
    if depth == 0 or terminal(board):
        return utility(board) * (depth + 1)
    if maximizing_player:
        max_eval = float("-inf")
        for action in actions(board):
            max_eval = max(max_eval, recurse(result(board, action), depth - 1, False))
        return max_eval
    min_eval = float("inf")
    for action in actions(board):
        min_eval = min(min_eval, recurse(result(board, action), depth - 1, True))
    return min_eval


def minimax(board):
    is_x = player(board) == "X"
    moves = [(recurse(result(board, action), 8, not is_x), action) for action in actions(board)]
    best = max(moves)[0] if is_x else min(moves)[0]
    return next(action for value, action in moves if value == best)
