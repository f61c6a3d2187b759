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


class Tally(NamedTuple):
    """How one rule fared."""

    requirement: Requirement
    is_kept: bool
    example: str | None = None
    """The simplest failing call, what it gave, and what is right."""


class FunctionCheck(NamedTuple):
    """How one of the assignment's functions fared, with the engine's other faults set aside."""

    wrong: int = 0
    """On how many boards."""
    tallies: tuple[Tally, ...] = ()
    example: str | None = None
    """That of its gravest fault."""
    finding: Finding | None = None
    is_missing: bool = False
    is_blank: bool = False
    """Whether it gives the same on every board, as a function that is not yet written does."""
    choices: tuple[int, int] = (0, 0)
    """For a search: in how many positions it chose well, and in how many the choice mattered."""

    @property
    def broken(self) -> list[Tally]:
        return [tally for tally in self.tallies if not tally.is_kept]

    @property
    def total_failure(self) -> str | None:
        """Why it earns nothing at all, in words that follow its name."""
        if self.is_missing:
            return "is missing"
        if not self.tallies:
            return "does not finish"
        if self.is_blank and NotImplementedError.__name__ in (self.example or ""):
            return "is not written yet"
        if self.is_blank:
            return (
                "crashes on every board"
                if " raised " in (self.example or "")
                else "gives the same on every board"
            )
        is_a_guess = Tally(Requirement.THREE_IN_FIVE, is_kept=False) in self.tallies
        return Requirement.THREE_IN_FIVE.breach if is_a_guess else None

    @property
    def breaks_the_game(self) -> bool:
        """Whether it is wrong in a way that would mislead any search that used it."""
        never_ends = not self.tallies and not self.is_missing
        return never_ends or any(tally.requirement in OF_THE_GAME for tally in self.broken)

    def losses(self, weight: float) -> Mapping[str, float]:
        """Each breach, with the points that it costs.

        Where only the moves are marked, the shares of the other rules go to that of every move.
        """
        if self.total_failure:
            return {self.total_failure: weight}
        spare = {Requirement.EVERY_MOVE: 100 - sum(each.requirement.share for each in self.tallies)}
        broken = (tally.requirement for tally in self.broken)
        return {each.breach: weight * (each.share + spare.get(each, 0)) / 100 for each in broken}

    def points(self, weight: float) -> float:
        return round(weight - sum(self.losses(weight).values()), 6)
