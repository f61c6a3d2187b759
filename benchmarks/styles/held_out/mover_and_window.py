"""Negamax that is given the mover's mark, keeps a window, and gives `(score, move)`."""

from math import inf

from rules import actions, player, result, terminal, winner


def score_for(board, mark):
    if winner(board) is None:
        return 0
    return 10 if winner(board) == mark else -10


def negamax(board, mark, alpha, beta):
    if terminal(board):
        return score_for(board, mark), None
    opponent = "O" if mark == "X" else "X"
    best_score, best_move = -inf, None
    for move in actions(board):
        score = -negamax(result(board, move), opponent, -beta, -alpha)[0]
        if score > best_score:
            best_score, best_move = score, move
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    return best_score, best_move


def minimax(board):
    return negamax(board, player(board), -inf, inf)[1]
