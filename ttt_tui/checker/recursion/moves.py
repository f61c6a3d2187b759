"""Tells which calls choose the move, and which move each of them chose."""

from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from ttt_tui.checker.recursion.conventions import Conventions, Key, keys_of, part_of
from ttt_tui.checker.recursion.records import Definition, RecordedCall, cell_in, is_number
from ttt_tui.game.cells import Cell


class Reader(NamedTuple):
    """A way in which a result may hold a move: as a whole, as one part, or as two side by side."""

    keys: tuple[Key, ...]
    first: int
    """Whether it counts from 0 or from 1."""

    def part(self, result: object) -> object:
        parts = [part_of(result, key) for key in self.keys]
        return parts if parts[1:] else next(iter(parts), result)

    def cell(self, result: object) -> Cell | None:
        return cell_in(self.part(result), self.first)


class Choices:
    def __init__(self, root: RecordedCall, conventions: Conventions) -> None:
        self._conventions = conventions
        self.readers = {f: reader for f in conventions.searching if (reader := self._reader(f))}
        self.moves: dict[RecordedCall, Cell | None] = {
            call: self.readers[call.function].cell(call.result)
            for call in root.walk()
            if call.position == call.root and call.function in self.readers and call.caller
        }
        self._hand_down(root, cell_in(root.result))

    def _hand_down(self, call: RecordedCall, move: Cell | None) -> None:
        """A search that returns no move has stored one, which is then the move that was made."""
        conventions = self._conventions
        move = self.moves.setdefault(call, move)
        below = [
            c for c in call.calls if c.position == c.root and c.function in conventions.searching
        ]
        own_steps = [c for c in call.calls if c.depth and c.function in conventions.searching]
        if len(below) == 1 and len(own_steps) <= 1:
            result = below[0].result
            is_a_collection = (
                isinstance(result, list | dict) and conventions.value(below[0]) is None
            )
            if below[0] in self.moves or not is_a_collection:
                self._hand_down(below[0], move)

    def _reader(self, function: Definition) -> Reader | None:
        """The one that gives the moves that were made, or else the one that gives legal moves."""
        conventions = self._conventions
        calls = [c for c in conventions.calls[function] if c.position == c.root and c.caller]
        calls = [call for call in calls if call.has_returned]
        if not calls:
            return None
        shapes: dict[tuple[Key, ...], None] = {(): None}
        for call in calls[:8]:
            keys = [key for key in keys_of(call.result) if key != conventions.keys[function]]
            shapes |= dict.fromkeys([*pairwise(keys), *zip(keys, strict=True)])
        made = {root.root: cell_in(root.result) for root in conventions.roots}

        def fit(reader: Reader) -> tuple[float, float]:
            cells = [(reader.cell(call.result), call.root) for call in calls]
            is_made = fmean(cell is not None and cell == made[at] for cell, at in cells)
            may_be_a_value = function in conventions.searches and is_number(calls[0].result)
            is_legal = fmean(cell in at.moves for cell, at in cells) * (not may_be_a_value)
            return is_made if is_made > 0.8 else 0, is_legal

        best = max((Reader(keys, first) for keys in shapes for first in (0, 1)), key=fit)
        return best if max(fit(best)) > 0.8 else None
