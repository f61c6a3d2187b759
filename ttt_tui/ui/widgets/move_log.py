"""The move log. What it shows of the main line can be pasted into `ttt-tui review`."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.reactive import var

from ttt_tui.text.spans import Tint, faint
from ttt_tui.ui.drawing.move_log import MoveLogText
from ttt_tui.ui.widgets.text import Text

_USUAL_WIDTH = 32


class MoveLog(VerticalScroll, can_focus=False):
    """A click on a move posts `Text.Clicked`, with the moves that lead there."""

    text: var[MoveLogText | None] = var(None)

    def compose(self) -> ComposeResult:
        yield Text()

    @property
    def rows_needed(self) -> int:
        """With as many moves in a row as fit."""
        return max(1, len(self.text.rows(_USUAL_WIDTH, height=0))) if self.text else 1

    def watch_text(self) -> None:
        if not self.text or not self.children:
            return
        width = self.size.width - 1  # The last column is the scrollbar's.
        rows = self.text.rows(width, self.size.height) or [[faint(" No moves yet.")]]
        if rows != (text := self.query_one(Text)).lines:
            text.lines = rows
            self._follow()

    def on_resize(self) -> None:
        self.watch_text()
        self._follow()

    def _follow(self) -> None:
        """Scroll the marked move to the middle."""
        rows = enumerate(self.query_one(Text).lines)
        marked = (y for y, row in rows if any(span.tint is Tint.MARKED for span in row))
        self.scroll_to(y=next(marked, 0) - self.size.height // 2, animate=False)
