"""The ways in which an engine can fail to give a move."""

from collections.abc import Mapping
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from ttt_tui.game import Cell, Position, printable


class FaultKind(StrEnum):
    EXCEPTION = auto()
    EXIT = auto()  # It called `exit`, or asked for input.
    NO_MOVE = auto()  # It returned something else.
    VALUE_AND_MOVE = auto()  # It returned both, in either order.
    TAKEN = auto()
    OUTSIDE = auto()
    OUT_OF_STEP = auto()  # A command wrote something else, and may be a line ahead from now on.
    ENDED = auto()
    TIMEOUT = auto()
    MEMORY = auto()
    BARRED = auto()  # It wanted something that the checker does not allow, and gets no mark.


class Fault(NamedTuple):
    """What happened in place of a legal move."""

    kind: FaultKind
    message: str
    file: Path | None = None
    line: int | None = None
    """Where in the engine's own source it happened, if that is known."""
    error: str = ""
    """The type of an exception."""
    function: str | None = None
    """The engine's own function in which it happened."""
    pair: tuple[int, int] | None = None
    """The row and column that it gave, if it gave any."""

    @property
    def place(self) -> str:
        return f"{self.file.name}, line {self.line}" if self.file else ""

    def __str__(self) -> str:
        return printable(f"{self.message} ({self.place})" if self.place else self.message)


Answer = Cell | Fault


def legal(position: Position, cell: Cell) -> Answer:
    """The cell, unless it is taken."""
    if owner := position.mark_at(cell):
        message = f"it played {position.rules.name(cell)}, which is taken by {owner}"
        return Fault(FaultKind.TAKEN, message, pair=divmod(cell, position.rules.width))
    return cell


def by_cause(faults: Mapping[Position, Fault]) -> list[list[Position]]:
    """For each cause, the positions where it came. One cause may give several messages."""
    groups: dict[object, list[Position]] = {}
    for position, fault in faults.items():
        groups.setdefault((fault.kind, fault.error, fault.place), []).append(position)
    return list(groups.values())


def first_fault_words(faults: Mapping[Position, Fault]) -> str | None:
    """The first cause, at the first position where it came."""
    for first, *others in by_cause(faults):
        return f"at {first}{f' and {len(others):,} more' if others else ''}: {faults[first]}"
    return None
