"""A recorded search as an outline, whose calls can be selected, opened and closed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ttt_tui.checker.calls import Call, CallTree
from ttt_tui.game.errors import printable
from ttt_tui.game.rules import CLASSIC
from ttt_tui.text.layout import width_of
from ttt_tui.text.spans import Line, Role, Span, player_role

_FIRST_WRONG = " ◂ first wrong"
_LONGEST_RESULT = 12


class CallRow(NamedTuple):
    way: tuple[int, ...]
    """An index into `calls` for each level below the root."""
    call: Call
    caller: Call | None
    branches: str
    """The lines that join it to its callers."""


class CallOutline:
    """At first the way to the first wrong call is open, and that call is selected."""

    def __init__(self, tree: CallTree) -> None:
        self.tree = tree
        self._selected = tree.first_wrong or ()
        self._open = {self._selected[:depth] for depth in range(len(self._selected) + 1)}

    @property
    def rows(self) -> list[CallRow]:
        return list(self._rows_from(CallRow((), self.tree.root, None, ""), ""))

    @property
    def place(self) -> int:
        """The index of the selected row."""
        return [row.way for row in self.rows].index(self._selected)

    @property
    def call(self) -> Call:
        return self.rows[self.place].call

    @property
    def is_at_the_start(self) -> bool:
        """Whether the first wrong call is selected, or the root where there is none."""
        return self._selected == (self.tree.first_wrong or ())

    @property
    def is_open(self) -> bool:
        return self._selected in self._open

    def select(self, place: int) -> None:
        rows = self.rows
        self._selected = rows[max(0, min(place, len(rows) - 1))].way

    def open_or_close(self) -> None:
        """Show or hide the calls that the selected one made."""
        self._open ^= {self._selected}

    def lines(self, width: int) -> list[Line]:
        """A heading, and then each row with what it returned and what is right."""
        rows = self.rows
        names = [self._name(row) for row in rows]
        results = [(_short(row.call.returned_words), _short(row.call.right_words)) for row in rows]
        column = 1 + max(len("yours"), *(len(words) + 1 for pair in results for words in pair))
        left = max(len("call"), *map(width_of, names))
        note = _FIRST_WRONG if left + 2 * column + len(_FIRST_WRONG) <= width else " ◂"
        lines = [[Span(f"{'call':<{left}}{'yours':>{column}}{'true':>{column}}", Role.FAINT)]]
        for row, name, (returned, right) in zip(rows, names, results, strict=True):
            lines.append(
                [
                    *name,
                    Span(" " * (left - width_of(name))),
                    Span(f"{returned:>{column}}", Role.LOSS if row.call.is_wrong else Role.PLAIN),
                    Span(f"{right:>{column}}", Role.WIN if row.call.is_wrong else Role.FAINT),
                    Span(note if row.way == self.tree.first_wrong else "", Role.ACCENT),
                ]
            )
        return lines

    def _name(self, row: CallRow) -> Line:
        """As in "├ X b2 min_value". A closed call that made calls of its own ends in "…"."""
        line = [Span(row.branches, Role.FAINT)]
        if row.caller and row.call.move is not None:
            mover = row.caller.position.turn
            line += [Span(mover, player_role(mover)), Span(f" {CLASSIC.name(row.call.move)} ")]
        more = "…" if row.call.calls and row.way not in self._open else ""
        return [*line, Span(printable(row.call.function[:24])), Span(more, Role.FAINT)]

    def _rows_from(self, row: CallRow, indent: str) -> Iterator[CallRow]:
        yield row
        calls = row.call.calls if row.way in self._open else ()
        for index, call in enumerate(calls):
            is_last = index == len(calls) - 1
            below = CallRow((*row.way, index), call, row.call, indent + ("└ " if is_last else "├ "))
            yield from self._rows_from(below, indent + ("  " if is_last else "│ "))


def with_cell_names(words: str) -> str:
    """The words, with the name on the board's edges in place of each `(row, column)`."""

    def name(pair: re.Match[str]) -> str:
        return CLASSIC.name(3 * int(pair[1]) + int(pair[2]))

    return re.sub(r"\(([0-2]), ([0-2])\)", name, words)


def _short(result: str) -> str:
    words = with_cell_names(result)
    return words if len(words) <= _LONGEST_RESULT else f"{words[: _LONGEST_RESULT - 1]}…"
