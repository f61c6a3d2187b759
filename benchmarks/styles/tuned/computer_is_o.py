"""A dictionary of scores in which O is high, a flat board that is changed back, and a depth."""

from math import inf

from rules import LINES

SCORES = {"O": 1, "X": -1, "tie": 0}


def check_result(squares):
    for a, b, c in LINES:
        if squares[a] != " " and squares[a] == squares[b] == squares[c]:
            return squares[a]
    return None if " " in squares else "tie"


def think(squares, depth, maximizing):
    ending = check_result(squares)
    if ending is not None:
        return SCORES[ending] * (10 - depth)
    if maximizing:
        best = -inf
        for spot in range(9):
            if squares[spot] == " ":
                squares[spot] = "O"
                best = max(best, think(squares, depth + 1, False))
                squares[spot] = " "
        return best
    best = inf
    for spot in range(9):
        if squares[spot] == " ":
            squares[spot] = "X"
            best = min(best, think(squares, depth + 1, True))
            squares[spot] = " "
    return best


def minimax(board):
    squares = [mark or " " for row in board for mark in row]
    mark = "X" if squares.count(" ") % 2 else "O"
    scores = {}
    for spot in range(9):
        if squares[spot] == " ":
            squares[spot] = mark
            scores[spot] = think(squares, 0, mark == "X")
            squares[spot] = " "
    return divmod((max if mark == "O" else min)(scores, key=scores.get), 3)
