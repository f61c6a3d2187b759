"""One function that asks whose turn it is, gathers its scores in a list, and picks by index."""

from rules import actions, player, result, terminal, utility


def score_board(board):
    if terminal(board):
        return utility(board)
    scores = []
    for action in actions(board):
        scores.append(score_board(result(board, action)))
    if player(board) == "X":
        return max(scores)
    return min(scores)


def minimax(board):
    options = list(actions(board))
    scores = [score_board(result(board, option)) for option in options]
    wanted = max(scores) if player(board) == "X" else min(scores)
    return options[scores.index(wanted)]
