"""A helper for each kind of line, a `player` that asks `terminal`, and capitals in the names."""
# ruff: noqa: N802

from rules import actions, result


def hasRow(board, mark):
    return any(row.count(mark) == 3 for row in board)


def hasColumn(board, mark):
    return any(column.count(mark) == 3 for column in zip(*board, strict=True))


def hasDiagonal(board, mark):
    falling = all(board[i][i] == mark for i in range(3))
    return falling or all(board[i][2 - i] == mark for i in range(3))


def winner(board):
    for mark in ("X", "O"):
        if hasRow(board, mark) or hasColumn(board, mark) or hasDiagonal(board, mark):
            return mark
    return None


def terminal(board):
    return winner(board) is not None or not actions(board)


def player(board):
    if terminal(board):
        return None
    return "X" if len(actions(board)) % 2 else "O"


def utility(board):
    return {"X": 1, "O": -1, None: 0}[winner(board)]


def MAX_v(board):
    if terminal(board):
        return utility(board)
    return max([MIN_v(result(board, action)) for action in actions(board)])


def MIN_v(board):
    if terminal(board):
        return utility(board)
    return min([MAX_v(result(board, action)) for action in actions(board)])


def minimax(board):
    if player(board) == "X":
        target = MAX_v(board)
        return next(a for a in actions(board) if MIN_v(result(board, a)) == target)
    target = MIN_v(board)
    return next(a for a in actions(board) if MAX_v(result(board, a)) == target)
