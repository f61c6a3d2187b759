"""Negamax on a tuple of 1, -1 and 0, under `lru_cache`, with quicker wins worth more."""

from functools import lru_cache

from rules import LINES


def is_win(grid, side):
    return any(grid[a] + grid[b] + grid[c] == 3 * side for a, b, c in LINES)


def open_squares(grid):
    return [index for index, value in enumerate(grid) if value == 0]


@lru_cache(maxsize=10_000)
def solve(grid, side):
    if is_win(grid, -side):
        return -1 - len(open_squares(grid)), None
    best, choice = -100, None
    for index in open_squares(grid):
        value = -solve((*grid[:index], side, *grid[index + 1 :]), -side)[0]
        if value > best:
            best, choice = value, index
    if choice is None:
        return 0, None
    return best, choice


def minimax(board):
    grid = tuple({"X": 1, "O": -1, None: 0}[mark] for row in board for mark in row)
    return divmod(solve(grid, 1 if sum(grid) == 0 else -1)[1], 3)
