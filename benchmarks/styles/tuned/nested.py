"""Functions inside `minimax`, with one that hands each board to one of two others."""

from rules import actions, player, result, terminal, utility


def minimax(board):
    seen = {}

    def value(state):
        key = tuple(map(tuple, state))
        if key not in seen:
            if terminal(state):
                seen[key] = utility(state)
            elif player(state) == "X":
                seen[key] = best_for_x(state)
            else:
                seen[key] = best_for_o(state)
        return seen[key]

    def best_for_x(state):
        return max(value(result(state, action)) for action in actions(state))

    def best_for_o(state):
        return min(value(result(state, action)) for action in actions(state))

    target = value(board)
    return next(a for a in actions(board) if value(result(board, a)) == target)
