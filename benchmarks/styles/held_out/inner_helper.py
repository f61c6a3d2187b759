"""One function inside `minimax`, which gives `(action, value)` and compares by the turn."""

from rules import actions, player, result, terminal, utility


def minimax(board):
    def helper(state):
        if terminal(state):
            return None, utility(state)
        turn = player(state)
        chosen, best = None, None
        for action in actions(state):
            _, value = helper(result(state, action))
            if best is None or (turn == "X" and value > best) or (turn == "O" and value < best):
                chosen, best = action, value
        return chosen, best

    return helper(board)[0]
