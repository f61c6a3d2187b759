"""What the check of one engine comes to."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ttt_tui.checker.calls import CallTree
from ttt_tui.checker.host.specification import Requirement
from ttt_tui.checker.marks import FunctionCheck, points_for
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.faults import Fault
from ttt_tui.engine.judgement import Judgement, Verdict

_MOVES_ALONE = {"minimax": 100.0}
_ONLY_FOR_CS50 = (Requirement.TUPLE, Requirement.NONE_AT_THE_END)
"""The rules for `minimax` that say nothing of its moves."""


class Grade(NamedTuple):
    submission: Submission
    judgement: Judgement
    """Of the engine as it is written."""
    options: CheckOptions = CheckOptions()
    reason: str | None = None
    """Why it was not checked, or does not run."""
    failure: Fault | None = None
    """What went wrong while it was loaded."""
    functions: Mapping[str, FunctionCheck] = {}
    moves: FunctionCheck = FunctionCheck()
    """The requirements on its moves alone, as it is written."""
    suspect: str | None = None
    """The function to mend first."""
    own_judgement: Judgement | None = None
    """Of the moves that `minimax` itself answers for."""
    diagnosis: str | None = None
    call_tree: CallTree | None = None
    """Its search in the simplest position where a first wrong call was found."""
    adapter: Path | None = None
    adapter_source: str | None = None
    """An adapter to start from, for an engine of another shape."""
    skipped: Sequence[int] = ()
    """The lines at which the file starts a game, which were left out."""
    failed_cells: Sequence[tuple[int, str]] = ()
    """The line and the error of each statement of a notebook that was left out."""

    @property
    def passed(self) -> bool:
        is_faulty = self.options.cs50 and self.suspect is not None
        return self.judgement.verdict is Verdict.PERFECT and not is_faulty

    @property
    def weights(self) -> Mapping[str, float]:
        """What each marked function can earn."""
        return self.options.weights if self.options.cs50 else _MOVES_ALONE

    @property
    def out_of(self) -> float:
        return round(sum(self.weights.values()), 6)

    @property
    def marked(self) -> Mapping[str, FunctionCheck]:
        """The checks that the mark is made of."""
        return self.functions if self.options.cs50 else {"minimax": self.moves}

    @property
    def points(self) -> Mapping[str, float]:
        """What each marked function earns. An engine that was not checked has none."""
        if self.judgement.verdict is Verdict.NOT_CHECKED:
            return {}
        return {
            name: points_for(self.marked.get(name, FunctionCheck()).credit, weight)
            for name, weight in self.weights.items()
        }

    @property
    def mark(self) -> float | None:
        return round(sum(self.points.values()), 6) if self.points else None

    @property
    def faulty(self) -> list[str]:
        """The functions at fault, in the order in which to mend them."""
        names = [name for name, check in self.functions.items() if check.wrong]
        return sorted(names, key=lambda name: name != self.suspect)

    @property
    def faults(self) -> tuple[str, ...]:
        """Each fault in words that are the same for every engine, with the suspect's first."""
        if self.judgement.verdict is Verdict.DOES_NOT_RUN:
            return (Verdict.DOES_NOT_RUN.value,)
        checks = ((name, self.functions[name]) for name in self.faulty)
        return tuple(
            fault for name, check in checks for fault in _faults(name, check, self.options.cs50)
        )


def _faults(name: str, check: FunctionCheck, cs50: bool) -> list[str]:
    if check.is_missing:
        return [f"{name}() is missing"]
    if check.is_blank:
        return [f"{name}() {check.blank_words}"]
    if check.failure:
        return [f"{name}() does not finish"]
    broken = [tally for tally in check.broken if cs50 or tally.requirement not in _ONLY_FOR_CS50]
    return [tally.fault for tally in broken if tally.example]
