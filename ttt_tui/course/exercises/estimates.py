"""Exercises on an approximation's estimates, beside the proven scores."""

import random
from collections.abc import Mapping
from functools import cache
from itertools import islice

from ttt_tui.approximations.approximation import Approximation, Opinion
from ttt_tui.approximations.explanations import error
from ttt_tui.approximations.methods import METHODS
from ttt_tui.course.exercises.exercise import Exercise, pick_a_cell
from ttt_tui.course.pictures import BoardPicture
from ttt_tui.engine.engine import solved
from ttt_tui.game import CLASSIC, Cell, Position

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


def its_move(board: Position, method: str, budget: int) -> Exercise:
    """Which move a method plays. The scores then show whether that move is a good one."""
    truth = solved(board)
    opinion = _opinion(board, method, budget)
    estimates = opinion.estimates
    verdict = "The proven scores show that this is a best move."
    if opinion.move not in truth.optimal:
        verdict = f"That is not the best move. {METHODS[method].explain(opinion, truth, budget)}"
    return pick_a_cell(
        "Pick the cell that it will play.",
        BoardPicture(board, "Its estimates, with X to move", estimates=estimates),
        right=_highest(estimates),
        explain=lambda _: f"It plays {CLASSIC.name(opinion.move)}, the highest estimate. {verdict}",
        revealed=BoardPicture(board, "Scores and estimates", truth, estimates),
    )


def worst_estimate(board: Position, method: str, budget: int) -> Exercise:
    """Which estimate lies furthest from its score."""
    truth = solved(board)
    opinion = _opinion(board, method, budget)
    errors = {cell: error(opinion, truth, cell) for cell in board.moves}
    picture = BoardPicture(board, "Scores and estimates", truth, opinion.estimates)
    return pick_a_cell(
        "Pick the cell whose estimate is furthest from its score.",
        picture,
        right=_highest(errors),
        explain=lambda cell: f"In {CLASSIC.name(cell)} the estimate is off by {errors[cell]:.2f}.",
        revealed=picture,
    )


def _highest(numbers: Mapping[Cell, float]) -> list[Cell]:
    return [cell for cell, number in numbers.items() if number == max(numbers.values())]
