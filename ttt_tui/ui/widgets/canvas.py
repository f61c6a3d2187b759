"""The base of every widget: it draws a state as rows, and repaints only the rows that change.

Over a slow link, what a key costs is the bytes that it sends. And rows are made of spans, never of
markup, so no user's text can be taken for anything else.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual import getters
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from ttt_tui.text.charset import STAND_INS, Charset
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.palette import Palette, Tint, style_of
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

    def render_lines(self, crop: Region) -> list[Strip]:
        """This stands in for Textual's own styling of each line, which is half of a key's cost."""
        top, right, bottom, left = self.styles.padding
        width, height = self.outer_size
        size = Size(max(0, width - left - right), max(0, height - top - bottom))
        if size != self._drawn_size:
            self._draw(size)
        rows, app, strips = self._rows[: size.height], self.app, []
        for y in range(crop.y - top, crop.bottom - top):
            row = rows[y] if 0 <= y < len(rows) else []
            line, tint = row if isinstance(row, Tinted) else (row, Tint.PAGE)
            strip = _paint(tuple(line), tint, (left, size.width, right), app.palette, app.charset)
            strips.append(strip.crop(crop.x, crop.right))
        return strips

    def _draw(self, size: Size) -> None:
        self._drawn_size = size
        self._rows = () if self.state is None else self.draw(self.state, *size)


class Box(Widget):
    """Holds other widgets, and draws nothing of its own."""

    BLANK = True


@lru_cache(maxsize=256)
def _paint(
    line: tuple[Span, ...],
    tint: Tint,
    widths: tuple[int, int, int],
    palette: Palette,
    charset: Charset,
) -> Strip:
    """A row with the margins on its left and right."""
    left, width, right = widths
    stand_ins, page = STAND_INS[charset], style_of(palette, Role.PLAIN, Tint.PAGE)
    segments = [
        Segment(text.translate(stand_ins), style_of(palette, role, tint)) for text, role in line
    ]
    rest = segments[-1].style if segments else style_of(palette, Role.PLAIN, tint)
    row = Segment.adjust_line_length(segments, width, rest)
    margins = [[Segment(" " * each, page)] if each else [] for each in (left, right)]
    return Strip(Segment.simplify([*margins[0], *row, *margins[1]]), sum(widths))
