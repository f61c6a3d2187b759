"""What happened at each attempt, and the levels, counts and days that follow from that."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ttt_tui.game import CLASSIC, Position, Rules
from ttt_tui.puzzles.daily import Outcome
from ttt_tui.puzzles.puzzle import key_of
from ttt_tui.puzzles.themes import BLOCK, FORK, WIN, Theme

FIRST_LEVELS = (WIN, WIN, BLOCK, BLOCK, FORK)
"""Each level after these is a step in the difficulty of a deep puzzle."""


class Result(NamedTuple):
    """A fact about one attempt. The store adds these, and never changes one."""

    position: Position | None
    """It is `None` for a daily puzzle from format 3, which kept only the day."""
    outcome: Outcome
    theme: Theme | None = None
    """It is `None` for a mistake from one's own game."""
    time: float = 0
    difficulty: int | None = None
    """Of a puzzle that was chosen by level. It is 0 unless the puzzle is deep."""
    day: date | None = None
    """The day whose puzzle it was, if it was a daily one."""
    level: int | None = None
    """The level afterwards, in a result from format 2 or 3, which kept no difficulty."""


@dataclass
class Progress:
    """Everything here follows from the results, taken from the earliest to the latest."""

    results: Sequence[Result] = ()

    def __post_init__(self) -> None:
        self.days: dict[date, Outcome] = {}
        self.solved: dict[str, float] = {}
        """When each puzzle was last solved, by its key."""
        self.missed: dict[str, Result] = {}
        """The latest miss of each puzzle that was never solved, with the oldest first."""
        self._solved_by_theme: dict[tuple[str, Theme | None], Result] = {}
        self._levels: dict[Rules, int] = {}
        for result in self.results:
            outcome = self._add_to_the_day(result.day, result) if result.day else result.outcome
            if result.position:
                self._add_to_the_level(result.position.rules, result)
            # A daily puzzle whose answer was seen is neither solved nor missed.
            if result.position and not (result.day and outcome in (Outcome.TOLD, Outcome.HELPED)):
                self._add_to_the_counts(key_of(result.position), result, outcome)

    def level(self, rules: Rules) -> int:
        """Someone who has solved a few puzzles on other boards starts after the first levels."""
        is_experienced = len(self.solved) >= len(FIRST_LEVELS) or rules.misere
        return self._levels.get(rules, len(FIRST_LEVELS) if is_experienced else 0)

    @property
    def latest_board(self) -> Position:
        """The board on which a level last changed."""
        return Position(next(reversed(self._levels), CLASSIC))

    def counts(self, theme: Theme | None, rules: Rules) -> tuple[int, int]:
        """How many of a theme's puzzles on a board are solved, and how many are missed."""

        def fits(result: Result) -> bool:
            is_here = result.position is not None and result.position.rules == rules
            return result.theme is theme and (is_here or theme is None)

        return sum(map(fits, self._solved_by_theme.values())), sum(map(fits, self.missed.values()))

    def _add_to_the_day(self, day: date, result: Result) -> Outcome:
        """The first attempt that comes to an end stands, whichever window made it."""
        earlier = self.days.get(day)
        if earlier is Outcome.TOLD and result.outcome is Outcome.SOLVED:
            self.days[day] = Outcome.HELPED
        elif earlier in (None, Outcome.TOLD):
            self.days[day] = result.outcome
        return self.days[day]

    def _add_to_the_level(self, rules: Rules, result: Result) -> None:
        level = result.level
        if result.difficulty is not None:
            level = self.level(rules)
            if result.outcome is not Outcome.SOLVED:
                level = max(len(FIRST_LEVELS) if rules.misere else 0, level - 1)
            # A puzzle far below the level does not raise it, so it can't outrun a board's puzzles.
            elif level < len(FIRST_LEVELS) or result.difficulty >= difficulty_at(level) - 1:
                level += 1
        if level is not None:
            self._levels.pop(rules, None)
            self._levels[rules] = level

    def _add_to_the_counts(self, key: str, result: Result, outcome: Outcome) -> None:
        self.missed.pop(key, None)
        if outcome is Outcome.SOLVED:
            self.solved[key] = result.time
            self._solved_by_theme[key, result.theme] = result
        elif key not in self.solved:
            self.missed[key] = result


def difficulty_at(level: int) -> int:
    """The difficulty of a deep puzzle that suits a level."""
    return level - len(FIRST_LEVELS) + 3
