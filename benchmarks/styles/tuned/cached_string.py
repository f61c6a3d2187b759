"""A string of nine, with `functools.cache` on two functions."""

from functools import cache

from rules import LINES


def has_won(cells, mark):
    return any(cells[a] == cells[b] == cells[c] == mark for a, b, c in LINES)


def free_cells(cells):
    return [i for i in range(9) if cells[i] == " "]


def place(cells, index, mark):
    return cells[:index] + mark + cells[index + 1 :]


@cache
def maximise(cells):
    if has_won(cells, "O"):
        return -1
    if not free_cells(cells):
        return 0
    return max(minimise(place(cells, i, "X")) for i in free_cells(cells))


@cache
def minimise(cells):
    if has_won(cells, "X"):
        return 1
    if not free_cells(cells):
        return 0
    return min(maximise(place(cells, i, "O")) for i in free_cells(cells))


def minimax(board):
    cells = "".join(mark or " " for row in board for mark in row)
    if cells.count("X") == cells.count("O"):
        index = max(free_cells(cells), key=lambda i: minimise(place(cells, i, "X")))
    else:
        index = min(free_cells(cells), key=lambda i: maximise(place(cells, i, "O")))
    return divmod(index, 3)
