"""What each record could be, judged by itself: a row of a grid, a divider, or whole boards."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ttt_tui.game.rules import SIDES
from ttt_tui.reading.brackets import Value
from ttt_tui.reading.cells import NoBoardError, Splits, holds_marks, splits_into_marks, whole_board
from ttt_tui.reading.marks import Found, Marks, StatedSide
from ttt_tui.reading.records import COMMENT, Record
from ttt_tui.reading.sides import side_in_words
from ttt_tui.reading.values import as_a_row, boards_in

_LONGEST_ROW = 200
_DRAWING = " \t-_=+*|,;:\"'"
_LABEL = r"[ |]*+([0-6a-f])(?:[.:)]? |[:,;\t]|(?=\|))(.{3,76})"
_HEADING = r"\W*+(a\W+b\W+c(\W+[d-f]){0,3}|(0\W+1\W+2|1\W+2\W+3)(\W+[3-6]){0,3})\W*"


class Row(NamedTuple):
    """A line of text, and how it could be a part of a grid."""

    line: int
    text: str
    splits: Splits
    """The ways in which it is a row of 3 to 6 marks. It may have none."""
    is_drawing: bool = False
    """It is made only of signs that draw a grid, so it is a divider or else an empty row."""
    is_a_heading: bool = False
    """It counts the columns, as in `1 2 3`."""
    label: int | None = None
    """The number that it may begin with. The letter `a` counts as 1."""
    unlabelled: "Row | None" = None
    """The rest of the row, after that number."""

    @property
    def may_be_in_a_grid(self) -> bool:
        return self.is_drawing or bool(self.splits)


Item = Row | Found | StatedSide
"""A line of text, a board from a value, or the side to move that a comment states."""


def read_items(records: Iterable[Record], marks: Marks) -> Iterator[Item]:
    """The records without their comments, and with the boards taken out of their brackets."""
    for record in records:
        if record.error:
            yield record.line, record.error
        elif record.values or record.outside:
            yield from _in_brackets(record, marks)
        elif not _is_a_comment(record.text, marks):
            yield _read_row(record.line, record.text, marks)
        elif side := side_in_words(record.text, marks):
            yield side


def _read_row(line: int, text: str, marks: Marks) -> Row:
    if len(text) > _LONGEST_ROW or ("/" in text and not marks.options.marks):
        return Row(line, text, {}, is_drawing=not text.strip(_DRAWING))
    return Row(line, *_examine(text, marks)[1:])


@lru_cache(maxsize=1024)  # A source has few different rows, however many boards it has.
def _examine(text: str, marks: Marks) -> Row:
    """The row for a text, without its line number."""
    row = Row(0, text, _row_splits(text, marks))
    if not text.strip(_DRAWING):
        return row._replace(is_drawing=True)
    if re.fullmatch(_HEADING, text):
        if "a" in text:
            return Row(0, text, {}, is_drawing=True, is_a_heading=True)
        row = row._replace(is_a_heading=True)
    if (label := re.fullmatch(_LABEL, text)) and (splits := _row_splits(label[2], marks)):
        number = int(label[1]) if label[1].isdigit() else "abcdef".index(label[1]) + 1
        return row._replace(label=number, unlabelled=Row(0, label[2], splits))
    return row


def _row_splits(text: str, marks: Marks) -> Splits:
    """The ways to split a text into one row. It may have a spare delimiter at either end."""
    ways = dict(splits_into_marks(text, marks))
    for cells in [cells for name, cells in ways.items() if len(name) == 1]:
        if not cells[-1]:
            ways["last spare"] = cells[:-1]
        if not cells[0]:
            ways["first spare"] = cells[1:]
    return {name: cells for name, cells in ways.items() if len(cells) in SIDES}


def _is_a_comment(text: str, marks: Marks) -> bool:
    """In a row such as `# X O`, the sign is a mark and begins no comment."""
    if not COMMENT.match(text) or text.strip()[0] in marks.known:
        return False
    as_cells = re.sub("[#%]", ".", text)
    return marks.players.isdisjoint(text) or not (
        _row_splits(as_cells, marks) or whole_board(as_cells, marks)
    )


def _in_brackets(record: Record, marks: Marks) -> Iterator[Item]:
    """The rows or boards in a record's values. Pairs, and brackets among marks, stay text."""
    line, text, values, outside, _ = record
    rows = [as_a_row(value, marks) for value in values]
    if _are_pairs(values) or (outside and _are_marks(outside, any(rows), marks)):
        yield _read_row(line, text, marks)
        return
    words = outside + text.partition("#")[2]
    if words and (side := side_in_words(words, marks)):
        yield side
    for value, cells in zip(values, rows, strict=True):
        if cells:
            is_good = len(cells) in SIDES and marks.known.issuperset(cells)
            yield Row(line, ",".join(cells), {"list": cells} if is_good else {})
            continue
        for board in boards_in(value, marks):
            may_be_a_title = isinstance(board, NoBoardError) and len(values) == 1
            yield Row(line, text, {}) if may_be_a_title else (line, board)


def _are_pairs(values: Sequence[Value]) -> bool:
    """Whether some values are moves or the names of cells, as in `(0, 0), (0, 1)`."""
    return len(values) > 1 and all(
        isinstance(value, list)
        and len(value) <= 2
        and all(isinstance(item, str) and len(item) <= 2 for item in value)
        for value in values
    )


def _are_marks(outside: str, is_beside_a_row: bool, marks: Marks) -> bool:
    """Whether the words outside some brackets may be cells, rather than a name or one label."""
    words = re.sub(r"^[^=]*+=|^\w\w?\s*:", "", outside).strip()
    is_a_label = (words in marks.known or words.isdigit()) and not is_beside_a_row
    return not is_a_label and holds_marks(words, marks)
