"""Perfect, except that it forgets the last cell."""

from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def worth(marks, cell, plies):
    player = "X" if marks.count("X") == marks.count("O") else "O"
    marks = marks[:cell] + player + marks[cell + 1 :]
    if any(all(marks[i] == player for i in line) for line in LINES):
        return 1
    if plies == 1 or "." not in marks:
        return 0
    return -max(worth(marks, i, plies - 1) for i in range(9) if marks[i] == ".")


def flat(board):
    return "".join(mark or "." for row in board for mark in row)


def minimax(board, plies=9):
    marks = flat(board)
    free = [i for i in range(9) if marks[i] == "."]
    if free == [8]:
        return divmod(free[1], 3)
    return divmod(max(free, key=lambda cell: worth(marks, cell, plies)), 3)
