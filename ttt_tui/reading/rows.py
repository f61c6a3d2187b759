"""What each record could be, judged by itself: a row of a grid, a divider, or whole boards."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from ttt_tui.game import SIDES
from ttt_tui.reading.cells import NoBoardError, Splits, holds_marks, splits_into_marks, whole_board
from ttt_tui.reading.marks import Found, Marks, StatedSide
from ttt_tui.reading.records import COMMENT, Record
from ttt_tui.reading.sides import side_in_words
from ttt_tui.reading.values import as_a_row, boards_in, unwrapped

_LONGEST_ROW = 200
_DRAWING = " \t-_=~+*|,;:\"'"
_KEY = r"""(?P<frame> [|(\[]++[ ]{0,2} )?
    (?P<label> \d\d?+ (?P<between>\W{1,5}?) [ ]?\d\d?+ ((?P=between) [ ]?\d\d?+){1,4} )
    (?(frame) [ ]{0,2}[|)\]]++ )"""
_LABELS = (
    r"[ |\t]*+(?P<label>[0-6a-f])(?:[.:)]? |[:,;\t]|(?=\|))(?P<row>.{3,76})",
    rf"(?x) \s*+ {_KEY} (?P<row>[\s|].++)",
    rf"(?x) (?P<row>.+?[\s|]) {_KEY} \s*",
)
"""What may stand beside a row: its own number, or a key with those of its cells, on either side."""
_LETTERS = r"\W*+a\W+b\W+c(\W+[d-f]){0,3}\W*"
HEADING = rf"{_LETTERS}|\W*+(0\W+1\W+2|1\W+2\W+3)(\W+[3-6]){{0,3}}\W*"
"""A line that names or counts the columns."""

Labelled = Mapping[str, tuple[list[int], "Row"]]
"""For each of `_LABELS` that fits, the numbers beside a row, and the row without them."""


class Row(NamedTuple):
    """A line of text, and how it could be a part of a grid."""

    line: int
    text: str
    splits: Splits
    """The ways in which it is a row of 3 to 6 marks. It may have none."""
    is_drawing: bool = False
    """It is made only of signs that draw a grid, so it is a divider or else an empty row."""
    labelled: Labelled = MappingProxyType({})

    @property
    def may_be_a_row(self) -> bool:
        return bool(self.splits or self.labelled)

    @property
    def is_blank(self) -> bool:
        """Whether it is a row with nothing in its cells."""
        return self.is_drawing and not all(map(any, self.splits.values()))

    @property
    def may_be_in_a_grid(self) -> bool:
        return self.is_drawing or self.may_be_a_row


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
    if len(text) > _LONGEST_ROW or "/" in text:
        return Row(line, text, {}, is_drawing=not text.strip(_DRAWING))
    return Row(line, text, *_examine(text, marks))


@lru_cache(maxsize=1024)  # A source has few different rows, however many boards it has.
def _examine(text: str, marks: Marks) -> tuple[Splits, bool, Labelled]:
    """What a `Row` holds after its line and its text."""
    labelled = {}
    for pattern in _LABELS:
        if (found := re.fullmatch(pattern, text)) and (splits := _row_splits(found["row"], marks)):
            label = re.findall(r"\d+", found["label"]) or ["abcdef".index(found["label"]) + 1]
            if len(set(label)) == len(label) in (1, *map(len, splits.values())):
                labelled[pattern] = list(map(int, label)), Row(0, found["row"], splits)
    is_drawing = not text.strip(_DRAWING) or re.fullmatch(_LETTERS, text)
    return _row_splits(text, marks), bool(is_drawing), labelled


def _row_splits(text: str, marks: Marks) -> Splits:
    """The ways to split a text into one row. It may be indented, or end with a spare delimiter."""
    if text.count(",") > SIDES[-1]:  # A table is read sooner if its lines are not split here too.
        return {}
    ways = dict(splits_into_marks(text, marks))
    for way in [way for way in ways if len(way) == 1]:
        cells = ways[way]
        ways[f"last {way} spare"] = () if cells[-1] else cells[:-1]
        ways[f"first {way} spare"] = () if cells[0] else cells[1:]
    # Tabs only indent a row that has a mark for its empty cells. Eight of them may part a board.
    if text.startswith("\t") and text.count("\t") < 8:
        ways = {way: cells for way, cells in ways.items() if not marks.has_a_stray_blank(cells)}
        ways["indented"] = splits_into_marks(text.strip(), marks).get("\t", ())
    return {way: cells for way, cells in ways.items() if len(cells) in SIDES}


def _is_a_comment(text: str, marks: Marks) -> bool:
    """In a row such as `# X O`, the sign is a mark and begins no comment."""
    if not COMMENT.match(text) or text.strip()[0] in marks.known:
        return False
    dotted = re.sub("[#%]", ".", text)
    return marks.players.isdisjoint(text) or not (
        _row_splits(dotted, marks) or whole_board(dotted, marks)
    )


def _in_brackets(record: Record, marks: Marks) -> Iterator[Item]:
    """The rows or boards in a record's values. Pairs, and brackets among marks, stay text."""
    line, text, values, outside, _ = record
    values = list(map(unwrapped, values))
    rows = [as_a_row(value, marks) for value in values]
    # Pairs such as (0, 0), (0, 1) are moves, or the names of cells.
    are_pairs = len(rows) > 1 and all(0 < len(cells) <= 2 for cells in rows)
    if are_pairs or (outside and _are_marks(outside, any(rows), marks)):
        yield _read_row(line, text, marks)
        return
    if side := side_in_words(outside + text.partition("#")[2], marks):
        yield side
    for value, cells in zip(values, rows, strict=True):
        if cells:
            is_good = len(cells) in SIDES and marks.known.issuperset(cells)
            yield Row(line, ",".join(cells), {"list": cells} if is_good else {})
            continue
        for board in boards_in(value, marks):
            is_a_title = isinstance(board, NoBoardError) and len(values) == 1 and "{" not in text
            yield Row(line, text, {}) if is_a_title else (line, board)


def _are_marks(outside: str, is_beside_a_row: bool, marks: Marks) -> bool:
    """Whether the words outside some brackets may be cells, rather than a name or one label."""
    words = re.sub(r"^[^=]*+=|^\w\w?\s*:", "", outside).strip()
    is_a_label = (words in marks.known or words.isdigit()) and not is_beside_a_row
    return not is_a_label and holds_marks(words, marks)
