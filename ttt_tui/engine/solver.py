"""The interface that the table and the search both implement."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from ttt_tui.engine.analysis import Analysis
from ttt_tui.game import Cell, Player, Position

Stop = Callable[[], bool]
"""Polled by long work, which ends as soon as it returns true."""


Focus = Callable[[], Cell | None]
"""Polled for the move that someone is looking at, which is then proven before the others."""


class StoppedError(Exception):
    """Raised by work whose stop has fired."""


def never() -> bool:
    """The stop for work that may take as long as it needs."""
    return False


def nowhere() -> None:
    """The focus for when nobody is looking at a move."""
    return


def after(seconds: float | None, stop: Stop = never) -> Stop:
    """A stop that also fires once some time has passed, if a time is given."""
    if seconds is None:
        return stop
    deadline = time.monotonic() + seconds
    return lambda: stop() or time.monotonic() >= deadline


class Choice(NamedTuple):
    """A move to play. It is `unproven` if time ran out before it was proven to be a best move."""

    cell: Cell
    unproven: bool = False


class Solver(Protocol):
    """Proves values. One solver serves one thread at a time."""

    def analyze(
        self, position: Position, stop: Stop = never, focus: Focus = nowhere
    ) -> Iterator[Analysis]:
        """Yield at least one analysis, each with more proven than the last: scores, then plies.

        Unless it was stopped, the last one is complete.
        """

    def choose(self, position: Position, stop: Stop = never) -> Choice:
        """A best move in an unfinished position, or the most promising one if stopped first."""

    def wins_within(self, position: Position, player: Player, plies: int, stop: Stop) -> bool:
        """Whether a player can force a win within so many plies, or has won already.

        Raises `StoppedError` if it is stopped first.
        """


def final_analysis(solver: Solver, position: Position, stop: Stop = never) -> Analysis:
    """All that a solver can prove before it is stopped."""
    *_, analysis = solver.analyze(position, stop)
    return analysis


def plies_to_win(
    solver: Solver, position: Position, player: Player, most: int, stop: Stop
) -> int | None:
    """The plies of a player's fastest win, or `None` if no win can be forced within the `most`."""
    # A win comes with the winner's own move, and in misère play with the loser's.
    fewest = 1 if (player is position.turn) != position.rules.misere else 0
    for plies in range(fewest, most + 1, 2):
        if solver.wins_within(position, player, plies, stop):
            return plies
    return None
