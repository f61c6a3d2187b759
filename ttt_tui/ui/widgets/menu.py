"""Textual's option list, for rows of spans."""

from collections.abc import Sequence

from textual.events import Click
from textual.widgets import OptionList

from ttt_tui.text.spans import Lines
from ttt_tui.ui.content import content
from ttt_tui.ui.keys import bind


class Menu(OptionList):
    """A click highlights a row, and a click on the highlighted row selects it."""

    BINDINGS = [
        bind("up", "cursor_up", about="Choose a row"),
        bind("down", "cursor_down", about="Choose a row"),
        bind("space", "select"),
    ]

    _rows: Sequence[Lines] = ()

    def show(self, rows: Sequence[Lines]) -> None:
        """Each row is a few lines. The highlight keeps its place."""
        if rows == self._rows:
            return
        highlighted = self.highlighted
        scrolled = self.scroll_y
        self._rows = rows
        self.set_options(map(content, rows))
        self.scroll_y = scrolled
        self.mark(highlighted)

    def mark(self, row: int | None) -> None:
        """Highlight a row, without the message that tells of a user's choice."""
        with self.prevent(OptionList.OptionHighlighted):
            self.highlighted = row

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A list that has not been laid out yet has no pages, and Textual would fail on them."""
        return bool(self.scrollable_content_region) or action not in ("page_up", "page_down")

    def on_click(self, event: Click) -> None:
        row = event.style.meta.get("option")
        if row is not None and row != self.highlighted:
            event.prevent_default()
            self.highlighted = row
