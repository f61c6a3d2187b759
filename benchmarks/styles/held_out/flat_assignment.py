"""The whole assignment by way of a list of lines, with values memoised by a decorator."""

from rules import LINES


def memoised(function):
    known = {}

    def wrapper(board):
        if str(board) not in known:
            known[str(board)] = function(board)
        return known[str(board)]

    return wrapper


def player(board):
    played = sum(cell is not None for row in board for cell in row)
    return "X" if played % 2 == 0 else "O"


def actions(board):
    return {divmod(i, 3) for i in range(9) if board[i // 3][i % 3] is None}


def result(board, action):
    mark = player(board)
    return [[mark if (i, j) == action else board[i][j] for j in range(3)] for i in range(3)]


def winner(board):
    for line in LINES:
        marks = {board[i // 3][i % 3] for i in line}
        if len(marks) == 1 and None not in marks:
            return marks.pop()
    return None


def terminal(board):
    return winner(board) is not None or len(actions(board)) == 0


def utility(board):
    if winner(board) is None:
        return 0
    return 1 if winner(board) == "X" else -1


@memoised
def evaluate(board):
    if terminal(board):
        return utility(board)
    values = [evaluate(result(board, action)) for action in sorted(actions(board))]
    return max(values) if player(board) == "X" else min(values)


def minimax(board):
    ranked = sorted(sorted(actions(board)), key=lambda action: evaluate(result(board, action)))
    return ranked[-1] if player(board) == "X" else ranked[0]
