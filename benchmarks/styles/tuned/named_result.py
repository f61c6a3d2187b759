"""A named tuple as the result, values for the engine's own side, and a memo that is passed down."""

from collections import namedtuple

from rules import actions, player, result, terminal, winner

Choice = namedtuple("Choice", "action worth")


def payoff(board, me):
    if winner(board) is None:
        return 0
    return 100 if winner(board) == me else -100


def decide(board, me, memo):
    key = str(board)
    if key in memo:
        return memo[key]
    if terminal(board):
        return Choice(None, payoff(board, me))
    choices = [Choice(a, decide(result(board, a), me, memo).worth) for a in actions(board)]
    pick = max if player(board) == me else min
    memo[key] = pick(choices, key=lambda choice: choice.worth)
    return memo[key]


def minimax(board):
    return decide(board, player(board), {}).action
