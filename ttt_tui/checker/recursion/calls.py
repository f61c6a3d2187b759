"""An engine's functions, and the tree of calls that they made for one move.

`records` makes them, and the steps of `comparison` fill in what they mean. They refer to one
another, so a `repr` with their fields would follow every path through the tree.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ttt_tui.checker.findings import Finding, function_words, sentences
from ttt_tui.checker.recursion.results import Key, result_words
from ttt_tui.engine.engine import solved
from ttt_tui.game import Cell, Player, Position


class View(Enum):
    """Who gains from a high value. The likelier ones come first."""

    X = auto()
    O = auto()  # noqa: E741
    ASKER = auto()  # The player to move in the position that the engine was asked about.
    MOVER = auto()
    LAST_MOVER = auto()
    OPPONENT = auto()

    @property
    def alternates(self) -> bool:
        return self in (View.MOVER, View.LAST_MOVER)

    def sign(self, call: "Call") -> int:
        """+1 where a high value is good for X, and -1 where it is good for O."""
        if self in (View.X, View.O):
            sign = 1
        else:
            sign = sign_of(call.position.turn if self.alternates else call.root.turn)
        return sign if self in (View.X, View.ASKER, View.MOVER) else -sign


@dataclass(eq=False, repr=False)
class Function:
    name: str
    file: Path
    line: int
    """The line of its `def`, or 0 if it stands for a caller that is no part of the engine."""
    calls: list["Call"] = field(default_factory=list)
    is_a_search: bool = False
    """Whether it gives the value of any board."""
    is_a_helper: bool = True
    """Whether it neither is a search nor leads to one."""
    is_an_evaluation: bool = False
    """Whether it is a helper that gives the value of a finished board."""
    tells_wins: bool = False
    """Whether it is a helper that signals a win."""
    view: View = View.X
    value_key: Key = None
    """Which part of its result is the value, if that stands beside a move."""
    bounds: Sequence[str] = ()
    """Its parameters for alpha and beta, or for one of them."""


class Assessment(NamedTuple):
    """What a call gave, beside what is right. Where a bound will do, that is the exact value."""

    returned: object
    right: object
    is_wrong: bool
    words: str = ""
    """What a helper did wrong, to follow its name, if its result does not show that."""


@dataclass(eq=False, repr=False)
class Call:
    """`host/recording.py` gives its fields up to `printed`, as far as the call has come."""

    definition: Function
    root: Position
    """The position that the engine was asked about."""
    board: Position
    """Its caller's, if it has none of its own."""
    position: Position
    """Its board, or the board after the move that it was given to play."""
    caller: "Call | None" = None
    calls: list["Call"] = field(default_factory=list)
    has_a_board: bool = True
    called_by: Sequence[Any] | None = None
    called_at: int | None = None
    symbols: Sequence[object] = ("X", "O")
    """How its board writes X and O."""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    has_returned: bool = False
    result: Any = None
    last_line: int | None = None
    lines: Sequence[int] = ()
    """Those that it ran, with the latest last."""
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
    """The end of what it printed, with what its own calls printed."""
    value: float | None = None
    """The number that it gave, alone or beside a move."""
    outcome: int = 0
    """+1, 0 or -1: whether its value is above a draw's, level with it, or below."""
    chooses: bool = False
    """Whether it chose a move in the position that the engine was asked about."""
    choice: Cell | None = None
    is_for_the_wrong_side: bool = False
    has_signalled: bool = False
    """Whether it is a helper that has told its caller that the game is over."""
    assessment: Assessment | None = None
    """It has none if the meaning of its result is unknown."""

    @property
    def function(self) -> str:
        return self.definition.name

    @property
    def name(self) -> str:
        return function_words(self.function)

    @property
    def depth(self) -> int:
        """How many plies its position lies below the root."""
        return self.root.empty.bit_count() - self.position.empty.bit_count()

    @property
    def move(self) -> Cell | None:
        """The move that leads here from its caller's position."""
        return self.caller.move_to(self.position) if self.caller else None

    @property
    def is_a_helper(self) -> bool:
        return self.caller is not None and self.definition.is_a_helper

    @property
    def is_opaque(self) -> bool:
        """Whether it leads to a search, but its result means nothing that is known."""
        return not (self.definition.is_a_search or self.chooses or self.is_a_helper)

    @property
    def sign(self) -> int:
        return self.definition.view.sign(self)

    @property
    def maximises(self) -> bool:
        """Whether the player to move there wants a high value."""
        return self.sign == sign_of(self.position.turn)

    @property
    def bounds(self) -> dict[str, Any]:
        return {name: self.arguments.get(name) for name in self.definition.bounds}

    @property
    def is_wrong(self) -> bool:
        return self.assessment is not None and self.assessment.is_wrong

    @property
    def returned(self) -> object:
        """A number in the engine's own scale, a `(row, column)`, or another plain value."""
        return self.assessment.returned if self.assessment else self.result

    @property
    def right(self) -> object:
        return self.assessment and self.assessment.right

    @property
    def returned_words(self) -> str:
        return result_words(self.returned) if self.has_returned else "an error"

    @property
    def right_words(self) -> str:
        return "" if self.right is None else result_words(self.right)

    @property
    def words(self) -> str:
        """What it gave, and how that stands to the truth."""
        gave = f"{self.name} gave {self.returned_words}"
        if self.right is None:
            return gave
        if self.is_wrong:
            return f"{gave}, but should give {self.right_words}"
        if self.returned_words != self.right_words:
            return f"{gave}, which will do here in place of {self.right_words}"
        return f"{gave}, which is right"

    @property
    def steps(self) -> list["Call"]:
        """The searches that it began, looking through functions that only pass them on."""
        return [s for c in self.calls for s in ([c] if c.definition.is_a_search else c.steps)]

    @property
    def sources(self) -> list["Call"]:
        """Its own calls, looking through the opaque ones."""
        return [each for c in self.calls for each in (c.sources if c.is_opaque else [c])]

    @property
    def successors(self) -> dict[Cell | None, "Call"]:
        """Each move for which a search gave it a value, with that search."""
        return {
            cell: step
            for step in self.steps
            if (cell := self.move_to(step.position)) is not None and step.value is not None
        }

    def move_to(self, position: Position | None) -> Cell | None:
        """The legal move that leads from its position to that one, if there is one."""
        return _moves_by_result(self.position).get(position)

    def walk(self) -> Iterator["Call"]:
        """This call and all below it, in the order in which they began."""
        yield self
        for call in self.calls:
            yield from call.walk()

    def stack(self) -> list["Call"]:
        """This call, its caller, and so on up to the root."""
        return [self, *self.caller.stack()] if self.caller else [self]

    def line_that_led_to(self, call: "Call") -> int | None:
        """Its own line at which it made a call, directly or by way of others."""
        return next(each.called_at for each in call.stack() if each.caller is self)

    def player_in(self, value: object) -> Player | None:
        """The player for whom that is the symbol on this call's board."""
        if isinstance(value, bool) or value not in self.symbols:
            return None
        return Player.X if value == self.symbols[0] else Player.O

    def finding(self, line: int | None, *clauses: str) -> Finding:
        function = self.definition
        words = sentences(*clauses)
        if not function.line:
            return Finding(words)
        line = line or self.last_line or function.line
        return Finding(words, function.name, function.file, line, function.line)


class CallTree(NamedTuple):
    """An engine's own search for one move, beside the truth."""

    root: Call
    first_wrong_call: Call | None = None
    """The deepest call that went wrong although the calls that it made were right."""
    finding: Finding | None = None


@cache
def true_score(position: Position) -> int | None:
    """The score for X, or `None` if no game reaches the position."""
    lead = position.x.bit_count() - position.o.bit_count()
    if lead != (position.turn is Player.O) or position.lines_of(position.turn):
        return None
    return sign_of(position.turn) * (solved(position).value.score or 0)


def flags_of(calls: list[Call]) -> list[str]:
    """The parameters with no more than two values, such as `is_max` or a player's mark."""
    return [
        name
        for name in calls[0].arguments.keys() - calls[0].definition.bounds
        if len({repr(call.arguments.get(name)) for call in calls}) <= 2
    ]


def sign_of(player: Player) -> int:
    return 1 if player is Player.X else -1


@cache
def _moves_by_result(position: Position) -> dict[Position | None, Cell]:
    return {position.play(cell): cell for cell in position.moves}
