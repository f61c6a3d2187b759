"""Runs a method, and judges it on every position at each checkpoint."""

import os
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ttt_tui.approximations import heuristic, mcts, td
from ttt_tui.approximations.model import Model, Opinion
from ttt_tui.engine.judgement import Judgement, judge, right_moves
from ttt_tui.game.position import Position

WIDTH = 64
"""The net's hidden units, unless another number is asked for."""


class Method(NamedTuple):
    title: str
    unit: str
    """What its budget counts."""
    first: int
    """The budget of its first checkpoint."""
    budget: int
    """The budget of its last, unless another is asked for."""
    most: int
    improve: Callable[[random.Random, int], Iterator[Model]]


def _improve_a_net(dice: random.Random, width: int) -> Iterator[Model]:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Threads cost more than they give here.
    from ttt_tui.approximations import net  # Only this method needs NumPy, which loads slowly.

    return net.improve(dice, width)


METHODS = {
    "heuristic": Method(
        "Cut-off search", "plies", 1, 4, 9, lambda dice, _: heuristic.improve(dice)
    ),
    "mcts": Method("Monte Carlo", "playouts", 5, 100, 10**5, lambda dice, _: mcts.improve(dice)),
    "td": Method("Self-play table", "games", 10, 100_000, 10**9, lambda dice, _: td.improve(dice)),
    "net": Method("Neural net", "steps", 10, 5_000, 10**9, _improve_a_net),
}


class Run(NamedTuple):
    method: str
    budget: int | None = None
    seed: int = 0
    width: int = WIDTH

    @property
    def last(self) -> int:
        return self.budget or METHODS[self.method].budget

    @property
    def checkpoints(self) -> list[int]:
        """1, 2, 5, 10, 20 and so on, or else every number, up to the last."""
        method = METHODS[self.method]
        series = [digit * 10**power for power in range(10) for digit in (1, 2, 5)]
        budgets = range(1, method.most) if method.most < 10 else series
        return [*(budget for budget in budgets if method.first <= budget < self.last), self.last]


class Checkpoint(NamedTuple):
    """A model as it stood at one budget. Later training does not change it."""

    method: str
    budget: int
    stored: int
    work: str
    opinions: dict[Position, Opinion]
    judgement: Judgement


def measure(run: Run) -> Iterator[Checkpoint | None]:
    """Yields each checkpoint, and `None` after each small piece of work, to allow a pause."""
    models = METHODS[run.method].improve(random.Random(run.seed), run.width)
    checkpoints = set(run.checkpoints)
    for budget, model in zip(range(1, run.last + 1), models, strict=False):
        yield None
        if budget in checkpoints:
            opinions = {}
            for position in right_moves():
                opinions[position] = model.opinion((position.mine, position.theirs))
                yield None
            judgement = judge({position: opinion.move for position, opinion in opinions.items()})
            yield Checkpoint(run.method, budget, model.stored, model.work, opinions, judgement)
