"""Plain minimax with `deepcopy`, as a first course has it written: right, and slow."""

from copy import deepcopy


def player(board):
    marks = [mark for row in board for mark in row]
    return "X" if marks.count("X") == marks.count("O") else "O"


def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is None}


def result(board, action):
    after = deepcopy(board)
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    for line in [*board, *zip(*board, strict=True), *diagonals]:
        if line[0] and len(set(line)) == 1:
            return line[0]
    return None


def value(board):
    if winner(board) or not actions(board):
        return {"X": 1, "O": -1, None: 0}[winner(board)]
    values = [value(result(board, action)) for action in actions(board)]
    return max(values) if player(board) == "X" else min(values)


def minimax(board):
    pick = max if player(board) == "X" else min
    return pick(actions(board), key=lambda action: value(result(board, action)))
