"""What the check of one engine comes to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ttt_tui.checker.findings import Finding
from ttt_tui.checker.host.specification import Requirement
from ttt_tui.checker.marks import STEPS, FunctionCheck
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.played.playing import Played
from ttt_tui.checker.recursion.calls import Call
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.judgement import Judgement, Verdict
from ttt_tui.game import Cell, Position

_MOVES_ALONE = {"minimax": 100.0}


class Grade(NamedTuple):
    submission: Submission
    judgement: Judgement
    """Of the engine as it is written."""
    options: CheckOptions = CheckOptions()
    reason: str | None = None
    """Why it was not checked, or does not run."""
    package: str = ""
    """What must be installed before it can be checked."""
    needs_an_adapter: bool = False
    functions: Mapping[str, FunctionCheck] = {}
    """Its search is under `minimax`, whatever its own name for that is."""
    has_a_minimax: bool = True
    """False for a program that was played, or was called by way of an adapter."""
    moves: FunctionCheck = FunctionCheck()
    """The rules on its moves alone, as it is written."""
    suspect: str | None = None
    """Which of `functions` to mend first."""
    finding: Finding | None = None
    """What was seen of that fault, or of the failure to run."""
    wrong_moves: Mapping[Position, Cell] = {}
    """Those that its search itself answers for."""
    diagnosis: str | None = None
    first_wrong_call: Call | None = None
    """It is from the simplest position that shows what went wrong."""
    played: Played | None = None
    notes: Sequence[str] = ()
    """What the checker did that the student may not expect."""
    printed: str = ""
    """What it printed when it was imported."""

    @property
    def passed(self) -> bool:
        is_faulty = self.options.cs50 and self.suspect is not None
        return self.judgement.verdict is Verdict.PERFECT and not is_faulty

    def own_name(self, function: str | None) -> str | None:
        """The engine's own name for one of `functions`, if that is known."""
        if function != "minimax" or self.has_a_minimax:
            return function
        return self.finding.function if self.finding and self.suspect == function else None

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
            name: self.marked.get(name, FunctionCheck()).points(weight)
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
        return tuple(
            f"{f'{name}()' if name != 'minimax' or self.has_a_minimax else 'its search'} {breach}"
            for name in self.faulty
            for breach in self._breaches(self.functions[name])
        )

    def _breaches(self, check: FunctionCheck) -> list[str]:
        if check.total_failure:
            return [check.total_failure]
        unsaid = {*STEPS} if self.options.cs50 else {*STEPS, Requirement.NONE_AT_THE_END}
        return [rule.breach for rule in check.broken if rule not in unsaid]
