"""One board on each line, among other fields.

A table's `Layout` is decided once, from its header and a sample of its rows. Every row is then
held to it.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ttt_tui.game.errors import UnreadableError
from ttt_tui.reading.cells import holds_marks, misfit, no_board_error, whole_board
from ttt_tui.reading.headers import BOARD, LABEL, Columns, is_a_name, named, named_cells, names_in
from ttt_tui.reading.marks import Marks, MarksError, Spelling
from ttt_tui.reading.records import bare, delimiter_of, fields
from ttt_tui.reading.sides import SIDE_NAME, side_in_fields, side_in_words

Rows = list[list[str]]

_MOST_FIELDS = 100
_SUMMARY = r"\W*+((grand|sub).?)?(totals?|sum|summary|mean|average|avg|median|count|overall)\b"


class Layout(NamedTuple):
    """How a table holds its boards."""

    delimiter: str | None
    columns: Columns
    advice: str
    """The values of `--columns` that fit the sample, if there are several."""
    side_columns: dict[int, str]
    """The fields that may state the side to move, with their names."""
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
            cause = f"these {len(row)} fields hold a board in several ways"
            return UnreadableError(cause, f"say which fields hold it, as in {self.advice}")
        if not (board := _board(row, self.columns, marks)):
            found = whole_board(text, marks) or misfit(_joined(row, self.columns), marks)
            return found if _joined(row, self.columns).strip() else no_board_error(text)
        if self.columns[1:] and (error := self._error(text, row, board.cells, marks)):
            return error
        stated = [(name, bare(row[n])) for n, name in self.side_columns.items() if n < len(row)]
        side = side_in_fields(stated, board.cells, marks) or side_in_words(text, marks)
        return board._replace(side=side) if side else board

    def _error(
        self, text: str, row: list[str], cells: Sequence[str], marks: Marks
    ) -> UnreadableError | None:
        """Why the cells in a row are no board of this table."""
        is_foreign = (self.empties or marks.known).isdisjoint(cells)
        if marks.players.isdisjoint(cells) and (is_foreign or re.match(_SUMMARY, text)):
            return no_board_error(text)
        if not any(cells):
            kind = _label_kind(row, self.columns)
            if not kind and kind not in self.label_kinds:
                return no_board_error(text)
            if not (kind and kind in self.label_kinds) and "" not in (marks.options.marks or ()):
                cause = "can't tell whether this row, with its cells blank, is an empty board"
                return MarksError(cause, "remove it, or make it one with --marks X,O,")
        if "" in cells and self.empties and "" not in self.empties:
            return UnreadableError("found a blank cell, in a table that has a mark for empty ones")
        # With a field too few or too many, a label may have slid into the board, or a cell out.
        is_short = len(row) < self.field_count and cells[-1] in self.next_values
        is_long = any(map(bare, row[self.field_count :]))
        if is_short or (is_long and _next_value(row, self.columns) in marks.known):
            return UnreadableError(f"found {len(row)} fields, expected {self.field_count}")
        return None


def choose_layout(titles: Sequence[str], texts: Sequence[str], marks: Marks) -> Layout | None:
    """The layout for a sample of lines below some titles, or `None` if the first is no row."""
    delimiter = delimiter_of(texts[0])
    above = delimiter_of(titles[-1]) if titles else None
    if above and len(fields(titles[-1], above)) == len(fields(texts[0], above)) > 1:
        delimiter = above  # The board's own field may be full of another.
    rows = [fields(text, delimiter) for text in texts if _is_split_by(delimiter, text)]
    headers = _headers(titles, rows[0], delimiter)
    if not (choices := _possible_columns(headers, rows, texts[0], marks)):
        return None
    columns = choices[0]
    played = [
        (row, board.cells)
        for row in rows
        if (board := _board(row, columns, marks))
        and len(set(board.cells)) > 1
        and marks.known.issuperset(board.cells)
    ]
    models = [row for row, _ in played] or rows
    counts = list(map(len, models))
    return Layout(
        delimiter=delimiter,
        columns=columns,
        advice=_advice(choices, rows, marks) if choices[1:] else "",
        side_columns={n: names[n] for names in headers for n in named(SIDE_NAME, names)},
        field_count=max(counts, key=counts.count),
        next_values=frozenset(filter(None, (_next_value(row, columns) for row in models))),
        empties=_empties([cells for _, cells in played], marks),
        label_kinds=frozenset(_label_kind(row, columns) for row in models),
    )


def _is_split_by(delimiter: str | None, text: str) -> bool:
    return delimiter in text if delimiter else delimiter_of(text) is None


def _headers(titles: Sequence[str], row: list[str], delimiter: str | None) -> Rows:
    """The titles that have a name for each field of a row, the nearest first."""
    headers = []
    for names in (names_in(text, delimiter) for text in reversed(titles)):
        if not delimiter and len(row) == len(names) + 1:
            names = ["", *names]  # A printed table has no name for its index.
        if not any(names[len(row) :]) and not any(map(bare, row[len(names) :])):
            headers.append(names[: len(row)])
    return headers


def _possible_columns(headers: Rows, rows: Rows, text: str, marks: Marks) -> list[Columns]:
    """The columns that the user gave, or else that a header names, or else that fit best."""
    first = rows[0]
    if given := tuple(marks.options.columns or ()):
        return [given] if _may_be_a_row(first, given, headers, marks) else []
    if len(first) == 1:
        return []
    by_name = [named_cells(names, marks) for names in headers]
    by_name += [tuple(named(BOARD, names)[:1]) for names in headers]
    by_name = [columns for columns in by_name if columns]
    if fitting := [each for each in by_name if any(_grade(row, each, marks) for row in rows)]:
        return fitting[:1]
    if len(first) < _MOST_FIELDS and (by_name or not whole_board(text, marks)):
        single: list[Columns] = [(n,) for n in range(len(first)) if _grade(first, (n,), marks)]
        if choices := single or _runs(first, headers, marks):
            return _best(choices, rows, marks)
    return [each for each in by_name[:1] if _may_be_a_row(first, each, headers, marks)]


def _may_be_a_row(row: list[str], columns: Columns, headers: Rows, marks: Marks) -> bool:
    """Whether some fields hold a board, good or bad, rather than a title or names."""
    if len(row) <= max(columns):
        return False
    text = _joined(row, columns)
    is_headed = any(all(names[n:][:1] != [""] for n in columns) for names in headers)
    return len(text) > 7 and (holds_marks(text, marks) or (is_headed and not is_a_name(text)))


def _runs(row: list[str], headers: Rows, marks: Marks) -> list[Columns]:
    """Each run of fields that is as long as a board, if any of them holds one."""
    cells = list(map(bare, row))
    unpadded = ",".join(cells).rstrip(",").split(",")  # A spreadsheet adds blank fields.
    count = len(cells) if "" in unpadded[1:] else len(unpadded)
    size = max((n for n in range(count + 1) if marks.options.width(n)), default=count + 1)
    runs = [tuple(range(start, start + size)) for start in range(count - size + 1)]
    # At most one mark may stand outside the board, as its label.
    marked = {index for index, cell in enumerate(cells) if cell and cell in marks.plain}
    runs = [run for run in runs if len(marked.difference(run)) < 2]
    labels = set(named(LABEL, headers[0]) if headers else ())
    runs = [run for run in runs if labels.isdisjoint(run)] or runs
    return runs if any(_grade(row, run, marks) for run in runs) else []


def _best(choices: list[Columns], rows: Rows, marks: Marks) -> list[Columns]:
    """Those that fit the most rows. One mistyped cell must not decide, so legal play counts too."""
    if not choices[1:]:
        return choices
    grades = {each: [_grade(row, each, marks) for row in rows] for each in choices}
    top = max(map(max, grades.values()))
    fits = {each: (found.count(top), found[0]) for each, found in grades.items() if top in found}
    best = [each for each in fits if fits[each] == max(fits.values())]
    reachable = {each: _count_reachable(rows, each, marks) for each in fits}
    return best + [each for each in fits if reachable[each] > max(map(reachable.__getitem__, best))]


def _grade(row: list[str], columns: Columns, marks: Marks) -> int:
    """How well some fields pass for a board: 3 as letters, 2 as numbers, 1 with `--marks`, or 0."""
    board = _board(row, columns, marks)
    if not board or not marks.known.issuperset(board.cells):
        return 0
    if columns[1:] and not any(board.cells):
        return 0
    if marks.plain.issuperset(board.cells):
        return 1 if "" in board.cells and marks.empty_spellings(board.cells) != {""} else 3
    try:
        marks.meanings_in(board.cells)
    except UnreadableError:
        return int(len(columns) > 1 and len(set(board.cells)) <= 3)
    return 2


def _board(row: list[str], columns: Columns, marks: Marks) -> Spelling | None:
    if len(row) <= max(columns):
        return None
    if width := marks.options.width(len(columns)):
        return Spelling([bare(row[index]) for index in columns], width)
    text = _joined(row, columns)
    return whole_board(text, marks) or whole_board(re.sub(r"[\[\]()]", "", text.strip()), marks)


def _joined(row: list[str], columns: Columns) -> str:
    return ",".join(row[index] for index in columns)


def _count_reachable(rows: Rows, columns: Columns, marks: Marks) -> int:
    return sum(map(marks.is_reachable, filter(None, (_board(r, columns, marks) for r in rows))))


def _advice(choices: list[Columns], rows: Rows, marks: Marks) -> str:
    faultless = [each for each in choices if _count_reachable(rows, each, marks) == len(rows)]
    spans = [sorted({each[0] + 1, each[-1] + 1}) for each in faultless or choices]
    return " or ".join(f"--columns {'-'.join(map(str, span))}" for span in spans)


def _empties(boards: list[Sequence[str]], marks: Marks) -> frozenset[str]:
    """The spellings of an empty cell. A blank is one unless most boards use another."""
    spellings = [empties for cells in boards if (empties := marks.empty_spellings(cells))]
    empties = frozenset(cell for each in spellings for cell in each)
    if boards and all(map(marks.players.isdisjoint, boards)):
        empties |= {"0", "0.0"}
    is_blank_usual = 2 * sum("" in each for each in spellings) >= len(spellings)
    return empties if is_blank_usual else empties - {""}


def _next_value(row: list[str], columns: Columns) -> str:
    return "".join(map(bare, row[max(columns) + 1 :][:1]))


def _label_kind(row: list[str], columns: Columns) -> str:
    """A sign for each field outside the board: `n` for a number, `t` for text, `-` for a blank."""
    labels = [bare(value) for index, value in enumerate(row) if index not in columns]
    signs = ("t" if re.search(r"[^\W\d]", label) else "n" if label else "-" for label in labels)
    return "".join(signs).rstrip("-")
