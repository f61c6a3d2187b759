"""A tutorial's engine, which is always O, with an adapter's work done in `minimax`."""

from rules import LINES


def is_winner(grid, letter):
    return any(all(grid[i // 3][i % 3] == letter for i in line) for line in LINES)


def is_board_full(grid):
    return all("-" not in row for row in grid)


def available_moves(grid):
    return [(r, c) for r in range(3) for c in range(3) if grid[r][c] == "-"]


def look_ahead(grid, depth, is_maximizing):
    if is_winner(grid, "O"):
        return 10 - depth
    if is_winner(grid, "X"):
        return depth - 10
    if is_board_full(grid):
        return 0
    scores = []
    for r, c in available_moves(grid):
        grid[r][c] = "O" if is_maximizing else "X"
        scores.append(look_ahead(grid, depth + 1, not is_maximizing))
        grid[r][c] = "-"
    return max(scores) if is_maximizing else min(scores)


def find_best_move(grid):
    best_score, best_move = -100, None
    for r, c in available_moves(grid):
        grid[r][c] = "O"
        score = look_ahead(grid, 0, False)
        grid[r][c] = "-"
        if score > best_score:
            best_score, best_move = score, (r, c)
    return best_move


def minimax(board):
    mover = "X" if sum(row.count(None) for row in board) % 2 else "O"
    letters = {"X": "X", "O": "X", None: "-"} | {mover: "O"}
    return find_best_move([[letters[mark] for mark in row] for row in board])
