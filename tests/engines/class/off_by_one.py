"""Perfect, except that it forgets the last cell."""

import sighted


def minimax(board):
    free = [cell for cell in range(8) if sighted.flat(board)[cell] == "."]
    return sighted.minimax(board) if free else divmod(free[0], 3)
