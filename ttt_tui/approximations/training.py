"""A run that can be paused, and taken up again by another thread."""

import threading
from collections.abc import Iterator

from ttt_tui.approximations.measure import Checkpoint, Run, measure
from ttt_tui.engine.solver import Stop


class Training:
    def __init__(self, run: Run) -> None:
        self.run, self.stopped = run, False
        self.latest: Checkpoint | None = None
        self.curve: dict[int, int] = {}
        """The wrong moves at each checkpoint so far. It is replaced, and never changed."""
        self._work, self._in_use = measure(run), threading.Lock()

    @property
    def done(self) -> bool:
        return self.stopped or self.run.last in self.curve

    def advance(self, stop: Stop) -> Iterator[Checkpoint]:
        with self._in_use:
            while not self.done and not stop():
                if checkpoint := next(self._work):
                    self.latest = checkpoint
                    self.curve = {**self.curve, checkpoint.budget: len(checkpoint.judgement.wrong)}
                    yield checkpoint
