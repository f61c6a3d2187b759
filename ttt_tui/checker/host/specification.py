"""CS50 AI's tic-tac-toe assignment: its rules, and functions that keep them.

The right functions stand in for a student's own, so that each of theirs can be judged alone.
"""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any

from ttt_tui.game import CLASSIC, Position, cells_of

Board = list[list[str | None]]
Action = tuple[int, int]
Function = Callable[..., Any]


class Requirement(Enum):
    """A rule of the assignment: its function, its share of that one's points, and its breach.

    A function's first broken rule is the one that is shown. A false winner comes before a missed
    one, since it is returned beside the faulty test, and not at the function's end.
    """

    EMPTY_BOARD = "initial_state", 100, "does not give the empty board"
    TURN = "player", 100, "names the wrong player"
    FREE_CELLS = "actions", 80, "gives the wrong cells"
    SET_OF_TUPLES = "actions", 20, "does not give a set of tuples"
    NEXT_BOARD = "result", 50, "gives the wrong board"
    BOARD_UNCHANGED = "result", 20, "changes the board that it is given"
    TAKEN_CELL = "result", 15, "accepts a cell that is taken"
    CELL_OUTSIDE = "result", 10, "accepts a cell beyond the edge"
    NEGATIVE_CELL = "result", 5, "accepts a negative cell"
    NO_WINNER = "winner", 25, "names a winner where there is none"
    WINNER = "winner", 60, "misses the winner"
    NONE_FOR_NOBODY = "winner", 15, "does not give None when nobody has won"
    WON_GAME = "terminal", 40, "misses a game that is won"
    FULL_BOARD = "terminal", 25, "misses a tie"
    OPEN_GAME = "terminal", 25, "ends a game that is not over"
    TRUE_OR_FALSE = "terminal", 10, "gives neither True nor False"
    X_WON = "utility", 35, "is wrong where X has won"
    O_WON = "utility", 35, "is wrong where O has won"
    TIE = "utility", 30, "is wrong for a tie"
    THREE_IN_FIVE = "minimax", 20, "finds a best move in under 3 of 5 choices"
    FOUR_IN_FIVE = "minimax", 20, "finds a best move in under 4 of 5 choices"
    NINE_IN_TEN = "minimax", 20, "finds a best move in under 9 of 10 choices"
    EVERY_MOVE = "minimax", 30, "does not always find a best move"
    MOVE_ALONE = "minimax", 5, "does not give its move alone, as a tuple"
    NONE_AT_THE_END = "minimax", 5, "does not give None when the game is over"

    def __init__(self, function: str, share: int, breach: str) -> None:
        self.function = function
        self.share = share
        self.breach = breach


FUNCTIONS = tuple(dict.fromkeys(requirement.function for requirement in Requirement))
"""In the assignment's order."""
HALF_OF_THE_FUNCTIONS = 4
"""A program that has more of them is taken for the assignment."""

OF_THE_GAME = {
    Requirement.TURN,
    Requirement.FREE_CELLS,
    Requirement.NEXT_BOARD,
    Requirement.BOARD_UNCHANGED,
    Requirement.WINNER,
    Requirement.NO_WINNER,
    Requirement.WON_GAME,
    Requirement.FULL_BOARD,
    Requirement.OPEN_GAME,
    Requirement.X_WON,
    Requirement.O_WON,
    Requirement.TIE,
}
"""No search can do without these. The others are about types, or about illegal moves."""

CELLS = [divmod(cell, 3) for cell in range(9)]
_LINES = list(map(cells_of, CLASSIC.lines))


def board_of(position: Position) -> Board:
    return [[None if mark == "." else mark for mark in row] for row in position.rows]


def copy_of(board: Board) -> Board:
    return list(map(list, board))


def initial_state() -> Board:
    return board_of(Position())


def player(board: Board) -> str:
    marks = [*board[0], *board[1], *board[2]]
    return "O" if marks.count("X") > marks.count("O") else "X"


def actions(board: Board) -> set[Action]:
    return {(row, column) for row, column in CELLS if board[row][column] is None}


def result(board: Board, action: Action) -> Board:
    row, column = action
    if (row, column) not in CELLS or board[row][column] is not None:
        raise ValueError(f"result() was given {action!r}, which is no free cell")
    after = copy_of(board)
    after[row][column] = player(board)
    return after


def winner(board: Board) -> str | None:
    marks = [*board[0], *board[1], *board[2]]
    for a, b, c in _LINES:
        if marks[a] and marks[a] == marks[b] == marks[c]:
            return marks[a]
    return None


def terminal(board: Board) -> bool:
    return winner(board) is not None or not any(None in row for row in board)


def utility(board: Board) -> int:
    return {"X": 1, "O": -1, None: 0}[winner(board)]


RIGHT_FUNCTIONS: Mapping[str, Function] = {
    function.__name__: function
    for function in (initial_state, player, actions, result, winner, terminal, utility)
}

ACTIONS_AS_A_LIST = "actions as a list"
"""A search that gets a list of actions may index or shuffle it, so it must still get a list."""


def stand_in(name: str, own: Function | None = None) -> Function:
    """The right function. Where the assignment allows any answer, it asks `own` if it has that."""
    if name == ACTIONS_AS_A_LIST:
        return lambda board: sorted(actions(board))
    right = RIGHT_FUNCTIONS[name]
    if own is None or name not in ("player", "actions", "utility"):
        return right
    return lambda board: (right if terminal(board) == (name == "utility") else own)(board)
