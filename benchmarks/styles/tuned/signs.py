"""A grid of 1, -1 and 0, in which the engine is always 1, and `[row, column, score]`."""

from math import inf

from rules import LINES


def wins(state, player):
    cells = [*state[0], *state[1], *state[2]]
    return any(cells[a] + cells[b] + cells[c] == 3 * player for a, b, c in LINES)


def evaluate(state):
    if wins(state, 1):
        return 1
    return -1 if wins(state, -1) else 0


def empty_cells(state):
    return [[i, j] for i in range(3) for j in range(3) if state[i][j] == 0]


def search(state, depth, player):
    if depth == 0 or wins(state, 1) or wins(state, -1):
        return [-1, -1, evaluate(state)]
    best = [-1, -1, -inf] if player == 1 else [-1, -1, inf]
    for i, j in empty_cells(state):
        state[i][j] = player
        score = search(state, depth - 1, -player)[2]
        state[i][j] = 0
        if score * player > best[2] * player:
            best = [i, j, score]
    return best


def minimax(board):
    empty = sum(row.count(None) for row in board)
    me = "X" if empty % 2 else "O"
    state = [[0 if not mark else 1 if mark == me else -1 for mark in row] for row in board]
    row, column, _ = search(state, empty, 1)
    return row, column
