"""One board on each line, among other fields.

A `Table` is laid out once, from its header and a sample of its rows. Every row is then held to it.
"""

import re
from collections import Counter
from collections.abc import Sequence

from ttt_tui.game import UnreadableError
from ttt_tui.reading.cells import misfit, no_board_error, whole_board
from ttt_tui.reading.columns import Fields, advice_for, board_in, choose_columns, joined
from ttt_tui.reading.headers import SUMMARY, Columns, named, names_in
from ttt_tui.reading.marks import Attempt, Cells, Marks, Spelling
from ttt_tui.reading.records import Delimiter, bare, delimiter_of, fields
from ttt_tui.reading.sides import SIDE_NAME, side_in_fields, side_in_words

_MOST_HEADERS = 4
_NUMBERS = r"[-+.]*+\d[-+.\d]*"
_EXTREME = r"\W*+(min|max|top|high(est)?|low(est)?|range)\b"
"""How a row begins that may sum up the others, or may be a player's."""


class Table:
    """How a table holds its boards."""

    def __init__(
        self,
        delimiter: Delimiter,
        header: Fields,
        rows: list[Fields],
        choices: list[Columns],
        marks: Marks,
    ) -> None:
        self._delimiter = delimiter
        self._columns = choices[0]
        self._marks = marks
        self.advice = advice_for(choices, rows, marks) if choices[1:] else ""
        """The values of `--columns` that fit the sample, if there are several."""
        self._side_names = {n: header[n] for n in named(SIDE_NAME, header)}
        # The rows down to the last with a move on its board show what a row of this table is like.
        while rows[1:] and len(set(self._cells(rows[-1]))) < 2:
            rows.pop()
        self._field_count = Counter(map(len, rows)).most_common(1)[0][0]
        self._label_kinds = list(map(self._label_kind, rows))
        self._next_values = set(map(self._next_value, rows)) - {""}
        boards = list(filter(any, map(self._cells, rows)))
        self._has_letters = 2 * sum(map({"x", "o"}.isdisjoint, boards)) <= len(boards)
        self._has_blanks = not all(map(all, boards))

    def read(self, text: str) -> Attempt | None:
        """The board in a row, or what is wrong with it, or `None` for a line that is no row."""
        marks = self._marks
        row = fields(text, self._delimiter)
        if len(row) <= max(self._columns) or not _is_split_by(self._delimiter, text):
            return None
        if self.advice:
            cause = f"can't tell which of these {len(row)} fields hold the board"
            return UnreadableError(cause, f"say which, as in {self.advice}")
        if not (board := board_in(row, self._columns, marks)):
            return whole_board(text, marks) or misfit(joined(row, self._columns) or text, marks)
        if re.match(SUMMARY, text) or self._is_a_summary(text, row, board):
            return UnreadableError(no_board_error(text).cause)
        if self._columns[1:] and (error := self._blank_or_shifted(text, row, board.cells)):
            return error
        stated = [(name, row[n]) for n, name in self._side_names.items() if n < len(row)]
        side = side_in_fields(stated, marks) or side_in_words(text, marks)
        return board._replace(side=side, beside=text)

    def _cells(self, row: Fields) -> Cells:
        board = board_in(row, self._columns, self._marks)
        return board.cells if board else ()

    def _is_a_summary(self, text: str, row: Fields, board: Spelling) -> bool:
        """Numbers are no board among letters, or under an odd label unless play explains them."""
        if not (self._columns[1:] and re.fullmatch(_NUMBERS, "".join(board.cells))):
            return False
        is_odd = re.match(_EXTREME, text) or self._label_kinds[0] == "0" != self._label_kind(row)
        is_played = not is_odd or (len(set(board.cells)) > 1 and self._marks.reachable(board))
        return self._has_letters or not is_played

    def _blank_or_shifted(self, text: str, row: Fields, cells: Cells) -> UnreadableError | None:
        """The error for a row that may be a gap, or in which a label and a cell may have slid."""
        if not any(cells) and "" not in (self._marks.options.marks or ()):
            kind = self._label_kind(row)
            is_usual = kind in self._label_kinds
            if not (self._has_blanks and (kind or is_usual)):
                return no_board_error(text)
            if not (kind and is_usual):
                cause = "can't tell whether this row, with its cells blank, is an empty board"
                return UnreadableError(cause, "remove it, or make it one with --marks X,O,")
        if self._marks.has_a_stray_blank(cells):
            return UnreadableError("found a blank cell, on a board that has a mark for empty ones")
        count = self._field_count
        is_short = len(row) < count and cells[-1] in self._next_values
        is_long = any(map(bare, row[count:])) and self._next_value(row) in self._marks.known
        cause = f"found {len(row)} fields, expected {count}"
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
    headers = (_as_a_header(text, rows[0], delimiter) for text in titles[::-1][:_MOST_HEADERS])
    header = max(headers, key=lambda names: len(set(names)), default=[])
    choices = choose_columns(header, rows, texts[0], marks)
    return Table(delimiter, header, rows, choices, marks) if choices else None


def _delimiter(header: str, row: str) -> Delimiter:
    """The header's delimiter if it fits the row, whose board may be full of another."""
    above = delimiter_of(header)
    names = fields(header, above)
    fits = above and any(names[1:]) and len(names) == len(fields(row, above))
    return above if fits else delimiter_of(row)


def _is_split_by(delimiter: Delimiter, text: str) -> bool:
    return delimiter in text if delimiter else delimiter_of(text) is None


def _as_a_header(title: str, row: Fields, delimiter: Delimiter) -> Fields:
    """The names in a title, if it has one for each field of a row."""
    names = names_in(title, delimiter)
    if not delimiter and len(row) == len(names) + 1:
        return ["", *names]  # A printed table has no name for its index.
    return [] if any(map(bare, names[len(row) :] + row[len(names) :])) else names[: len(row)]
