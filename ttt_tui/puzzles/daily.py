"""Today's puzzle: how each day's first try went, and the streak."""

from collections.abc import Mapping
from datetime import date, timedelta
from enum import StrEnum

from ttt_tui.game import Position, Rules

DAILY_START = Position(Rules(5, 5, 4))


class Outcome(StrEnum):
    """The store keeps these words, so they must never change."""

    SOLVED = "solved"
    MISSED = "missed"
    TOLD = "answer seen"
    HELPED = "solved with help"
    """For a day, this follows from `TOLD` and then `SOLVED`."""


def today() -> date:
    """The local date, which chooses the daily puzzle."""
    return date.today()


def streak(days: Mapping[date, Outcome]) -> int:
    """How many days in a row were solved without help. Today breaks none until it is tried."""
    day = today() if today() in days else today() - timedelta(days=1)
    count = 0
    while days.get(day - timedelta(days=count)) is Outcome.SOLVED:
        count += 1
    return count
