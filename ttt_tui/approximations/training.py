"""The four trainings of the screen, which can be paused and begun again."""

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
        self.paused = False

    @property
    def chosen(self) -> Training:
        return self.by_method[self.method]

    @property
    def done(self) -> bool:
        return all(training.done for training in self.by_method.values())

    @property
    def latest(self) -> dict[str, Checkpoint]:
        """The latest checkpoint of each method that has one."""
        return {method: each.latest for method, each in self.by_method.items() if each.latest}

    def advance(self, stop: Stop) -> Iterator[Checkpoint]:
        """Train the chosen method first, and then the others, unless they are paused."""
        if not self.paused:
            for training in [self.chosen, *self.by_method.values()]:
                yield from training.advance(stop)

    def retrain(self) -> None:
        """Begin the chosen method again, with other dice."""
        plan = self.chosen.plan
        self._begin(plan._replace(seed=plan.seed + 1))

    def set_width(self, width: int) -> None:
        """Begin the chosen method again, with so many hidden units."""
        self._begin(self.chosen.plan._replace(width=width))

    def _begin(self, plan: TrainingPlan) -> None:
        self.by_method[plan.method] = Training(plan)
        self.paused = False
