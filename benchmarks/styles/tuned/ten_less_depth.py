"""One board that is changed and changed back, with 10 less the depth for a win."""

from rules import LINES


def evaluate(board):
    cells = [*board[0], *board[1], *board[2]]
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c]:
            if cells[a] == "X":
                return 10
            if cells[a] == "O":
                return -10
    return 0


def is_moves_left(board):
    return any(None in row for row in board)


def search(board, depth, is_max):
    score = evaluate(board)
    if score == 10:
        return score - depth
    if score == -10:
        return score + depth
    if not is_moves_left(board):
        return 0
    best = -1000 if is_max else 1000
    for i in range(3):
        for j in range(3):
            if board[i][j] is None:
                board[i][j] = "X" if is_max else "O"
                value = search(board, depth + 1, not is_max)
                board[i][j] = None
                best = max(best, value) if is_max else min(best, value)
    return best


def minimax(board):
    is_x = sum(row.count(None) for row in board) % 2 == 1
    best, move = -1000, None
    for i in range(3):
        for j in range(3):
            if board[i][j] is None:
                board[i][j] = "X" if is_x else "O"
                value = search(board, 0, not is_x)
                board[i][j] = None
                if not is_x:
                    value = -value
                if value > best:
                    best, move = value, (i, j)
    return move
