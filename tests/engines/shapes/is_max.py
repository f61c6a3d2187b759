"""An engine that gives only values, which are high when O wins."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
KNOWN = {}


def minimax(board, is_max):
    key = str(board), is_max
    if key not in KNOWN:
        mark, other = ("O", "X") if is_max else ("X", "O")
        if any(board[a] == board[b] == board[c] == other for a, b, c in LINES):
            return -1 if is_max else 1
        later = [[*board[:i], mark, *board[i + 1 :]] for i in range(9) if board[i] == " "]
        values = [minimax(after, not is_max) for after in later]
        KNOWN[key] = (max if is_max else min)(values, default=0)
    return KNOWN[key]
