"""The second stage: records to cells.

Each line is tried as a title, as a table's row, as a whole board, and as a part of a grid, in that
order. A line such as `X O X    ` or `---------` could be a board or a part of a grid. It is a board
only beside a board that is spelt like it, or where it makes no grid.
"""

import re
from collections.abc import Iterable, Iterator

from ttt_tui.game.errors import UnreadableError
from ttt_tui.game.rules import SIDES
from ttt_tui.reading.cells import NoBoardError, holds_marks, misfit, no_board_error, whole_board
from ttt_tui.reading.grids import misfit_grid, take_grid
from ttt_tui.reading.headers import is_a_header
from ttt_tui.reading.lookahead import Idle, Lookahead
from ttt_tui.reading.marks import Found, Marks, MarksError, Spelling, StatedSide
from ttt_tui.reading.records import END, Record
from ttt_tui.reading.rows import Item, Row, read_items
from ttt_tui.reading.stated_rules import held_to_the_rules
from ttt_tui.reading.tables import TableLayout, choose_layout
from ttt_tui.reading.titles import COUNT, Titles

_BLANK_ROW = (
    "a row of empty fields is read as a gap; if it is a board's row, write '.' in its cells"
)


class BoardFinder:
    """Sends each record to the reader for its form."""

    def __init__(self, records: Iterable[Record], marks: Marks, idle: Idle) -> None:
        self._marks = marks
        self._items = Lookahead(read_items(records, marks), idle)
        self._titles = Titles(marks)
        self._header: str | None = None
        self._layout: TableLayout | None = None
        self._neighbour: Spelling | None = None
        """The last board that stood alone on a line and had an empty cell."""
        self._lone_mark: int | None = None
        """The line of a lone mark since the last gap. It may or may not have been a row."""

    def boards(self) -> Iterator[Found]:
        """Each board or error, in order. Raises `UnreadableError` if there are only titles."""
        for item in self._items:
            if isinstance(item, StatedSide):
                self._titles.side = item
            elif not isinstance(item, Row):
                yield item[0], self._titles.apply(item[1])
            else:
                for line, found in self._read(item):
                    if not isinstance(found, NoBoardError):
                        yield line, self._titles.apply(found)
                    elif error := self._titles.pass_over(item, found):
                        yield line, error
        self._titles.close()

    def _read(self, row: Row) -> list[Found]:
        """The boards or errors that begin on a line."""
        if not row.text:
            self._lone_mark = None
            return []
        if END.fullmatch(row.text):
            error = NoBoardError("found 'end' with more after it, expected a board")
            return [(row.line, error)] if self._items.peek(_is_filled) else []
        if self._is_a_title(row):
            return [(row.line, no_board_error(row.text))]
        if not self._layout and self._begins_a_table(row):
            self._choose_layout(row)
            return []
        if found := self._in_the_table(row) or self._on_one_line(row):
            return [(row.line, held_to_the_rules(found, row.text, self._marks.options))]
        if self._is_in_a_grid(row):
            return self._grid(row)
        return [(row.line, misfit(row.text, self._marks))]

    def _is_a_title(self, row: Row) -> bool:
        """Whether a line is a count or a header, although it may hold marks."""
        if self._titles.are_over or row.splits:
            return row.text == self._header
        if is_a_header(row.text, self._marks) and not self._is_a_numbered_board(row):
            self._header = row.text
            return True
        return bool(COUNT.fullmatch(row.text))

    def _is_a_numbered_board(self, row: Row) -> bool:
        """`1 2 … 9` is an empty board if it is alone, or if the next board shows such numbers."""
        if not (board := whole_board(row.text, self._marks)):
            return False
        after = self._items.peek(_is_filled)
        if not isinstance(after, Row) or END.fullmatch(after.text):
            return True
        if not (other := whole_board(after.text, self._marks)):
            return False
        return sum(a == b for a, b in zip(board.cells, other.cells, strict=False)) > 3

    def _begins_a_table(self, row: Row) -> bool:
        has_fields = not row.splits and re.search(r"[\s,;|]", row.text)
        return bool((has_fields or self._marks.options.columns) and self._layout_for([row]))

    def _layout_for(self, items: Iterable[Item]) -> TableLayout | None:
        titles = self._titles.last_texts()
        texts = [item.text for item in items if isinstance(item, Row) and item.text != self._header]
        return choose_layout(titles, texts, self._marks) if texts else None

    def _choose_layout(self, first: Row) -> None:
        """Decide a table's layout, and put its first rows back to be read by it."""

        def is_enough(items: list[Item]) -> bool:
            layout = self._layout_for(items)
            return not (layout and layout.advice)

        self._layout = self._layout_for(self._items.sample(first, is_enough))
        self._items.put_back([first])
        # A row with its cells blank, or nearly so, has passed for a title.
        while self._titles.rows and not self._titles.are_over:
            board = self._in_the_table(self._titles.rows[-1])
            if not isinstance(board, Spelling) or not self._marks.plain.issuperset(board.cells):
                break
            self._items.put_back([self._titles.rows.pop()])

    def _in_the_table(self, row: Row) -> Spelling | UnreadableError | None:
        """A line that could be a part of a grid is a table's row only if it has a board."""
        found = self._layout.read(row.text, self._marks) if self._layout else None
        if row.splits or (row.is_drawing and not isinstance(found, MarksError)):
            return found if isinstance(found, Spelling) else None
        return found

    def _on_one_line(self, row: Row) -> Spelling | None:
        """The board that is all of a line."""
        if row.may_be_in_a_grid and not self._neighbour:
            return None
        board = whole_board(row.text, self._marks)
        if not board or (row.may_be_in_a_grid and not self._is_like(board, self._neighbour)):
            return None
        if self._marks.empty_spellings(board.cells):
            self._neighbour = board
        return board

    def _is_like(self, board: Spelling, other: Spelling | None) -> bool:
        """Whether two boards have the same size, and the same spelling of their empty cells."""
        if other is None or len(board.cells) != len(other.cells):
            return False
        return self._marks.empty_spellings(board.cells) == self._marks.empty_spellings(other.cells)

    def _is_in_a_grid(self, row: Row) -> bool:
        """Whether a line is a row, a divider, or a bad row, whose board ends where it would."""
        if row.may_be_in_a_grid:
            return not (self._layout and self._in_the_table(row))
        if whole_board(row.text, self._marks) or self._begins_a_table(row):
            return False
        if row.unlabelled:
            return True
        words = re.findall(r"[^\s,;|]+", row.text)
        cells = sum(len(word) for word in words if self._marks.known.issuperset(word))
        is_like_a_row = len("".join(words)) < 8 or (cells in SIDES and "/" not in row.text)
        return is_like_a_row and not self._neighbour and holds_marks(row.text, self._marks)

    def _rows_from(self, first: Row) -> Iterator[Row]:
        yield first
        for item in self._items:
            if not (isinstance(item, Row) and self._is_in_a_grid(item)):
                self._items.put_back([item])
                return
            yield item

    def _grid(self, first: Row) -> list[Found]:
        """The grid that begins on a line, or what its lines are instead."""
        lines, board, beyond = take_grid(self._rows_from(first), self._marks)
        self._items.put_back(beyond)
        if self._begins_with_a_count(lines):
            self._items.put_back(lines[1:])
            return [(first.line, no_board_error(first.text))]
        found: list[Found] = []
        if board and self._lone_mark:
            place = f"after the lone mark on line {self._lone_mark}"
            advice = "mend that line, or leave a gap between boards"
            error = UnreadableError(f"can't tell where this board begins, {place}", advice)
            found = [(board[0], error)]
        elif board:
            self._neighbour = None
            if _lost_a_blank_row(first, board[1]):
                self._marks.options.note(_BLANK_ROW)
            return [board]
        elif not (found := self._line_by_line(lines)) and (bad := misfit_grid(lines, self._marks)):
            lone = (row.line for row in lines if len(row.text.strip()) == 1 and not row.is_drawing)
            self._lone_mark = self._lone_mark or next(lone, None)
            found = [bad]
        if not all(row.text for row in lines):
            self._lone_mark = None
        return found

    def _begins_with_a_count(self, lines: list[Row]) -> bool:
        """Whether the first line is a number such as `100`, above rows without digits."""
        number = lines[0].text.strip()
        if not number.isdigit():
            return False
        count = r"\d\d?" if self._titles.are_over else r"(?!123|789)[1-9]\d*"
        has_digits = any(re.search(r"\d", row.text) for row in lines[1:])
        return bool(re.fullmatch(count, number)) and not has_digits

    def _line_by_line(self, lines: list[Row]) -> list[Found]:
        """The boards on lines that made no grid, if each line is a board or a divider."""
        boards = [(row, board) for row in lines if (board := whole_board(row.text, self._marks))]
        models = [board for row, board in boards if not row.is_drawing]
        if len(models) < sum(not row.is_drawing for row in lines):
            return []
        before = [self._neighbour] if self._neighbour else []
        self._neighbour = models[-1] if models else self._neighbour
        if len(models) < len(boards):
            after = self._items.peek(_is_filled)
            if isinstance(after, Row) and (board := whole_board(after.text, self._marks)):
                models.append(board)
            elif not (after or models or self._titles.are_over):
                models = [board for _, board in boards]  # The source holds nothing else.
        return [
            (row.line, board)
            for row, board in boards
            if not row.is_drawing or any(self._is_like(board, model) for model in before + models)
        ]


def _lost_a_blank_row(first: Row, board: Spelling | UnreadableError) -> bool:
    """Whether a grid began with a row such as `,,`, but its board does not."""
    is_blank = any(name in first.splits and not any(first.splits[name]) for name in ",;\t")
    return is_blank and isinstance(board, Spelling) and any(board.cells[: board.width])


def _is_filled(item: Item) -> bool:
    return not isinstance(item, Row) or bool(item.text.strip())
