"""An object that searches with a window and a limit on depth, and keeps its move in a field."""

from rules import actions, player, result, terminal, utility


class Agent:
    def __init__(self):
        self.choice = None

    def alpha_beta(self, board, depth, alpha, beta, x_to_play):
        if depth == 9 or terminal(board):
            return utility(board)
        for action in actions(board):
            value = self.alpha_beta(result(board, action), depth + 1, alpha, beta, not x_to_play)
            if x_to_play and value > alpha:
                alpha = value
                if depth == 0:
                    self.choice = action
            if not x_to_play and value < beta:
                beta = value
                if depth == 0:
                    self.choice = action
            if alpha >= beta:
                break
        return alpha if x_to_play else beta


def minimax(board):
    agent = Agent()
    agent.alpha_beta(board, 0, float("-inf"), float("inf"), player(board) == "X")
    return agent.choice
