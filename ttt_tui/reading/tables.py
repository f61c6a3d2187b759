"""One board on each line, among other fields.

A table's `TableLayout` is decided once, from its header and a sample of its rows. Every row is then
held to it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ttt_tui.game.errors import UnreadableError
from ttt_tui.reading.cells import misfit, no_board_error, whole_board
from ttt_tui.reading.columns import Fields, advice_for, board_in, choose_columns, joined
from ttt_tui.reading.headers import SUMMARY, Columns, names_in
from ttt_tui.reading.marks import Marks, MarksError, Spelling
from ttt_tui.reading.records import bare, delimiter_of, fields
from ttt_tui.reading.sides import is_a_side_name, side_in_fields, side_in_words


class TableLayout(NamedTuple):
    """How a table holds its boards."""

    delimiter: str | None
    columns: Columns
    advice: str
    """The values of `--columns` that fit the sample, if there are several."""
    side_columns: dict[str, int]
    """The fields that may state the side to move, by their names."""
    field_count: int
    next_values: frozenset[str]
    """What the field after the board holds."""
    empties: frozenset[str]
    """How the boards spell an empty cell."""
    label_kinds: frozenset[str]
    """How the rows with boards fill their other fields. See `_label_kind`."""

    def read(self, text: str, marks: Marks) -> Spelling | UnreadableError | None:
        """The board in a row, or what is wrong with it, or `None` for a line that is no row."""
        row = fields(text, self.delimiter)
        if len(row) <= max(self.columns) or not _is_split_by(self.delimiter, text):
            return None
        if self.advice:
            cause = f"can't tell which of these {len(row)} fields hold the board"
            return UnreadableError(cause, f"say which, as in {self.advice}")
        if not (board := board_in(row, self.columns, marks)):
            part = joined(row, self.columns)
            if not part.strip():
                return no_board_error(text)
            return whole_board(text, marks) or misfit(part, marks)
        if error := self._no_board(text, row, board.cells, marks) or self._shifted(
            row, board, marks
        ):
            return error
        stated = [(name, bare(row[n])) for name, n in self.side_columns.items() if n < len(row)]
        side = side_in_fields(stated, board.cells, marks) or side_in_words(text, marks)
        return board._replace(side=side) if side else board

    def _no_board(
        self, text: str, row: Fields, cells: Sequence[str], marks: Marks
    ) -> UnreadableError | None:
        """The error for a row without X or O that is a total, a gap or a second header."""
        if not marks.players.isdisjoint(cells):
            return None
        is_foreign = len(self.columns) > 1 and (self.empties or marks.known).isdisjoint(cells)
        if is_foreign or re.match(SUMMARY, text):
            return no_board_error(text)
        if any(cells) or len(self.columns) == 1:
            return None
        kind = _label_kind(row, self.columns)
        if not kind and kind not in self.label_kinds:
            return no_board_error(text)
        if (kind and kind in self.label_kinds) or "" in (marks.options.marks or ()):
            return None
        cause = "can't tell whether this row, with its cells blank, is an empty board"
        return MarksError(cause, "remove it, or make it one with --marks X,O,")

    def _shifted(self, row: Fields, board: Spelling, marks: Marks) -> UnreadableError | None:
        """The error for a row in which a label may have slid into the board, or a cell out."""
        if len(self.columns) == 1:
            return None
        if "" in board.cells and self.empties and "" not in self.empties:
            return UnreadableError("found a blank cell, in a table that has a mark for empty ones")
        is_short = len(row) < self.field_count and board.cells[-1] in self.next_values
        is_long = any(map(bare, row[self.field_count :]))
        if is_short or (is_long and _next_value(row, self.columns) in marks.known):
            return UnreadableError(f"found {len(row)} fields, expected {self.field_count}")
        return None


def choose_layout(titles: Sequence[str], texts: Sequence[str], marks: Marks) -> TableLayout | None:
    """The layout for a sample of lines below some titles, or `None` if the first is no row."""
    delimiter = _delimiter(titles[-1] if titles else "", texts[0])
    rows = [fields(text, delimiter) for text in texts if _is_split_by(delimiter, text)]
    headers = _headers(titles, rows[0], delimiter)
    if not (choices := choose_columns(headers, rows, texts[0], marks)):
        return None
    columns = choices[0]
    boards = [board_in(row, columns, marks) for row in rows]
    # The rows with a move on their board show what a row of this table is like.
    played = {
        n: board.cells for n, board in enumerate(boards) if board and _is_played(board, marks)
    }
    models = [rows[n] for n in played] or rows
    # A row above one of those is no footer, so its labels are a board's too.
    labelled = [row for row in rows[: max(played, default=0)] if _label_kind(row, columns)]
    return TableLayout(
        delimiter=delimiter,
        columns=columns,
        advice=advice_for(choices, rows, marks) if len(choices) > 1 else "",
        side_columns={
            name: n for names in headers for n, name in enumerate(names) if is_a_side_name(name)
        },
        field_count=Counter(map(len, models)).most_common(1)[0][0],
        next_values=frozenset(_next_value(row, columns) for row in models) - {""},
        empties=_empties(list(played.values()), marks),
        label_kinds=frozenset(_label_kind(row, columns) for row in models + labelled),
    )


def _delimiter(header: str, row: str) -> str | None:
    """The header's delimiter if it fits the row, whose board may be full of another."""
    above = delimiter_of(header)
    names = fields(header, above)
    if above and any(names[1:]) and len(names) == len(fields(row, above)):
        return above
    return delimiter_of(row)


def _is_split_by(delimiter: str | None, text: str) -> bool:
    return delimiter in text if delimiter else delimiter_of(text) is None


def _headers(titles: Sequence[str], row: Fields, delimiter: str | None) -> list[Fields]:
    """The titles that have a name for each field of a row, the nearest first."""
    headers = []
    for names in (names_in(text, delimiter) for text in reversed(titles)):
        if not delimiter and len(row) == len(names) + 1:
            names = ["", *names]  # A printed table has no name for its index.
        if not any(names[len(row) :]) and not any(map(bare, row[len(names) :])):
            headers.append(names[: len(row)])
    return headers


def _is_played(board: Spelling, marks: Marks) -> bool:
    return len(set(board.cells)) > 1 and marks.known.issuperset(board.cells)


def _empties(boards: list[Sequence[str]], marks: Marks) -> frozenset[str]:
    """The spellings of an empty cell. A blank is one unless most boards use another."""
    spellings = [empties for cells in boards if (empties := marks.empty_spellings(cells))]
    empties = {cell for each in spellings for cell in each}
    if boards and all(map(marks.players.isdisjoint, boards)):
        empties |= {"0", "0.0"}
    is_blank_usual = 2 * sum("" in each for each in spellings) >= len(spellings)
    return frozenset(empties if is_blank_usual else empties - {""})


def _next_value(row: Fields, columns: Columns) -> str:
    after = max(columns) + 1
    return bare(row[after]) if after < len(row) else ""


def _label_kind(row: Fields, columns: Columns) -> str:
    """A sign for each field outside the board: `n` for a number, `t` for text, `-` for a blank.

    A word that opens the row stands for itself, since that is where a footer has its name.
    """
    labels = [bare(value) for index, value in enumerate(row) if index not in columns]
    signs = ["t" if re.search(r"[^\W\d]", label) else "n" if label else "-" for label in labels]
    first = next((n for n, label in enumerate(labels[: min(columns)]) if label), None)
    if first is not None and not re.search(r"\d", labels[first]):
        signs[first] = f"{labels[first]}:"
    return "".join(signs).rstrip("-")
