"""Exercises on what the functions of a student's own engine must return."""

from ttt_tui.course.exercises.boards import solved, state_words, value_for_x, verdict_signs
from ttt_tui.course.exercises.exercise import Exercise, Feedback, one_right_choice
from ttt_tui.course.pictures import RIGHT_SIGN, BoardPicture
from ttt_tui.game.cells import Cell
from ttt_tui.game.rules import CLASSIC
from ttt_tui.text.words import counted, score_sign


def _pair(cell: Cell) -> str:
    """A cell as a student's engine names it: the row and the column, counted from 0."""
    return str(divmod(cell, CLASSIC.width))


def player(board: str) -> Exercise:
    position = solved(board).position
    explanation = (
        f"X has {counted(position.x.bit_count(), 'mark')} and O has {position.o.bit_count()}. "
        "X begins, so it is X's turn when they have as many, and O's when X has one more."
    )
    picture = BoardPicture(position)
    return Exercise(
        "What does player(board) return?",
        picture,
        one_right_choice(("X", "O"), position.turn, explanation, picture),
    )


def actions(board: str, pairs: list[list[int]]) -> Exercise:
    """Which of some pairs is a legal move."""
    position = solved(board).position

    def feedback(cell: Cell) -> Feedback:
        owner = position.mark_at(cell)
        state = f"{owner} has taken" if owner else "is free"
        explanation = f"{_pair(cell)} is the cell {CLASSIC.name(cell)}, which {state}."
        signs = verdict_signs(cell, (cell,) if owner is None else ())
        return Feedback(owner is None, explanation, BoardPicture(position, signs=signs))

    cells = [row * CLASSIC.width + column for row, column in pairs]
    return Exercise(
        "Which of these is in actions(board)?",
        BoardPicture(position),
        {_pair(cell): feedback(cell) for cell in cells},
    )


def result(board: str, action: list[int]) -> Exercise:
    """Where a pair puts the mark."""
    position = solved(board).position
    row, column = action
    right = row * CLASSIC.width + column
    after = position.play(right)

    def feedback(cell: Cell) -> Feedback:
        explanation = f"The new board has {position.turn} in {CLASSIC.name(right)}."
        if cell != right:
            explanation = f"{CLASSIC.name(cell)} would be {_pair(cell)}. {explanation}"
        picture = BoardPicture(after, "The new board", signs=verdict_signs(cell, (right,)))
        return Feedback(cell == right, explanation, picture)

    return Exercise(
        f"The action is {_pair(right)}. Pick the cell that result() fills.",
        BoardPicture(position),
        {CLASSIC.name(cell): feedback(cell) for cell in position.moves},
        is_on_the_board=True,
    )


def terminal(board: str) -> Exercise:
    position = solved(board).position
    answer = str(position.finished)
    return Exercise(
        "What does terminal(board) return?",
        BoardPicture(position, shows_the_line=False),
        one_right_choice(("True", "False"), answer, state_words(position), BoardPicture(position)),
    )


def utility(board: str) -> Exercise:
    truth = solved(board)
    position = truth.position
    answer = str(value_for_x(truth))
    return Exercise(
        "What does utility(board) return?",
        BoardPicture(position, shows_the_line=False),
        one_right_choice(("-1", "0", "1"), answer, state_words(position), BoardPicture(position)),
    )


def minimax(board: str) -> Exercise:
    """A best move as a pair. The position's value is offered too, since that is a usual mistake."""
    truth = solved(board)
    position = truth.position
    best = truth.optimal[0]

    def value_after(cell: Cell) -> str:
        return score_sign(value_for_x(solved(str(position.play(cell)))))

    def feedback(cell: Cell) -> Feedback:
        is_right = cell in truth.optimal
        explanation = f"{_pair(cell)} is {CLASSIC.name(cell)}, and leads to {value_after(cell)}."
        if not is_right:
            explanation += f" {_pair(best)} leads to {value_after(best)}."
        aim = "highest" if position.turn == "X" else "lowest"
        explanation += f" {position.turn} wants the {aim} value."
        picture = BoardPicture(position, signs=verdict_signs(cell, truth.optimal))
        return Feedback(is_right, explanation, picture)

    not_a_move = Feedback(
        False,
        f"That is the position's value. minimax(board) must return the move, {_pair(best)}.",
        BoardPicture(position, signs={best: RIGHT_SIGN}),
    )
    return Exercise(
        f"{position.turn} is to move. What does minimax(board) return?",
        BoardPicture(position),
        {str(value_for_x(truth)): not_a_move, **{_pair(c): feedback(c) for c in position.moves}},
    )
