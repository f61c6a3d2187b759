"""The second stage: records to cells.

Each line is tried as a title, as a table's row, as a whole board, and as a part of a grid, in that
order. A line such as `X O X    ` or `---------` could be a board or a part of a grid. It is a board
only beside a board that is spelt like it, or where it makes no grid.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile

from ttt_tui.game import SIDES, UnreadableError
from ttt_tui.reading.cells import NoBoardError, holds_marks, misfit, no_board_error, whole_board
from ttt_tui.reading.grids import GridLines, misfit_grid, take_grid
from ttt_tui.reading.headers import is_a_header
from ttt_tui.reading.lookahead import Idle, Lookahead
from ttt_tui.reading.marks import Attempt, Found, Marks, Spelling, StatedSide
from ttt_tui.reading.records import END, Record
from ttt_tui.reading.rows import Item, Row, read_items
from ttt_tui.reading.tables import Table, choose_table
from ttt_tui.reading.titles import Titles

_NO_BEGINNING = (
    "can't tell where this board begins, after a blank row or a lone mark; "
    "leave an empty line between boards"
)
_COUNT = r"\s*+(?!(123|789|0\d++)\b)\d{1,7}( ++([3-9]|\d{2,7}))?\s*"
"""The number of boards, perhaps followed by their size."""

_Style = tuple[int, set[str]] | None
"""How many cells the board on a line has, and how it spells the empty ones."""


class BoardFinder:
    """Sends each record to the reader for its form."""

    def __init__(self, records: Iterable[Record], marks: Marks, idle: Idle) -> None:
        self._marks = marks
        self._items = Lookahead(read_items(records, marks), idle)
        self._titles = Titles(marks)
        self._header: str | None = None
        self._table: Table | None = None
        self._style: _Style = None
        """The style of the last line that was a whole board with an empty cell."""
        self._is_in_doubt = False
        """Whether a line since the last gap or title may or may not have been a row."""

    def boards(self) -> Iterator[Found]:
        """Each board or error, in order. Raises `UnreadableError` if there are only titles."""
        for item in self._items:
            if isinstance(item, StatedSide):
                self._titles.side = item
            elif found := self._read(item) if isinstance(item, Row) else item:
                line, board = found
                if isinstance(board, NoBoardError) and isinstance(item, Row):
                    self._is_in_doubt = False
                    if error := self._titles.pass_over(item, board):
                        yield line, error
                else:
                    yield line, self._titles.apply(board)
        self._titles.close()

    def _read(self, row: Row) -> Found | None:
        """The board or the error that begins on a line."""
        if not row.text:
            self._is_in_doubt = False
            return None
        if END.fullmatch(row.text):
            error = NoBoardError("found 'end' with more after it, expected a board")
            return (row.line, error) if self._next_text() else None
        if self._is_a_count(row) or self._is_a_header(row):
            return row.line, no_board_error(row.text)
        if not self._table and self._table_for([row]):
            self._begin_table(row)
            return None
        if found := self._in_the_table(row) or self._on_one_line(row):
            return row.line, found
        return (
            self._grid(row)
            if self._is_in_a_grid(row)
            else (row.line, misfit(row.text, self._marks))
        )

    def _next_text(self) -> str:
        """The next line that is not blank. A board in brackets counts as `[]`."""
        item = self._items.peek(lambda item: not isinstance(item, Row) or item.text.strip())
        return item.text if isinstance(item, Row) else "[]" if item else ""

    def _is_a_count(self, row: Row) -> bool:
        """A number that could be a row, as `100` could, is one above a line with digits."""
        are_over = self._titles.are_over
        if not re.fullmatch(r"\s*\d\d?\s*" if are_over else _COUNT, row.text):
            return False
        return not ((row.splits or are_over) and re.search(r"\d", self._next_text()))

    def _is_a_header(self, row: Row) -> bool:
        if self._titles.are_over or row.splits or not is_a_header(row.text, self._marks):
            return row.text == self._header
        # `1 2 … 9` is an empty board if it is alone, or if the next board shows such numbers.
        if board := whole_board(row.text, self._marks):
            after = self._next_text()
            other = whole_board(after, self._marks)
            shows_numbers = other and sum(map(str.__eq__, board.cells, other.cells)) > 3
            if shows_numbers or not after or END.fullmatch(after):
                return False
        self._header = row.text
        return True

    def _table_for(self, items: Iterable[Item]) -> Table | None:
        rows = [item for item in items if isinstance(item, Row) and item.text != self._header]
        has_fields = rows and not rows[0].may_be_a_row and re.search(r"[\s,;|]", rows[0].text)
        if not (has_fields or (rows and self._marks.options.columns)):
            return None
        titles = [row.text for row in self._titles.rows]
        return choose_table(titles, [row.text for row in rows], self._marks)

    def _begin_table(self, first: Row) -> None:
        """Decide a table's layout, and put its first rows back to be read by it."""

        def is_enough(items: list[Item]) -> bool:
            table = self._table_for(items)
            return not (table and table.advice)

        self._table = self._table_for(self._items.sample(first, is_enough))
        self._items.put_back([first])
        # A row with its cells blank, or nearly so, has passed for a title.
        while self._titles.rows and not self._titles.are_over:
            board = self._in_the_table(self._titles.rows[-1])
            if not isinstance(board, Spelling) or not self._marks.plain.issuperset(board.cells):
                break
            self._items.put_back([self._titles.rows.pop()])

    def _in_the_table(self, row: Row) -> Attempt | None:
        """A line that could be a part of a grid is a table's row only if it may have a board."""
        found = self._table.read(row.text) if self._table else None
        is_no_board = isinstance(found, UnreadableError) and (row.splits or not found.advice)
        return None if row.may_be_in_a_grid and is_no_board else found

    def _on_one_line(self, row: Row) -> Spelling | None:
        """The board that is all of a line."""
        style = self._style_of(row.text)
        if not style or (row.may_be_in_a_grid and style != self._style):
            return None
        self._style = style if style[1] else self._style
        return whole_board(row.text, self._marks)

    def _style_of(self, text: str) -> _Style:
        board = whole_board(text, self._marks)
        return board and (len(board.cells), self._marks.empty_spellings(board.cells))

    def _is_in_a_grid(self, row: Row) -> bool:
        """Whether a line is a row, a divider, or a bad row, whose board ends where it would."""
        if row.may_be_in_a_grid:
            return not self._in_the_table(row)
        if self._style or self._style_of(row.text) or self._table_for([row]):
            return False
        words = re.findall(r"[^\s,;|]+", row.text)
        cells = sum(len(word) for word in words if self._marks.known.issuperset(word))
        is_like_a_row = len("".join(words)) < 8 or (cells in SIDES and "/" not in row.text)
        return is_like_a_row and holds_marks(row.text, self._marks)

    def _grid(self, first: Row) -> Found | None:
        """The grid that begins on a line, or what its lines are instead."""
        lines, board = take_grid(first, self._items, self._is_in_a_grid, self._marks)
        if board:
            self._style = None
            if not lines[-1].text:
                self._items.put_back(lines[-1:])
            # A blank row above a board passes for a gap only if no further row follows at once.
            is_passed_over = first.is_blank and any(board.cells[: board.width])
            if is_passed_over and isinstance(after := self._items.peek(bool), Row):
                self._is_in_doubt |= after.may_be_a_row and not after.is_drawing
            line = next(row.line for row in lines if row.may_be_a_row)
            return line, UnreadableError(_NO_BEGINNING) if self._is_in_doubt else board
        rest = list(dropwhile(lambda row: row.is_drawing and not self._style_of(row.text), lines))
        if rest and self._are_whole_boards(rest):
            self._style = self._style_of(rest[0].text)
            self._items.put_back(rest)
            return None
        self._is_in_doubt |= any(row.is_blank or len(row.text.strip(" \t-|")) == 1 for row in lines)
        self._is_in_doubt &= all(row.text for row in lines)
        return misfit_grid(lines, self._marks)

    def _are_whole_boards(self, lines: GridLines) -> bool:
        """Whether some lines are whole boards. A drawn one is alone, or like a board."""
        texts = [row.text for row in lines if not row.is_drawing] or [self._next_text()]
        styles = [self._style_of(text) for text in texts if text]
        is_alone = not (styles or self._titles.are_over)
        return is_alone or (all(styles) and self._style_of(lines[0].text) in [self._style, *styles])
