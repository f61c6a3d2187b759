"""Trains a method, and judges it on every position at each checkpoint."""

import random
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ttt_tui.approximations.approximation import Opinion
from ttt_tui.approximations.methods import METHODS
from ttt_tui.engine.engine import solved
from ttt_tui.engine.judgement import Judgement, judge, right_moves
from ttt_tui.game import Cell, Position

WIDTH = 64
"""The net's hidden units, unless another number is asked for."""

_ROUND_NUMBERS = [digit * 10**power for power in range(10) for digit in (1, 2, 5)]


class TrainingPlan(NamedTuple):
    """Which method to train, and how far. The same plan always gives the same results."""

    method: str
    budget: int | None = None
    seed: int = 0
    width: int = WIDTH

    @property
    def last_budget(self) -> int:
        return self.budget or METHODS[self.method].usual_budget

    @property
    def budgets(self) -> list[int]:
        """Where the checkpoints are: at 1, 2, 5, 10, 20 and so on, or else at every depth."""
        method = METHODS[self.method]
        series = range(1, 10) if method.largest_budget < 10 else _ROUND_NUMBERS
        earlier = [budget for budget in series if method.first_budget <= budget < self.last_budget]
        return [*earlier, self.last_budget]


class Checkpoint(NamedTuple):
    """An approximation as it stood at one budget. Later training does not change it."""

    plan: TrainingPlan
    budget: int
    stored: int
    opinions: dict[Position, Opinion]
    moves: dict[Position, Cell]
    judgement: Judgement

    @property
    def is_last(self) -> bool:
        return self.budget == self.plan.last_budget

    def explain(self, position: Position) -> str:
        """Why its move is wrong, in its method's terms, for a position in `judgement.wrong`."""
        truth = solved(position)
        return METHODS[self.plan.method].explain(self.opinions[position], truth, self.budget)


def measure(plan: TrainingPlan) -> Iterator[Checkpoint | None]:
    """Yields each checkpoint, and `None` after each small piece of work, to allow a pause."""
    approximations = METHODS[plan.method].improve(random.Random(plan.seed), plan.width)
    judged_at = plan.budgets
    for budget, (opinion_of, stored) in enumerate(islice(approximations, judged_at[-1]), 1):
        yield None
        if budget in judged_at:
            opinions = {}
            for position in right_moves():
                opinions[position] = opinion_of((position.mine, position.theirs))
                yield None
            moves = {position: opinion.move for position, opinion in opinions.items()}
            yield Checkpoint(plan, budget, stored, opinions, moves, judge(moves))
