"""One board on each line, among other fields.

A `Table` is laid out once, from its header and a sample of its rows. Every row is then held to it.
"""

import re
from collections import Counter
from collections.abc import Sequence

from ttt_tui.game.errors import UnreadableError
from ttt_tui.reading.cells import misfit, no_board_error, whole_board
from ttt_tui.reading.columns import Fields, advice_for, board_in, choose_columns, joined
from ttt_tui.reading.headers import SUMMARY, Columns, named, names_in
from ttt_tui.reading.marks import Marks, Spelling
from ttt_tui.reading.records import bare, delimiter_of, fields
from ttt_tui.reading.sides import SIDE_NAME, side_in_fields, side_in_words

_MOST_HEADERS = 4
_EXTREME = r"\W*+(min|max|top|high(est)?|low(est)?|range)\b"
"""How a row begins that may sum up the others, or may be a player's."""


class Table:
    """How a table holds its boards."""

    def __init__(
        self,
        delimiter: str | None,
        headers: list[Fields],
        rows: list[Fields],
        choices: list[Columns],
        marks: Marks,
    ) -> None:
        self._delimiter = delimiter
        self._columns = choices[0]
        self._marks = marks
        self.advice = advice_for(choices, rows, marks) if choices[1:] else ""
        """The values of `--columns` that fit the sample, if there are several."""
        self._sides = {names[n]: n for names in headers for n in named(SIDE_NAME, names)}
        # The rows down to the last with a move on its board show what a row of this table is like.
        boards = [
            board.cells if (board := board_in(row, choices[0], marks)) else () for row in rows
        ]
        last = max((n for n, cells in enumerate(boards) if len(set(cells)) > 1), default=0)
        self._field_count = Counter(map(len, rows[: last + 1])).most_common(1)[0][0]
        self._label_kinds = [self._label_kind(row) for row in rows[: last + 1]]
        self._is_plain = 2 * sum(map(marks.plain.issuperset, filter(any, boards))) > last + 1
        self._has_blanks = any("" in cells and any(cells) for cells in boards)
        self._next_values = {self._next_value(row) for row in rows} - {""}

    def read(self, text: str) -> Spelling | UnreadableError | None:
        """The board in a row, or what is wrong with it, or `None` for a line that is no row."""
        marks = self._marks
        row = fields(text, self._delimiter)
        if len(row) <= max(self._columns) or not _is_split_by(self._delimiter, text):
            return None
        if self.advice:
            cause = f"can't tell which of these {len(row)} fields hold the board"
            return UnreadableError(cause, f"say which, as in {self.advice}")
        if not (board := board_in(row, self._columns, marks)):
            part = joined(row, self._columns)
            return whole_board(text, marks) or misfit(part if part.strip() else text, marks)
        if self._is_a_summary(text, row, board):
            return UnreadableError(no_board_error(text).cause)
        if self._columns[1:] and (error := self._blank_or_shifted(text, row, board.cells)):
            return error
        stated = [(name, bare(row[n])) for name, n in self._sides.items() if n < len(row)]
        side = side_in_fields(stated, board.cells, marks) or side_in_words(text, marks)
        return board._replace(side=side, beside=text)

    def _is_a_summary(self, text: str, row: Fields, board: Spelling) -> bool:
        """A row is one if it is named so, or if it has odd numbers or an odd label."""
        marks = self._marks
        if re.match(SUMMARY, text):
            return True
        if marks.plain.issuperset(board.cells) or any(
            map(str.isalpha, marks.players & {*board.cells})
        ):
            return False
        is_unnumbered = 0 not in self._columns and self._label_kinds[0] == "0" != self._label_kind(
            row
        )
        if re.match(_EXTREME, text) or is_unnumbered:
            return (len(set(board.cells)) < 3 and "max" not in text) or not marks.reachable(board)
        return self._is_plain and len(self._columns) > 1

    def _blank_or_shifted(
        self, text: str, row: Fields, cells: Sequence[str]
    ) -> UnreadableError | None:
        """The error for a row that may be a gap, or in which a label and a cell may have slid."""
        marks = self._marks
        kind = self._label_kind(row)
        is_like_the_others = self._has_blanks and kind and kind in self._label_kinds
        if not (any(cells) or is_like_the_others or "" in (marks.options.marks or ())):
            cause = "can't tell whether this row, with its cells blank, is an empty board"
            advice = "remove it, or make it one with --marks X,O,"
            return (
                UnreadableError(cause, advice)
                if self._has_blanks and (kind or kind in self._label_kinds)
                else no_board_error(text)
            )
        if marks.has_a_stray_blank(cells):
            return UnreadableError("found a blank cell, on a board that has a mark for empty ones")
        is_short = len(row) < self._field_count and cells[-1] in self._next_values
        is_long = any(map(bare, row[self._field_count :])) and self._next_value(row) in marks.known
        cause = f"found {len(row)} fields, expected {self._field_count}"
        return UnreadableError(cause) if is_short or is_long else None

    def _next_value(self, row: Fields) -> str:
        """What the field after the board holds."""
        return bare("".join(row[max(self._columns) + 1 :][:1]))

    def _label_kind(self, row: Fields) -> str:
        """The first label and its place, with `0` for any number. A footer has its name there."""
        labels = (bare(value) for index, value in enumerate(row) if index not in self._columns)
        first = next(("," * place + label for place, label in enumerate(labels) if label), "")
        return re.sub(r"-?\d[\d.]*", "0", first)


def choose_table(titles: Sequence[str], texts: Sequence[str], marks: Marks) -> Table | None:
    """The table for a sample of lines below some titles, or `None` if the first is no row."""
    delimiter = _delimiter(titles[-1] if titles else "", texts[0])
    rows = [fields(text, delimiter) for text in texts if _is_split_by(delimiter, text)]
    headers = _headers(titles[-_MOST_HEADERS:], rows[0], delimiter)
    choices = choose_columns(headers, rows, texts[0], marks)
    return Table(delimiter, headers, rows, choices, marks) if choices else None


def _delimiter(header: str, row: str) -> str | None:
    """The header's delimiter if it fits the row, whose board may be full of another."""
    above = delimiter_of(header)
    names = fields(header, above)
    fits = above and any(names[1:]) and len(names) == len(fields(row, above))
    return above if fits else delimiter_of(row)


def _is_split_by(delimiter: str | None, text: str) -> bool:
    return delimiter in text if delimiter else delimiter_of(text) is None


def _headers(titles: Sequence[str], row: Fields, delimiter: str | None) -> list[Fields]:
    """The titles that have a name for each field of a row, the nearest first."""
    headers = []
    for names in (names_in(text, delimiter) for text in reversed(titles)):
        if not delimiter and len(row) == len(names) + 1:
            names = ["", *names]  # A printed table has no name for its index.
        if not any(map(bare, names[len(row) :] + row[len(names) :])):
            headers.append(names[: len(row)])
    return headers
