"""The questions about one position's moves, and the answers so far."""

import sys
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.search.prover import EVERY_MOVE, Prover
from ttt_tui.engine.solver import Stop, StoppedError
from ttt_tui.engine.value import DRAW, UNPROVEN, Value, final_value
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Position
from ttt_tui.game.symmetry import move_mask, symmetries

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
        """For each move, those that a symmetry of the position makes alike, itself included."""
        order = [] if position.finished else prover.promising(position)
        self.moves = [
            cell for index, cell in enumerate(order) if self.twins[cell].isdisjoint(order[:index])
        ]
        """One move from each set of twins, the most promising first. Ask only about these."""
        self.values = dict.fromkeys(position.moves, UNPROVEN)
        self._prover = prover
        self._stop = stop
        self._after = {cell: position.play(cell) for cell in self.moves}
        self._too_few = {(cell, score): 1 for cell in self.moves for score in (WIN, LOSS)}
        """For each move and score, the most plies within which that is known not to be forced."""
        self._enough: dict[Cell, int] = {}
        """For each move that wins or loses, the fewest plies within which that is known."""
        for cell, after in self._after.items():
            if after.finished:
                self._record(cell, final_value(after).backed_up())

    @property
    def analysis(self) -> Analysis:
        return Analysis(self.position, dict(self.values))

    @property
    def plies_left(self) -> int:
        return len(self.values)

    def possible(self, cell: Cell, score: int) -> bool:
        """Whether a move may yet turn out to be a win, or a loss, or is known to be one."""
        if (known := self.values[cell].score) is not None:
            return known == score
        return self._too_few[cell, score] < self.plies_left

    def ask(
        self, cell: Cell, score: int, plies: int | None = None, effort: Effort = UNLIMITED
    ) -> bool:
        """Find out if a move forces a win, or a loss, within so many plies or else at all.

        Returns whether the effort was enough.
        """
        value = self.values[cell]
        too_few = self._too_few[cell, score]
        plies = min(plies or self.plies_left, self.plies_left)
        if value.complete or not self.possible(cell, score) or plies <= too_few:
            return True
        if cell in self._enough and plies >= self._enough[cell]:
            return True
        forced = self._can_force(cell, score, plies, effort)
        if forced is None:
            return False
        if forced:
            self._enough[cell] = self._last_ply(score, plies)
        else:
            too_few = plies
            self._too_few[cell, score] = plies
        if enough := self._enough.get(cell):
            # A side's wins all come on odd plies or all on even ones.
            is_exact = enough - too_few <= 2
            self._record(cell, Value(score, enough if is_exact else None))
        elif not self.possible(cell, WIN) and not self.possible(cell, LOSS):
            self._record(cell, DRAW)
        return True

    def _record(self, cell: Cell, value: Value) -> None:
        self.values.update(dict.fromkeys(self.twins[cell], value))

    def _last_ply(self, score: int, plies: int) -> int:
        """The last of so many plies on which the game can end with a score."""
        by_own_move = (score == WIN) != self.position.rules.misere
        is_own_move = plies % 2 == 1
        return plies if is_own_move == by_own_move else plies - 1

    def _can_force(self, cell: Cell, score: int, plies: int, effort: Effort) -> bool | None:
        """`None` if the effort was not enough."""
        if self._stop():
            raise StoppedError
        searched = count()
        self._prover.stop = lambda: next(searched) > effort.positions or self._stop()
        mover = self.position.turn
        attacker = mover if score == WIN else mover.other
        try:
            return self._prover.can_force(self._after[cell], attacker, plies - 1, effort.breadth)
        except StoppedError:
            if self._stop():
                raise
            return None


def _twins(position: Position) -> dict[Cell, set[Cell]]:
    """For each move, its images under the symmetries that leave the position as it is."""
    unchanging = [
        symmetry
        for symmetry in symmetries(position.rules)
        if all(move_mask(marks, symmetry) == marks for marks in (position.x, position.o))
    ]
    return {cell: {symmetry[cell] for symmetry in unchanging} for cell in position.moves}
