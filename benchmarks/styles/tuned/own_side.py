"""A flat list, values for the engine's own side, and a dictionary as the result."""

from rules import LINES


def check_winner(cells):
    for a, b, c in LINES:
        if cells[a] != "" and cells[a] == cells[b] == cells[c]:
            return cells[a]
    return None


def is_full(cells):
    return "" not in cells


def best_play(cells, turn, me):
    won = check_winner(cells)
    if won:
        size = cells.count("") + 1
        return {"position": None, "score": size if won == me else -size}
    if is_full(cells):
        return {"position": None, "score": 0}
    best = None
    for index in range(9):
        if cells[index] == "":
            cells[index] = turn
            option = best_play(cells, "O" if turn == "X" else "X", me)
            cells[index] = ""
            option["position"] = index
            if best is None:
                best = option
            elif turn == me:
                best = option if option["score"] > best["score"] else best
            else:
                best = option if option["score"] < best["score"] else best
    return best


def minimax(board):
    cells = [mark or "" for row in board for mark in row]
    me = "X" if cells.count("") % 2 else "O"
    return divmod(best_play(cells, me, me)["position"], 3)
