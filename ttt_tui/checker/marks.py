"""What a function earns, by the rules that it keeps."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from ttt_tui.checker.findings import Finding
from ttt_tui.checker.host.specification import OF_THE_GAME, Requirement

FORMULA = (
    "A function's points are shared among a few rules, and each is earned if it is always kept.",
    "Each function is judged with the others put right, so a fault costs once.",
    "A search is judged where its choice matters, and earns nothing if under 3 in 5 are right.",
)
STEPS = {
    Requirement.THREE_IN_FIVE: Fraction(3, 5),
    Requirement.FOUR_IN_FIVE: Fraction(4, 5),
    Requirement.NINE_IN_TEN: Fraction(9, 10),
}
"""A guess is right in 40% of the choices, and the best fixed order of cells in 54%."""
MISSING = "is missing"
NOT_WRITTEN = "is not written yet"
_UNFINISHED = "does not finish"


class FunctionCheck(NamedTuple):
    """How one of the assignment's functions fared, with the engine's other faults set aside."""

    wrong: int = 0
    """On how many boards."""
    example: str | None = None
    """The simplest call that shows its gravest fault, what that gave, and what is right."""
    total_failure: str | None = _UNFINISHED
    """Why it earns nothing at all, in words that follow its name."""
    rules: Mapping[Requirement, str | None] = {}
    """Those that apply. One that it keeps has `None`, and another has an example or `""`."""
    finding: Finding | None = None
    choices: tuple[int, int] = (0, 0)
    """For a search: in how many positions it chose well, and in how many the choice mattered."""
    printed: str = ""
    """What the call in `example` printed."""

    @property
    def broken(self) -> list[Requirement]:
        return [rule for rule, example in self.rules.items() if example is not None]

    @property
    def breaks_the_game(self) -> bool:
        """Whether it is wrong in a way that would mislead any search that used it."""
        return self.total_failure == _UNFINISHED or not OF_THE_GAME.isdisjoint(self.broken)

    def losses(self, weight: float) -> Mapping[str, float]:
        """Each breach, with the points that it costs.

        Where only the moves are marked, the shares of the other rules go to that of every move.
        """
        if self.total_failure:
            return {self.total_failure: weight}
        spare = {Requirement.EVERY_MOVE: 100 - sum(rule.share for rule in self.rules)}
        return {r.breach: weight * (r.share + spare.get(r, 0)) / 100 for r in self.broken}

    def points(self, weight: float) -> float:
        return round(weight - sum(self.losses(weight).values()), 6)
