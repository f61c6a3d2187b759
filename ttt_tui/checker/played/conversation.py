"""Takes a console game to any point of its dialogue. `host/prompts.py` is the other end."""

import json
import os
from collections.abc import Sequence
from typing import NamedTuple

from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.process import SECONDS_LATER, EngineProcess, NotRunningError, Reply
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.solver import Stop
from ttt_tui.game.errors import quoted
from ttt_tui.game.position import Position


class Step(NamedTuple):
    """Some answers, and how to watch what the program does until it wants another."""

    answers: tuple[str, ...] = ()
    paths: tuple[str, ...] | None = None
    """The variables that hold the board, or `None` to look at all."""
    watch: str = "output"
    """It looks at each line of `output`, at all `returns`, or until a `mark` lands. With `calls`
    or `lines` it records those.
    """
    root: str = ""
    """The marks on the board, for a recording."""
    seed: int = 0


Steps = tuple[Step, ...]
"""The way from the program's start. The first step has no answers, and starts it."""


def can_fork() -> bool:
    return hasattr(os, "fork")


class Conversation(EngineProcess):
    def __init__(self, submission: Submission, options: CheckOptions, stop: Stop) -> None:
        super().__init__(submission, options, stop)
        self._taken: list[Step] = []
        """A process waits at the prompt after each of these."""

    def reach(self, steps: Steps, seconds: float) -> Reply:
        """What is seen during the last step. The reply has a `prompt` if the program wants more."""
        shared = 0
        while (
            shared < min(len(self._taken), len(steps) - 1) and self._taken[shared] == steps[shared]
        ):
            shared += 1
        if self._child and can_fork():
            self._child.send(*['"back"'] * (len(self._taken) - shared))
        elif not self._child or shared < len(self._taken):
            self.close()
            shared = 0
        del self._taken[shared:]
        for step in steps[shared:-1]:
            if "prompt" not in self._take(step, self.seconds_for(Position())):
                return {"sightings": {}}  # It does not do again what it did before.
        return self._take(steps[-1], seconds)

    def _take(self, step: Step, seconds: float) -> Reply:
        if not (child := self._child):
            file = self._place.inside(str(self.submission.file))
            child = self._start(self._place.host("game", file, *["fork"] * can_fork()))
            if "fault" in (ready := self._reply(child, SECONDS_LATER)):
                raise NotRunningError(str(self.fault_of(ready)))
        child.send(json.dumps(step._asdict()))
        reply: Reply = {"sightings": {}} | self._reply(child, seconds)
        if "prompt" in reply:
            self._taken.append(step)
        elif reply.get("is_lost") or not can_fork():
            self.close()
        return reply


def typed(steps: Sequence[Step]) -> list[str]:
    return [answer for step in steps for answer in step.answers]


def prompt_words(reply: Reply) -> str:
    """The prompt, or else the last line that was printed."""
    lines = [line.strip() for line in reply.get("printed", "").splitlines() if line.strip()]
    return quoted(reply.get("prompt", "").strip() or "".join(lines[-1:]), 60)
