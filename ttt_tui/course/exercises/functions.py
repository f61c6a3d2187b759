"""Exercises on what the functions of a student's own engine must return."""

from ttt_tui.course.exercises.boards import about_the_end, solved, value_for_x
from ttt_tui.course.exercises.exercise import (
    Exercise,
    Feedback,
    cell_feedback,
    multiple_choice,
    pick_a_cell,
)
from ttt_tui.course.pictures import RIGHT_SIGN, BoardPicture
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC
from ttt_tui.text.words import counted, score_sign


def _pair(cell: Cell) -> str:
    """A cell as a student's engine names it: the row and the column, counted from 0."""
    return str(divmod(cell, CLASSIC.width))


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
    """Which of some pairs is a legal move."""
    picture = BoardPicture(board)
    feedback = {}
    for row, column in pairs:
        cell = row * CLASSIC.width + column
        owner = board.mark_at(cell)
        state = f"{owner} has taken" if owner else "is free"
        explanation = f"{_pair(cell)} is the cell {CLASSIC.name(cell)}, which {state}."
        feedback[_pair(cell)] = cell_feedback(cell, [] if owner else [cell], explanation, picture)
    return Exercise("Which of these is in actions(board)?", picture, feedback)


def result(board: Position, action: list[int]) -> Exercise:
    """Where a pair puts the mark."""
    row, column = action
    right = row * CLASSIC.width + column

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
    """A best move as a pair. The position's value is offered too, since that is a usual mistake."""
    right = solved(board).optimal
    best = _pair(right[0])
    value = value_for_x(board)
    picture = BoardPicture(board)
    not_a_move = f"That is the position's value. minimax(board) must return the move, {best}."
    marked = BoardPicture(board, signs={right[0]: RIGHT_SIGN})
    feedback = {str(value): Feedback(False, not_a_move, marked)}
    for cell in board.moves:
        better = "" if cell in right else f" {best} leads to {score_sign(value)}."
        explanation = (
            f"{_pair(cell)} is {CLASSIC.name(cell)}, and leads to "
            f"{score_sign(value_for_x(board.play(cell)))}.{better} "
            f"{board.turn} wants the {'highest' if board.turn == 'X' else 'lowest'} value."
        )
        feedback[_pair(cell)] = cell_feedback(cell, right, explanation, picture)
    return Exercise(f"{board.turn} is to move. What does minimax(board) return?", picture, feedback)
