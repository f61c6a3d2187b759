"""The unit of time for the engine: textbook minimax on the empty 3x3 board, 549,946 nodes.

A time divided by this one, from the same run, holds from one machine to the next.
"""

import time

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

NODES = 549_946
NODES_AFTER_A_CORNER = 59_705


def minimax(board: list[str], maximizing: bool) -> int:
    for a, b, c in LINES:
        if board[a] != "." and board[a] == board[b] == board[c]:
            return 1 if board[a] == "X" else -1
    scores = []
    for cell in range(9):
        if board[cell] == ".":
            child = board.copy()
            child[cell] = "X" if maximizing else "O"
            scores.append(minimax(child, not maximizing))
    if not scores:
        return 0
    return max(scores) if maximizing else min(scores)


def seconds() -> float:
    """The CPU time of one yardstick."""
    start = time.process_time()
    minimax(["."] * 9, True)
    return time.process_time() - start


def estimate() -> float:
    """The same, from a ninth of the tree. It is quick enough to run around every measurement."""
    start = time.process_time()
    minimax(["X"] + ["."] * 8, False)
    return (time.process_time() - start) * NODES / NODES_AFTER_A_CORNER


if __name__ == "__main__":
    print(f"{seconds():.3f} s")
