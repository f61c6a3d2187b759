"""Exercises on an approximation's estimates, beside the proven scores."""

import random
from functools import cache
from itertools import islice

from ttt_tui.approximations.approximation import Approximation, Opinion
from ttt_tui.approximations.explanations import WrongOpinion, estimate_words
from ttt_tui.approximations.methods import METHODS
from ttt_tui.course.exercises.boards import solved, verdict_signs
from ttt_tui.course.exercises.exercise import Exercise, Feedback
from ttt_tui.course.pictures import BoardPicture
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC
from ttt_tui.text.words import cells_words, score_sign

_SEED = 1
_WIDTH = 8
"""So small a net is quick to train, and its errors are easy to see."""


@cache
def trained(method: str, budget: int) -> Approximation:
    approximations = METHODS[method].improve(random.Random(_SEED), _WIDTH)
    return next(islice(approximations, budget - 1, None))


def _opinion(position: Position, method: str, budget: int) -> Opinion:
    """The estimates are rounded as they are shown, since the learner compares those."""
    opinion = trained(method, budget).opinion((position.mine, position.theirs))
    rounded = {cell: round(estimate, 2) for cell, estimate in opinion.estimates.items()}
    return opinion._replace(estimates=rounded)


def its_move(board: str, method: str, budget: int) -> Exercise:
    """Which move a method plays. The scores then show whether that move is a good one."""
    truth = solved(board)
    position = truth.position
    opinion = _opinion(position, method, budget)
    highest = opinion.estimates[opinion.move]
    right = tuple(cell for cell, estimate in opinion.estimates.items() if estimate == highest)
    explanation = f"It plays {CLASSIC.name(opinion.move)}, the highest estimate. "
    if opinion.move in truth.optimal:
        explanation += "The proven scores show that this is a best move."
    else:
        played = score_sign(truth.moves[opinion.move].score)
        explanation += f"But the proven score of that move is {played}, which is not the best. "
        explanation += METHODS[method].explain(WrongOpinion(opinion, truth, budget))

    def feedback(cell: Cell) -> Feedback:
        signs = verdict_signs(cell, right)
        picture = BoardPicture(position, "Scores and estimates", truth, opinion.estimates, signs)
        return Feedback(cell in right, explanation, picture)

    return Exercise(
        f"Pick the cell that {'the net' if method == 'net' else 'this search'} will play.",
        BoardPicture(position, "Its estimates, with X to move", estimates=opinion.estimates),
        {CLASSIC.name(cell): feedback(cell) for cell in position.moves},
        is_on_the_board=True,
    )


def worst_estimate(board: str, method: str, budget: int) -> Exercise:
    """Which estimate lies furthest from its score."""
    truth = solved(board)
    estimates = _opinion(truth.position, method, budget).estimates
    errors = {cell: abs(estimates[cell] - (move.score or 0)) for cell, move in truth.moves.items()}
    right = tuple(cell for cell, error in errors.items() if error == max(errors.values()))
    picture = BoardPicture(truth.position, "Scores and estimates", truth, estimates)

    def feedback(cell: Cell) -> Feedback:
        explanation = (
            f"In {CLASSIC.name(cell)} the score is {score_sign(truth.moves[cell].score)} and the "
            f"estimate is {estimate_words(estimates[cell])}, which is off by {errors[cell]:.2f}."
        )
        if cell not in right:
            explanation += f" In {cells_words(CLASSIC, right)} it is off by {errors[right[0]]:.2f}."
        signs = verdict_signs(cell, right)
        return Feedback(cell in right, explanation, picture._replace(signs=signs))

    return Exercise(
        "Pick the cell whose estimate is furthest from its score.",
        picture,
        {CLASSIC.name(cell): feedback(cell) for cell in truth.moves},
        is_on_the_board=True,
    )
