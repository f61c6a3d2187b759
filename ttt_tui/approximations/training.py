"""The four trainings of the screen."""

import threading
from collections.abc import Iterator, Sequence

from ttt_tui.approximations.measure import Checkpoint, TrainingPlan, measure
from ttt_tui.approximations.methods import METHODS
from ttt_tui.engine.solver import Stop


class Training:
    """One plan's progress. A thread may leave off, and another go on from there."""

    def __init__(self, plan: TrainingPlan) -> None:
        self.plan = plan
        self.latest: Checkpoint | None = None
        self.curve: dict[int, int] = {}
        """The wrong moves at each checkpoint so far. It is replaced, and never changed."""
        self._work = measure(plan)
        self._in_use = threading.Lock()

    @property
    def done(self) -> bool:
        return self.latest is not None and self.latest.is_last

    def advance(self, stop: Stop) -> Iterator[Checkpoint]:
        """Train until it is done or stopped, and yield the checkpoints on the way."""
        with self._in_use:
            while not self.done and not stop():
                if checkpoint := next(self._work):
                    self.curve = {**self.curve, checkpoint.budget: len(checkpoint.judgement.wrong)}
                    self.latest = checkpoint
                    yield checkpoint


class Trainings:
    """A training for every method, of which one is chosen."""

    def __init__(self, plans: Sequence[TrainingPlan], seed: int) -> None:
        """A method with no plan gets the usual one. A lone plan's method is the one chosen."""
        given = {plan.method: plan for plan in plans}
        self.by_method = {
            method: Training(given.get(method, TrainingPlan(method, seed=seed)))
            for method in METHODS
        }
        self.method = plans[0].method if len(plans) == 1 else "td"

    @property
    def chosen(self) -> Training:
        return self.by_method[self.method]

    @property
    def latest(self) -> dict[str, Checkpoint]:
        """The latest checkpoint of each method that has one."""
        return {method: each.latest for method, each in self.by_method.items() if each.latest}

    def advance(self, stop: Stop) -> Iterator[Checkpoint]:
        """Train the chosen method first, and then the others."""
        for training in [self.chosen, *self.by_method.values()]:
            yield from training.advance(stop)
