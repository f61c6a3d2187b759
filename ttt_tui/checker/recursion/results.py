"""Reads the plain values that an engine's functions were given, and gave."""

from typing import TypeGuard

from ttt_tui.game import Cell, printable

Key = int | str | None
"""The place of one part of a result: an index, a field's name, or `None` for the whole."""


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def parts_of(result: object) -> dict[Key, object]:
    """The fields of an object, or the items of a short tuple."""
    if isinstance(result, dict):
        return result
    return dict(enumerate(result)) if isinstance(result, tuple) and len(result) <= 4 else {}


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


def result_words(result: object) -> str:
    """As Python writes it, but with a plus before a positive number, as in a score."""
    if is_number(result):
        return f"{result:+g}" if result else "0"
    return printable(f"{result!r:.80}")


def pair_words(cell: Cell) -> str:
    """A cell as a Python engine writes it: `(row, column)`, from 0."""
    return str(divmod(cell, 3))
