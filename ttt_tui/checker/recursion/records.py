"""The calls that an engine made for one move, as a tree with a position at each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

from ttt_tui.checker.findings import Finding, as_a_sentence, function_words
from ttt_tui.engine.engine import table_for
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import CLASSIC


class Definition(NamedTuple):
    """One of the engine's functions."""

    name: str
    file: Path
    line: int


OUTSIDE = Definition("(adapter)", Path(), 0)
"""Stands for whatever called the engine and is no part of it."""


class Assessment(NamedTuple):
    """What a call gave, beside what is right."""

    returned: object
    right: object
    is_wrong: bool
    words: str = ""
    """What a helper did wrong, to follow its name."""


@dataclass(eq=False)
class RecordedCall:
    """One call. `host/recording.py` fills it in, and leaves the end of one that is still open."""

    function: Definition
    root: Position
    """The position that the engine was asked about."""
    board: Position
    """Its caller's, if it has none of its own."""
    position: Position
    """Its board, or the board after the move that it was given to play."""
    caller: "RecordedCall | None" = None
    calls: list["RecordedCall"] = field(default_factory=list)
    has_a_board: bool = True
    called_at: int | None = None
    symbols: Sequence[object] = ("X", "O")
    """How its board writes X and O."""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    has_returned: bool = True
    result: Any = None
    last_line: int | None = None
    line_before: int | None = None
    lacks_a_return: bool = False
    """Whether it ended without a `return`, and its caller used the `None` that it got."""
    assigned_at: Sequence[int | None] = ()
    """For its result and for each part of that, the line where a variable got that value."""
    board_after: Position | None = None
    board_returned: Position | None = None
    returns_its_board: bool = False
    changed_at: int | None = None
    """The line that first changed its board."""
    shares_rows: bool = False
    """Whether it then held another list with that board's rows in it."""
    printed: str = ""

    @property
    def name(self) -> str:
        return function_words(self.function.name)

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

    def line_that_led_to(self, call: "RecordedCall") -> int | None:
        """Its own line at which it made a call, directly or by way of others."""
        return next(each.called_at for each in [call, *call.callers()] if each.caller is self)

    def player_in(self, value: object) -> Player | None:
        """The player for whom that is the symbol on this call's board."""
        if isinstance(value, bool) or value not in self.symbols:
            return None
        return Player.X if value == self.symbols[0] else Player.O

    def finding(self, line: int | None, *sentences: str) -> Finding:
        name, file, first_line = self.function
        words = tuple(map(as_a_sentence, filter(None, sentences)))
        return Finding(words, name, file, line or self.last_line or first_line, first_line)


def read_recording(root: Position, recording: Mapping[str, Any]) -> RecordedCall | None:
    """The tree's root stands for the caller of the search. Its result is the move that was made."""
    top = RecordedCall(OUTSIDE, root, root, root, result=recording.get("pair"))
    top.has_returned = "failure" not in recording
    records: list[RecordedCall] = []
    callers = {}
    for fields in map(dict, recording.get("calls", ())):
        caller = top if fields["caller"] is None else records[fields["caller"]]
        called_by = fields.pop("called_by")
        fields |= {"caller": caller, "has_a_board": bool(fields["board"])}
        for name in ("board", "board_after", "board_returned"):
            fields[name] = fields.get(name) and _position(fields[name])
        fields["position"] = fields["board"] = fields["board"] or caller.board
        fields["function"] = _definition(*fields["function"])
        records.append(RecordedCall(root=root, **fields))
        caller.calls.append(records[-1])
        callers[records[-1]] = _definition(*called_by) if called_by else OUTSIDE
    if not records or not (recording["is_whole"] or "failure" in recording):
        return None
    busiest = max(top.calls, key=lambda call: len(list(call.walk())))
    top.function = callers[busiest]
    top.last_line = busiest.called_at
    return top


def position_of(recording: Mapping[str, Any]) -> Position:
    """The board of the first call that was recorded."""
    return _position(next((c["board"] for c in recording["calls"] if c["board"]), "." * 9))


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


def cell_in(value: object, first: int = 0) -> Cell | None:
    """The cell that a `(row, column)` or an index names, where these count from `first`."""
    match value:
        case bool():
            return None
        case int(index) if 0 <= index - first < 9:
            return index - first
        case [int(row), int(column)] if {row - first, column - first} <= {0, 1, 2}:
            return 3 * (row - first) + column - first
    return None


def with_tuples(result: object) -> object:
    """JSON turned the engine's tuples into lists."""
    return tuple(map(with_tuples, result)) if isinstance(result, list) else result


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
