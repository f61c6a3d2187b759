"""The whole assignment as a beginner writes it, with a function to check each direction."""

import copy
import math

X, O, EMPTY = "X", "O", None  # noqa: E741


def player(board):
    crosses = sum(row.count(X) for row in board)
    noughts = sum(row.count(O) for row in board)
    return O if crosses > noughts else X


def actions(board):
    possible = set()
    for row in range(3):
        for column in range(3):
            if board[row][column] == EMPTY:
                possible.add((row, column))
    return possible


def result(board, action):
    new_board = copy.deepcopy(board)
    new_board[action[0]][action[1]] = player(board)
    return new_board


def check_horizontal(board):
    for row in board:
        if row[0] is not EMPTY and row.count(row[0]) == 3:
            return row[0]
    return None


def check_vertical(board):
    return check_horizontal([list(column) for column in zip(*board, strict=True)])


def check_diagonals(board):
    if board[0][0] == board[1][1] == board[2][2]:
        return board[1][1]
    if board[0][2] == board[1][1] == board[2][0]:
        return board[1][1]
    return None


def winner(board):
    return check_horizontal(board) or check_vertical(board) or check_diagonals(board)


def terminal(board):
    if winner(board) is not None:
        return True
    return len(actions(board)) == 0


def utility(board):
    won = winner(board)
    return 1 if won == X else -1 if won == O else 0


def minimax(board):
    def max_value(state):
        if terminal(state):
            return utility(state)
        v = -math.inf
        for action in actions(state):
            v = max(v, min_value(result(state, action)))
            if v == 1:
                return v
        return v

    def min_value(state):
        if terminal(state):
            return utility(state)
        v = math.inf
        for action in actions(state):
            v = min(v, max_value(result(state, action)))
            if v == -1:
                return v
        return v

    if player(board) == X:
        plays = [[min_value(result(board, action)), action] for action in actions(board)]
        return sorted(plays, reverse=True)[0][1]
    plays = [[max_value(result(board, action)), action] for action in actions(board)]
    return sorted(plays)[0][1]
