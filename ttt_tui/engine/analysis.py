"""The value of every move in one position, and what follows from them."""

from collections.abc import Mapping
from typing import NamedTuple

from ttt_tui.engine.value import UNPROVEN, Value, final_value
from ttt_tui.game import Cell, Position


class Analysis(NamedTuple):
    """Each move's value, in reading order. It carries the position that it is about."""

    position: Position
    moves: Mapping[Cell, Value]

    @classmethod
    def unproven(cls, position: Position) -> "Analysis":
        return cls(position, dict.fromkeys(position.moves, UNPROVEN))

    def with_proofs_of(self, earlier: "Analysis") -> "Analysis":
        """This analysis, with whatever an earlier one of the position had proven beyond it."""
        moves = dict(self.moves)
        for cell, value in earlier.moves.items():
            if value.complete or moves[cell].score is None:
                moves[cell] = value
        return self._replace(moves=moves)

    @property
    def scored(self) -> int:
        """How many moves have a proven score."""
        return sum(value.score is not None for value in self.moves.values())

    @property
    def complete(self) -> bool:
        return all(value.complete for value in self.moves.values())

    @property
    def ranked(self) -> list[Cell]:
        """The moves, best first, and in reading order among equals."""
        return sorted(self.moves, key=lambda cell: -self.moves[cell].rank)

    @property
    def value(self) -> Value:
        """The position's own value: that of its best move."""
        if not self.moves:
            return final_value(self.position)
        top = self.moves[self.ranked[0]]
        if top == Value(1, 1):
            return top  # Nothing that is still unproven could be better.
        if self.scored < len(self.moves):
            return Value(1) if top.score == 1 else UNPROVEN
        rivals = [value for value in self.moves.values() if value.score == top.score]
        return top if all(value.complete for value in rivals) else Value(top.score)

    @property
    def optimal(self) -> tuple[Cell, ...]:
        """Every move that is proven to keep the position's score, slower wins included."""
        score = self.value.score
        if score is None:
            return ()
        return tuple(cell for cell, move in self.moves.items() if move.score == score)

    @property
    def best(self) -> tuple[Cell, ...] | None:
        """Every best move, in reading order, or `None` until that is proven."""
        value = self.value
        if any(
            move.score in (None, value.score) and not move.complete for move in self.moves.values()
        ):
            return None
        return tuple(cell for cell, move in self.moves.items() if move == value)
