"""The second stage: records to cells.

A board has one of four forms: a value in brackets, a table's row, a line of its own, or a grid.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import takewhile

from ttt_tui.game.errors import UnreadableError
from ttt_tui.game.rules import SIDES
from ttt_tui.reading.cells import NoBoardError, holds_marks, misfit, no_board_error, whole_board
from ttt_tui.reading.grids import Row, misfit_grid, read_row, take_grid
from ttt_tui.reading.headers import is_a_header
from ttt_tui.reading.lookahead import Idle, Lookahead
from ttt_tui.reading.marks import Found, Marks, MarksError, Side, Spelling
from ttt_tui.reading.records import COMMENT, Record
from ttt_tui.reading.sides import side_in_a_title, side_in_words
from ttt_tui.reading.tables import Layout, choose_layout
from ttt_tui.reading.values import as_a_row, boards_in

NAME_OF_A_VALUE = re.compile(
    r"""(?=.*[\[({])\s*+([^,;\t'"=]*+=\s*+(new \w++[\[\]]++)?|([^\[({,;\t:]*+:)++\s*+)?"""
    r"""(?=([a-z_][\w.]*+\()*+[\[({])(?![^='"#]*+(?<!dtype)(?<!device)=)"""
)
"""What stands before the brackets of a value, such as `board = ` or `Game 1: `, or nothing."""

_COUNT = re.compile(r"\s*+(\d{1,7}|\d{1,7} ++([3-9]|\d{2,7}))\s*")
_END = re.compile(r'[\s,;"]*+end[\s,;"]*')
_NO_BOARD = "found no board; write one as X../.O./... or as rows such as X O X"

_Item = Row | Found | Side
"""A line of text, a board from a value, or the side to move that a comment states."""


class BoardFinder:
    """Sends each record to the reader for its form."""

    def __init__(self, records: Iterable[Record], marks: Marks, idle: Idle) -> None:
        self._marks = marks
        self._items = Lookahead((item for each in records for item in _items(each, marks)), idle)
        self._has_begun = False
        self._titles: deque[Row] = deque(maxlen=4)
        """The last lines that held no board. They may be a table's header."""
        self._side: Side | None = None
        self._layout: Layout | None = None
        self._neighbour: Spelling | None = None
        """The last board that stood alone on a line and had an empty cell."""
        self._lone_mark: int | None = None
        """The line of a lone mark since the last gap. It may or may not have been a row."""

    def boards(self) -> Iterator[Found]:
        """Each board or error, in order. Raises `UnreadableError` if there are only titles."""
        first_title = None
        for item in self._items:
            if isinstance(item, Side):
                self._side = item
                continue
            for line, found in self._read(item) if isinstance(item, Row) else [item]:
                if isinstance(found, NoBoardError) and self._passes_over(item):
                    first_title = first_title or found.at(f"line {line}")
                else:
                    self._has_begun = True
                    yield line, self._with_the_side(found)
        if not self._has_begun:
            # With no row below it, `1 2 3 4 5 6 7 8 9` is an empty board and not a header.
            if not (self._titles and (board := whole_board(self._titles[-1].text, self._marks))):
                raise first_title or UnreadableError(_NO_BOARD)
            yield self._titles[-1].line, board
        elif self._side and self._side.is_sure:
            self._marks.options.note("a side to move counts only if it stands before its board")

    def _passes_over(self, item: _Item) -> bool:
        """Titles stand before the first board. If one states its side, later ones may do so too."""
        if self._has_begun and not self._side:
            return False
        side = side_in_a_title(item.text, self._marks) if isinstance(item, Row) else None
        if self._has_begun and not (side and side.is_sure):
            return False
        if isinstance(item, Row):
            self._titles.append(item)
        self._side = side or self._side
        return True

    def _with_the_side(self, found: Spelling | UnreadableError) -> Spelling | UnreadableError:
        """A title's side is sure for the next board, and unsure for those after it."""
        if not (side := self._side):
            return found
        self._side = side._replace(is_sure=False)
        return found._replace(side=found.side or side) if isinstance(found, Spelling) else found

    def _read(self, row: Row) -> Iterator[Found]:
        marks = self._marks
        if not row.text:
            self._lone_mark = None
        elif _END.fullmatch(row.text):
            if self._items.peek(_is_filled):
                yield row.line, NoBoardError("found 'end' with more after it, expected a board")
        elif not self._has_begun and not row.splits and _is_a_title(row.text, marks):
            yield row.line, no_board_error(row.text)
        elif not self._layout and self._begins_a_table(row):
            self._choose_layout(row)
        elif found := self._in_the_table(row):
            yield row.line, found
        elif board := self._on_one_line(row):
            self._neighbour = board if marks.empty_spellings(board.cells) else self._neighbour
            yield row.line, board
        elif self._is_in_a_grid(row):
            yield from self._grid(row)
        else:
            yield row.line, misfit(row.text, marks)

    def _begins_a_table(self, row: Row) -> bool:
        has_fields = not row.splits and re.search(r"[\s,;|]", row.text)
        return bool((has_fields or self._marks.options.columns) and self._layout_for([row]))

    def _layout_for(self, items: Iterable[_Item]) -> Layout | None:
        texts = [item.text for item in items if isinstance(item, Row)]
        return choose_layout([title.text for title in self._titles], texts, self._marks)

    def _choose_layout(self, first: Row) -> None:
        """Decide a table's layout, and put its first rows back to be read by it."""

        def is_enough(items: list[_Item]) -> bool:
            layout = self._layout_for(items)
            return not (layout and layout.advice)

        def is_an_empty_board(title: Row) -> bool:
            board = self._in_the_table(title)
            return isinstance(board, Spelling) and not any(board.cells)

        self._layout = self._layout_for(self._items.sample(first, is_enough))
        missed = [] if self._has_begun else [*takewhile(is_an_empty_board, reversed(self._titles))]
        self._items.put_back([*reversed(missed), first])

    def _in_the_table(self, row: Row) -> Spelling | UnreadableError | None:
        """A line that could be a part of a grid is a table's row only if it has a board."""
        found = self._layout.read(row.text, self._marks) if self._layout else None
        is_in_a_grid = row.splits or (row.is_faint and not isinstance(found, MarksError))
        return None if is_in_a_grid and not isinstance(found, Spelling) else found

    def _on_one_line(self, row: Row) -> Spelling | None:
        """A line that could be a part of a grid is a board only after a board like it."""
        if not (row.splits or row.is_faint):
            return whole_board(row.text, self._marks)
        board = whole_board(row.text, self._marks) if self._neighbour else None
        return board if board and self._is_like(board, self._neighbour) else None

    def _is_like(self, board: Spelling, other: Spelling | None) -> bool:
        """Whether two boards have the same size, and the same spelling of their empty cells."""
        if other is None or len(board.cells) != len(other.cells):
            return False
        return self._marks.empty_spellings(board.cells) == self._marks.empty_spellings(other.cells)

    def _is_in_a_grid(self, row: Row) -> bool:
        """Whether a line is a row, a divider, or a bad row, whose board ends where it would."""
        if row.splits or row.is_faint:
            return not (self._layout and self._in_the_table(row))
        if whole_board(row.text, self._marks) or self._begins_a_table(row):
            return False
        words = re.findall(r"[^\s,;|]+", row.text)
        cells = sum(len(word) for word in words if self._marks.known.issuperset(word))
        is_like_a_row = len("".join(words)) < 8 or (cells in SIDES and "/" not in row.text)
        return bool(row.labelled) or (
            is_like_a_row and not self._neighbour and holds_marks(row.text, self._marks)
        )

    def _rows_from(self, first: Row) -> Iterator[Row]:
        yield first
        for item in self._items:
            if not (isinstance(item, Row) and self._is_in_a_grid(item)):
                self._items.put_back([item])
                return
            yield item

    def _grid(self, first: Row) -> Iterator[Found]:
        lines, board, beyond = take_grid(self._rows_from(first), self._marks)
        self._items.put_back(beyond)
        count = r"\d\d?" if self._has_begun else r"(?!123|789)[1-9]\d*"
        if re.fullmatch(count, first.text.strip()) and not any(map(_has_digits, lines[1:])):
            self._items.put_back(lines[1:])  # The number counts the boards, and is no row.
            yield first.line, no_board_error(first.text)
        elif board and self._lone_mark:
            place = f"after the lone mark on line {self._lone_mark}"
            advice = "mend that line, or leave a gap between boards"
            yield board[0], UnreadableError(f"can't tell where this board begins, {place}", advice)
        elif board:
            self._neighbour = None
            yield board
        elif boards := self._line_by_line(lines):
            yield from boards
        elif found := misfit_grid(lines, self._marks):
            lone = (row.line for row in lines if len(row.text.strip()) == 1 and not row.is_faint)
            self._lone_mark = self._lone_mark or next(lone, None)
            yield found
        if not all(row.text for row in lines):
            self._lone_mark = None

    def _line_by_line(self, lines: list[Row]) -> list[Found]:
        """The boards on lines that made no grid, if each is a board or a divider.

        A line such as `---------` is an empty board beside boards that spell empty cells so, or
        where there is nothing else. Anywhere else it is a divider.
        """
        boards = [(row, board) for row in lines if (board := whole_board(row.text, self._marks))]
        models = [board for row, board in boards if not row.is_faint]
        if len(models) < sum(not row.is_faint for row in lines):
            return []
        before = [self._neighbour] if self._neighbour else []
        self._neighbour = models[-1] if models else self._neighbour
        if len(models) < len(boards):
            after = self._items.peek(_is_filled)
            if isinstance(after, Row) and (board := whole_board(after.text, self._marks)):
                models.append(board)
            elif not (after or models or self._has_begun):
                models = [board for _, board in boards]
        return [
            (row.line, board)
            for row, board in boards
            if not row.is_faint or any(self._is_like(board, model) for model in before + models)
        ]


def _is_a_title(text: str, marks: Marks) -> bool:
    """Whether a line is a count or a header, although it may hold marks."""
    return bool(_COUNT.fullmatch(text)) or is_a_header(text, marks)


def _has_digits(row: Row) -> bool:
    return bool(re.search(r"\d", row.text))


def _is_filled(item: _Item) -> bool:
    return not isinstance(item, Row) or bool(item.text.strip())


def _items(record: Record, marks: Marks) -> Iterator[_Item]:
    line, text, values, outside, error = record
    if error:
        yield line, error
    elif values or outside:
        yield from _in_brackets(record, marks)
    elif not _is_a_comment(text, marks):
        yield read_row(line, text, marks)
    elif side := side_in_words(text, marks):
        yield side


def _is_a_comment(text: str, marks: Marks) -> bool:
    """In a row such as `# X O`, the sign is a mark and begins no comment."""
    if not COMMENT.match(text) or text.strip()[0] in marks.known:
        return False
    as_cells = re.sub("[#%]", ".", text)
    return marks.players.isdisjoint(text) or not (
        read_row(0, as_cells, marks).splits or whole_board(as_cells, marks)
    )


def _in_brackets(record: Record, marks: Marks) -> Iterator[_Item]:
    """A value's rows or boards. Pairs, and brackets among other marks, are left as text."""
    line, text, values, outside, _ = record
    rows = [as_a_row(value, marks) for value in values]
    words = re.sub(r"^[^=]*+=|^\w\w?\s*:", "", outside).strip()
    is_a_label = (words in marks.known or words.isdigit()) and not any(rows)
    are_pairs = len(rows) > 1 and all(len(row or ()) == 2 for row in rows)
    if are_pairs or (words and not is_a_label and holds_marks(words, marks)):
        yield read_row(line, text, marks)
        return
    if side := side_in_words(f"{outside} {text.partition('#')[2]}", marks):
        yield side
    for value, cells in zip(values, rows, strict=True):
        if cells:
            is_good = len(cells) in SIDES and marks.known.issuperset(cells)
            yield Row(line, ",".join(cells), {"list": cells} if is_good else {})
            continue
        for board in boards_in(value, marks):
            is_a_title = isinstance(board, NoBoardError) and len(values) == 1
            yield Row(line, text, {}) if is_a_title else (line, board)
