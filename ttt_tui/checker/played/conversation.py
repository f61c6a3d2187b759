"""Takes a console game to any point of its dialogue. `host/prompts.py` is the other end."""

import json
import os
from collections.abc import Sequence
from typing import NamedTuple

from ttt_tui.checker.process import EngineProcess, Reply
from ttt_tui.game import Position, quoted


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
    used_random = False
    _taken: Steps = ()
    """A process waits at the prompt after each of these."""

    def reach(self, steps: Steps, seconds: float) -> Reply:
        """What is seen during the last step. The reply has a `prompt` if the program wants more."""
        earlier = steps[:-1]
        while self._child and self._taken != earlier[: len(self._taken)]:
            if can_fork():
                self._taken = self._taken[:-1]
                self._child.send('"back"')
            else:
                self._end_the_process()
        if not self._child:
            self._taken = ()
        for step in earlier[len(self._taken) :]:
            if "prompt" not in self._take(step, self.seconds_for(Position())):
                return {"sightings": {}}  # It does not do again what it did before.
        return self._take(steps[-1], seconds)

    def _take(self, step: Step, seconds: float) -> Reply:
        child = self._child or self._start("game", self.submission.file)
        child.send(json.dumps(step._asdict() | {"forks": can_fork()}))
        reply: Reply = {"sightings": {}} | self._reply(child, seconds)
        self.used_random |= reply.get("is_random", False)
        if "prompt" in reply:
            self._taken += (step,)
        elif not can_fork():
            self._end_the_process()
        return reply


def typed(steps: Sequence[Step]) -> list[str]:
    return [answer for step in steps for answer in step.answers]


def keys_words(answers: Sequence[str]) -> str:
    return ", ".join(quoted(answer) if answer else "Enter" for answer in answers)


def prompt_words(reply: Reply) -> str:
    """The last line that was printed, which a prompt is too."""
    return quoted(reply.get("printed", "").rstrip().rpartition("\n")[2].strip(), 60)
