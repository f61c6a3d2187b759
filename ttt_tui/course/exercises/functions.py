"""Exercises on what the functions of a student's own engine must return."""

from ttt_tui.course.exercises.boards import about_the_end, value_for_x
from ttt_tui.course.exercises.exercise import Exercise, multiple_choice, pick_a_cell
from ttt_tui.course.pictures import RIGHT_SIGN, BoardPicture
from ttt_tui.engine.engine import solved
from ttt_tui.game import CLASSIC, Cell, Position
from ttt_tui.text.words import counted, score_sign


def _pair(cell: Cell) -> str:
    """A cell as a student's engine names it: the row and the column, counted from 0."""
    return str(divmod(cell, CLASSIC.width))


def _cell(pair: list[int]) -> Cell:
    row, column = pair
    return row * CLASSIC.width + column


def player(board: Position) -> Exercise:
    return multiple_choice(
        "What does player(board) return?",
        BoardPicture(board),
        ("X", "O"),
        answer=board.turn,
        explanation=f"X has {counted(board.x.bit_count(), 'mark')} and O has "
        f"{board.o.bit_count()}. X begins, so it is X's turn when they have as many, and O's when "
        "X has one more.",
    )


def actions(board: Position, pairs: list[list[int]]) -> Exercise:
    """Which one of some pairs is a legal move."""
    cells = list(map(_cell, pairs))
    [free] = (cell for cell in cells if cell in board.moves)
    return multiple_choice(
        "Which of these is in actions(board)?",
        BoardPicture(board),
        map(_pair, cells),
        answer=_pair(free),
        explanation=f"{_pair(free)} is the cell {CLASSIC.name(free)}, and the others are taken.",
        revealed=BoardPicture(board, signs={free: RIGHT_SIGN}),
    )


def result(board: Position, action: list[int]) -> Exercise:
    """Where a pair puts the mark."""
    right = _cell(action)

    def explain(cell: Cell) -> str:
        correction = "" if cell == right else f"{CLASSIC.name(cell)} would be {_pair(cell)}. "
        return f"{correction}The new board has {board.turn} in {CLASSIC.name(right)}."

    return pick_a_cell(
        f"The action is {_pair(right)}. Pick the cell that result() fills.",
        BoardPicture(board),
        [right],
        explain,
        revealed=BoardPicture(board.play(right), "The new board"),
    )


def terminal(board: Position) -> Exercise:
    answer = str(board.finished)
    return about_the_end("What does terminal(board) return?", board, ("True", "False"), answer)


def utility(board: Position) -> Exercise:
    answer = str(value_for_x(board))
    return about_the_end("What does utility(board) return?", board, ("-1", "0", "1"), answer)


def minimax(board: Position) -> Exercise:
    """The one best move. The position's value is offered too, since that is a usual mistake."""
    [best] = solved(board).optimal
    value = value_for_x(board)
    return multiple_choice(
        f"{board.turn} is to move. What does minimax(board) return?",
        BoardPicture(board),
        [str(value), *map(_pair, board.moves)],
        answer=_pair(best),
        explanation=f"Only {CLASSIC.name(best)} leads to {score_sign(value)}, the best value for "
        f"{board.turn}. minimax(board) returns that move, and not its value.",
        revealed=BoardPicture(board, signs={best: RIGHT_SIGN}),
    )
