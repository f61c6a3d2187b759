"""The calls that an engine made for one move, as a tree with a position at each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

from ttt_tui.engine.engine import table_for
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import CLASSIC


class Definition(NamedTuple):
    """One of the engine's functions."""

    name: str
    file: Path
    line: int


@dataclass(eq=False)
class RecordedCall:
    """One call, with what it was given and what it gave."""

    function: Definition
    last_line: int
    root: Position
    """The position that the engine was asked about."""
    board: Position
    position: Position
    """Its board, or the board after the move that it was given to play."""
    symbols: Sequence[object]
    """How its board writes X and O."""
    arguments: Mapping[str, Any]
    has_returned: bool
    result: Any
    board_after: Position | None
    board_returned: Position | None
    caller: "RecordedCall | None"
    calls: list["RecordedCall"] = field(default_factory=list)

    @property
    def depth(self) -> int:
        """How many plies its position lies below the root."""
        return self.root.empty.bit_count() - self.position.empty.bit_count()

    def walk(self) -> Iterator["RecordedCall"]:
        """This call and all below it, in the order in which they began."""
        yield self
        for call in self.calls:
            yield from call.walk()

    def callers(self) -> Iterator["RecordedCall"]:
        call = self.caller
        while call:
            yield call
            call = call.caller

    def player_in(self, value: object) -> Player | None:
        """The player for whom that is the symbol on this call's board."""
        if isinstance(value, bool) or value not in self.symbols:
            return None
        return Player.X if value == self.symbols[0] else Player.O

    def symbol_of(self, player: Player) -> object:
        return self.symbols[player is Player.O]


def read_recording(root: Position, recording: Sequence[Mapping[str, Any]]) -> RecordedCall | None:
    """The outermost call, with the others below it, from what the host recorded."""
    records: list[RecordedCall] = []
    for fields in recording:
        board = _position(fields["board"])
        record = RecordedCall(
            _definition(fields["function"], fields["file"], fields["line"]),
            fields["last_line"],
            root,
            board,
            board,
            fields["symbols"],
            fields["arguments"],
            fields["has_returned"],
            fields["result"],
            fields["board_after"] and _position(fields["board_after"]),
            fields["board_returned"] and _position(fields["board_returned"]),
            None if fields["caller"] is None else records[fields["caller"]],
        )
        if record.caller:
            record.caller.calls.append(record)
        records.append(record)
    outermost = [record for record in records if not record.caller]
    return outermost[0] if len(outermost) == 1 and outermost[0].board == root else None


@cache
def true_score(position: Position) -> int | None:
    """The score for X, or `None` if no game reaches the position."""
    lead = position.x.bit_count() - position.o.bit_count()
    if lead != (position.turn is Player.O) or position.lines_of(position.turn):
        return None
    return sign_of(position.turn) * (table_for(CLASSIC).look_up(position).value.score or 0)


def sign_of(player: Player) -> int:
    return 1 if player is Player.X else -1


def move_between(before: Position, after: Position) -> Cell | None:
    """The legal move that leads from one position to the other, if there is one."""
    return _moves_by_result(before).get(after)


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def cell_in(value: object) -> Cell | None:
    """The cell that a `(row, column)` or an index from 0 names."""
    match value:
        case bool():
            return None
        case int(index) if 0 <= index < 9:
            return index
        case [int(row), int(column)] if 0 <= row < 3 and 0 <= column < 3:
            return 3 * row + column
    return None


@cache
def _moves_by_result(position: Position) -> dict[Position, Cell]:
    return {position.play(cell): cell for cell in position.moves}


@cache
def _definition(name: str, file: str, line: int) -> Definition:
    return Definition(name, Path(file), line)


@cache
def _position(marks: str) -> Position:
    x, o = (sum(1 << cell for cell in range(9) if marks[cell] == mark) for mark in "XO")
    return Position(CLASSIC, x, o, Player.O if x.bit_count() > o.bit_count() else Player.X)
