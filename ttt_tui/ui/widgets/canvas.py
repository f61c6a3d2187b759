"""The base of every widget: it draws a state as rows, and repaints only the rows that change.

Over a slow link, what a key costs is the bytes that it sends. And rows are made of spans, never of
markup, so no user's text can be taken for anything else.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual import getters
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from ttt_tui.text.spans import Line, Role
from ttt_tui.ui.palette import Tint, style_of
from ttt_tui.ui.styled_app import StyledApp

State = TypeVar("State")


class Tinted(NamedTuple):
    line: Line
    tint: Tint


Row = Line | Tinted


class Canvas(Widget, Generic[State]):
    app = getters.app(StyledApp)
    state: var[State | None] = var(None, init=False)

    _rows: Sequence[Row] = ()
    _drawn_size: Size | None = None

    def draw(self, state: State, width: int, height: int) -> Sequence[Row]:
        raise NotImplementedError

    def watch_state(self) -> None:
        if self._drawn_size is None:
            return
        earlier = self._rows
        self._draw(self._drawn_size)
        width, height = self._drawn_size
        pairs = zip_longest(earlier[:height], self._rows[:height])
        if changed := [Region(0, y, width, 1) for y, (old, new) in enumerate(pairs) if old != new]:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        size, palette = self.size, self.app.palette
        if size != self._drawn_size:
            self._draw(size)
        row = self._rows[y] if y < len(self._rows) else []
        line, tint = row if isinstance(row, Tinted) else (row, Tint.PAGE)
        segments = [Segment(text, style_of(palette, role, tint)) for text, role in line]
        padding = segments[-1].style if segments else style_of(palette, Role.PLAIN, tint)
        return Strip(segments).adjust_cell_length(size.width, padding).simplify()

    def _draw(self, size: Size) -> None:
        self._drawn_size = size
        self._rows = () if self.state is None else self.draw(self.state, *size)
