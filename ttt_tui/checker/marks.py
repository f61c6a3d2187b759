"""What a function earns, by the requirements that it keeps."""

import math
from typing import NamedTuple

from ttt_tui.checker.host.specification import OF_THE_GAME, Requirement

FORMULA = (
    "Each rule has a share of the points, and earns all of it if it is always kept.",
    "A broken rule earns half its share, times the part of its cases that were right.",
)


class Tally(NamedTuple):
    """How one requirement fared."""

    requirement: Requirement
    cases: int
    broken: int
    example: str | None = None
    """The simplest failing call, what it gave, and what is right."""

    @property
    def earned(self) -> float:
        share = self.requirement.share
        return share / 2 * (1 - self.broken / self.cases) if self.broken else share

    @property
    def fault(self) -> str:
        """The same words for every engine that breaks it."""
        return f"{self.requirement.function}() {self.requirement.breach}"


class FunctionCheck(NamedTuple):
    """How one of the assignment's functions fared, with the engine's other faults set aside."""

    wrong: int = 0
    """On how many boards."""
    tallies: tuple[Tally, ...] = ()
    failure: str | None = None
    """Why it could not be tried on every board."""
    is_missing: bool = False
    is_blank: bool = False
    """Whether it gives the same on every board, as a function that is not yet written does."""
    line: int | None = None
    """The line of its `def`, if that is in the file that was named."""

    @property
    def broken(self) -> list[Tally]:
        return [tally for tally in self.tallies if tally.broken]

    @property
    def example(self) -> str | None:
        examples = (tally.example for tally in self.broken if tally.example)
        return next(examples, self.failure)

    @property
    def blank_words(self) -> str:
        """What to say of it if it is blank."""
        is_a_stub = NotImplementedError.__name__ in (self.example or "")
        return "is not written yet" if is_a_stub else "gives the same on every board"

    @property
    def breaks_the_game(self) -> bool:
        """Whether it is wrong in a way that would mislead any search that used it."""
        if self.failure and not self.is_missing:
            return True
        return any(tally.requirement in OF_THE_GAME for tally in self.broken)

    @property
    def credit(self) -> float:
        """The part of its points that it earns, from 0 to 1."""
        if self.is_blank or not self.tallies:
            return 0.0
        shares = sum(tally.requirement.share for tally in self.tallies)
        return sum(tally.earned for tally in self.tallies) / shares


def points_for(credit: float, weight: float) -> float:
    """Rounded down to hundredths, so that a function with a fault never gets all its points."""
    return weight if credit == 1 else math.floor(round(weight * credit * 100, 6)) / 100
