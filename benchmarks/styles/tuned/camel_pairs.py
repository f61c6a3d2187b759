"""Alpha-beta in two functions that give `[value, move]`, with 10 in place of infinity."""
# ruff: noqa: N802

from rules import actions, player, result, terminal, utility


def maxPlayer(state, a, b):
    if terminal(state):
        return [utility(state), None]
    best = [-10, None]
    for move in actions(state):
        reply = minPlayer(result(state, move), a, b)
        if reply[0] > best[0]:
            best = [reply[0], move]
        a = max(a, best[0])
        if b <= a:
            break
    return best


def minPlayer(state, a, b):
    if terminal(state):
        return [utility(state), None]
    best = [10, None]
    for move in actions(state):
        reply = maxPlayer(result(state, move), a, b)
        if reply[0] < best[0]:
            best = [reply[0], move]
        b = min(b, best[0])
        if b <= a:
            break
    return best


def minimax(board):
    side = maxPlayer if player(board) == "X" else minPlayer
    return side(board, -10, 10)[1]
