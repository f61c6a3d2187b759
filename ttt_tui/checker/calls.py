"""An engine's own search for one move, beside the truth."""

from pathlib import Path
from typing import NamedTuple

from ttt_tui.checker.findings import Finding
from ttt_tui.game.cells import Cell
from ttt_tui.game.errors import printable
from ttt_tui.game.position import Position


class Call(NamedTuple):
    """One call of one of the engine's functions."""

    function: str
    file: Path
    line: int
    """The line of its `def`."""
    last_line: int
    """The line at which it returned."""
    position: Position
    move: Cell | None
    """The move that leads here from its caller's board."""
    returned: object
    """A number in the engine's own scale, a `(row, column)`, or another plain value."""
    right: object
    """What it should have returned. Where a bound will do, this is the exact value."""
    is_judged: bool
    """False where the meaning of its result is unknown, so that `right` says nothing."""
    is_wrong: bool
    calls: tuple["Call", ...]
    has_returned: bool = True
    printed: str = ""
    """The end of what it printed, with what its own calls printed."""

    @property
    def returned_words(self) -> str:
        return result_words(self.returned) if self.has_returned else "an error"

    @property
    def right_words(self) -> str:
        return result_words(self.right) if self.is_judged and self.right is not None else ""


class CallTree(NamedTuple):
    root: Call
    first_wrong: tuple[int, ...] | None = None
    """The way to the first wrong call, as an index into `calls` at each level."""
    finding: Finding | None = None

    @property
    def first_wrong_call(self) -> Call | None:
        """The deepest call that went wrong although the calls that it made were right."""
        if self.first_wrong is None:
            return None
        call = self.root
        for index in self.first_wrong:
            call = call.calls[index]
        return call


def pair_words(cell: Cell) -> str:
    """A cell as a Python engine writes it: `(row, column)`, from 0."""
    return str(divmod(cell, 3))


def result_words(result: object) -> str:
    """As Python writes it, but with a plus before a positive number, as in a score."""
    if isinstance(result, int | float) and not isinstance(result, bool):
        return f"{result:+g}" if result else "0"
    return printable(f"{result!r:.80}")
