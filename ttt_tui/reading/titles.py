"""What stands before the first board: titles, a count, a header, and the side to move."""

from collections import deque

from ttt_tui.game import UnreadableError
from ttt_tui.reading.cells import NoBoardError, no_board_error
from ttt_tui.reading.lookahead import SAMPLE_SIZE
from ttt_tui.reading.marks import Attempt, Marks, Spelling, StatedSide
from ttt_tui.reading.rows import Row
from ttt_tui.reading.sides import side_in_a_title

_MISPLACED = "found a side to move after a board; state it before each board instead"


class Titles:
    """Passes over the lines before the first board, and keeps what they say."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self.rows: deque[Row] = deque(maxlen=SAMPLE_SIZE)
        """The last lines that were passed over. A table may show that some were its rows."""
        self.are_over = False
        """Whether the first board has come."""
        self.side: StatedSide | None = None

    def pass_over(self, row: Row, error: NoBoardError) -> UnreadableError | None:
        """Take a line that holds no board for a title, or else return the error to report.

        After the first board a title can only state a side, and only if an earlier one did so.
        """
        side = side_in_a_title(row.text, self._marks)
        if self.are_over and not (side and side.is_sure):
            return error
        if self.are_over and side and not self.side:
            self.side = side._replace(is_sure=False)
            return UnreadableError(_MISPLACED)
        self.rows.append(row)
        self.side = side or self.side
        return None

    def apply(self, board: Attempt) -> Attempt:
        """The next board, with a title's side. That side is unsure for the boards after it."""
        self.are_over = True
        if not (side := self.side):
            return board
        self.side = side._replace(is_sure=False)
        return board._replace(side=board.side or side) if isinstance(board, Spelling) else board

    def close(self) -> None:
        """End the source. Raises `UnreadableError` if it had only titles."""
        if self.rows and not self.are_over:
            raise no_board_error(self.rows[0].text).at(f"line {self.rows[0].line}")
        if not self.are_over:
            raise UnreadableError(
                "found no board; write one as X../.O./... or as rows such as X O X"
            )
        if self.side and self.side.is_sure:
            self._marks.options.note(_MISPLACED)
