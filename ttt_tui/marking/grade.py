"""What the check of one engine comes to."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ttt_tui.engine.judgement import Judgement, Verdict
from ttt_tui.marking.submissions import Submission


class FunctionCheck(NamedTuple):
    wrong: int
    example: str | None
    """The simplest failing call, what it gave, and what is right."""
    calls: Sequence[str] = ()
    """The assignment's other functions that it depends on."""
    spoils_play: bool = True
    """False for a fault that no search feels, as when `result` allows an illegal move."""
    is_missing: bool = False
    on_finished_boards: "FunctionCheck | None" = None
    """For a `minimax` that errs in play too: the part of its faults that comes after the end."""


class Grade(NamedTuple):
    submission: Submission
    judgement: Judgement
    passed: bool = False
    reason: str | None = None
    """Why it was not checked, or does not run."""
    functions: Mapping[str, FunctionCheck] = {}
    diagnosis: str | None = None
    skipped: Sequence[int] = ()
    """The lines at which the file starts a game, which were left out."""
    adapter: Path | None = None

    @property
    def suspect(self) -> str | None:
        """The first faulty function that depends on no other faulty one."""
        return self._root_of([name for name, check in self.functions.items() if check.wrong])

    @property
    def culprit(self) -> str | None:
        """The function at the root of its bad play, or the suspect if it plays perfectly."""
        if self.judgement.verdict is Verdict.PERFECT or not self.suspect:
            return self.suspect
        harmful = (name for name, check in self.functions.items() if check.spoils_play)
        faulty = [name for name in (*harmful, "minimax") if self.functions[name].wrong]
        return self._root_of(faulty) or self.suspect

    def _root_of(self, faulty: list[str]) -> str | None:
        roots = (name for name in faulty if not set(self.functions[name].calls) & set(faulty))
        return next(roots, next(iter(faulty), None))

    @property
    def has_sound_rules(self) -> bool:
        """Whether a wrong move is the fault of `minimax` itself."""
        others = (check for name, check in self.functions.items() if name != "minimax")
        return not any(check.wrong and check.spoils_play for check in others)
