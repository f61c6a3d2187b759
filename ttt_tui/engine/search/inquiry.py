"""The questions about one position's moves, and the answers so far."""

import sys
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.search.ordering import natural_order
from ttt_tui.engine.search.prover import EVERY_MOVE, Prover
from ttt_tui.engine.solver import Stop, StoppedError
from ttt_tui.engine.value import DRAW, UNPROVEN, Value, final_value
from ttt_tui.game import Cell, Position, orientations, symmetries

WIN = 1
LOSS = -1


class Effort(NamedTuple):
    """How much work one question may take. No clock is used, so every run gives the same order."""

    positions: int = sys.maxsize
    """The most positions to search in which the attacker has a choice."""
    breadth: int = EVERY_MOVE
    """The most moves to try in each of those."""


UNLIMITED = Effort()


def efforts() -> Iterator[Effort]:
    """The effort for each round of questions, so that no hard one holds up the easy ones.

    The breadth grows too, which is known as iterative broadening. Most wins need only the first few
    moves, and a narrow search loses little time on a move that fails.
    """
    return (Effort(200 * 4**round_, breadth=3 * 2**round_) for round_ in count())


class Inquiry:
    """What is known of one position's moves. Asking raises `StoppedError` once the stop fires."""

    def __init__(self, prover: Prover, position: Position, stop: Stop) -> None:
        self.position = position
        self.twins = _twins(position)
        """For each move, the first of those that a symmetry of the position makes alike."""
        order = [] if position.finished else natural_order(position)
        self.moves = [cell for cell in order if self.twins[cell] == cell]
        """The first of each set of twins, the most promising first. Ask only about these."""
        self.values = dict.fromkeys(self.moves, UNPROVEN)
        self.plies_left = len(position.moves)
        self._prover = prover
        self._stop = stop
        self._too_few = {(cell, score): 1 for cell in self.moves for score in (WIN, LOSS)}
        """For each move and score, the most plies within which that is known not to be forced."""
        for cell in self.moves:
            if (after := position.play(cell)).finished:
                self.values[cell] = final_value(after).backed_up()

    @property
    def analysis(self) -> Analysis:
        values = {cell: self.values[twin] for cell, twin in self.twins.items()}
        return Analysis(self.position, values)

    def possible(self, cell: Cell, score: int) -> bool:
        """Whether a move may yet turn out to be a win, or a loss, or is known to be one."""
        is_open = self._too_few[cell, score] < self.plies_left
        return is_open and self.values[cell].score in (None, score)

    def ask(self, cell: Cell, score: int, plies: int, effort: Effort = UNLIMITED) -> bool | None:
        """Whether a move forces a win, or a loss, within so many plies.

        It is `None` if the effort was not enough.
        """
        value = self.values[cell]
        plies = min(plies, self.plies_left)
        if value.plies:
            return value.score == score and value.plies <= plies
        if plies <= self._too_few[cell, score] or not self.possible(cell, score):
            return False
        forced = self._can_force(cell, score, plies, effort)
        if forced:
            is_exact = plies == self._too_few[cell, score] + 1
            self.values[cell] = Value(score, plies if is_exact else None)
        elif forced is False:
            self._too_few[cell, score] = plies
            if not self.possible(cell, WIN) and not self.possible(cell, LOSS):
                self.values[cell] = DRAW
        return forced

    def _can_force(self, cell: Cell, score: int, plies: int, effort: Effort) -> bool | None:
        if self._stop():
            raise StoppedError
        searched = count()
        self._prover.stop = lambda: next(searched) > effort.positions or self._stop()
        after = self.position.play(cell)
        attacker = after.turn if score == LOSS else after.turn.other
        try:
            return self._prover.can_force(after, attacker, plies - 1, effort.breadth)
        except StoppedError:
            if self._stop():
                raise
            return None


def _twins(position: Position) -> dict[Cell, Cell]:
    turned = zip(symmetries(position.rules), orientations(position), strict=True)
    unchanging = [symmetry for symmetry, image in turned if image == position]
    return {cell: min(symmetry[cell] for symmetry in unchanging) for cell in position.moves}
