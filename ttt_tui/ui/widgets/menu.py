"""A list with a cursor, which scrolls to keep the cursor in view."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.events import Click
from textual.message import Message

from ttt_tui.text.layout import window, wrap_paragraphs
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.palette import Tint
from ttt_tui.ui.widgets.canvas import Canvas, Row, Tinted


class Items(NamedTuple):
    lines: Sequence[Line]
    cursor: int
    below: Sequence[Line] = ()
    """Paragraphs for the space that the list leaves."""


class Menu(Canvas[Items]):
    class Clicked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def draw(self, state: Items, width: int, height: int) -> list[Row]:
        shown = window(len(state.lines), height, state.cursor)
        rows: list[Row] = []
        for index in shown:
            if index == state.cursor:
                rows.append(Tinted([Span("▸ ", Role.ACCENT), *state.lines[index]], Tint.CURSOR))
            else:
                has_more = index == shown[-1] < len(state.lines) - 1
                rows.append([Span("↓ " if has_more else "  ", Role.FAINT), *state.lines[index]])
        below = wrap_paragraphs(state.below, width)
        return [*rows, *below] if len(rows) + len(below) <= height else rows

    def on_click(self, event: Click) -> None:
        if self.state and (offset := event.get_content_offset(self)):
            shown = window(len(self.state.lines), self.size.height, self.state.cursor)
            if offset.y < len(shown):
                self.post_message(self.Clicked(shown[offset.y]))
