"""CS50's rules, for the engines that differ only in their search. No bug is planted here."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def player(board):
    return "X" if sum(row.count(None) for row in board) % 2 else "O"


def actions(board):
    return [(i, j) for i in range(3) for j in range(3) if board[i][j] is None]


def result(board, action):
    after = [list(row) for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    cells = [*board[0], *board[1], *board[2]]
    for a, b, c in LINES:
        if cells[a] and cells[a] == cells[b] == cells[c]:
            return cells[a]
    return None


def terminal(board):
    return winner(board) is not None or all(None not in row for row in board)


def utility(board):
    return {"X": 1, "O": -1, None: 0}[winner(board)]
