"""The base of every widget: it draws a state as rows, and repaints only the rows that change.

Over a slow link, what a key costs is the bytes that it sends. And rows are made of spans, never of
markup, so no user's text can be taken for anything else.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual import getters
from textual.geometry import Region, Size, Spacing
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


class _Frame(NamedTuple):
    """All but the state that decides what a canvas shows."""

    size: Size
    padding: Spacing
    palette: Palette


class Canvas(Widget, Generic[State]):
    app = getters.app(StyledApp)
    state: var[State | None] = var(None, init=False)

    _frame: _Frame | None = None
    _strips: Sequence[Strip] = ()

    def draw(self, state: State, width: int, height: int) -> Sequence[Row]:
        raise NotImplementedError

    def watch_state(self) -> None:
        if self._frame is None:
            return
        earlier, self._strips = self._strips, self._painted(self._frame)
        if changed := [y for y, strip in enumerate(self._strips) if strip is not earlier[y]]:
            self.app.repaint(self, changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """This stands in for Textual's own styling of each line, which is half of a key's cost."""
        frame = _Frame(self.outer_size, self.styles.padding, self.app.palette)
        if frame != self._frame:
            self._frame, self._strips = frame, self._painted(frame)
        left, top, right, bottom = crop.corners
        strips = self._strips[top:bottom]
        if right - left == frame.size.width:
            return list(strips)
        return [strip.crop(left, right) for strip in strips]

    def _painted(self, frame: _Frame) -> list[Strip]:
        """A strip for each line of the widget, its padding included."""
        top, right, bottom, left = frame.padding
        width, height = (
            max(0, frame.size.width - left - right),
            max(0, frame.size.height - top - bottom),
        )
        state, charset, strips = self.state, self.app.charset, []
        rows = () if state is None else self.draw(state, width, height)[:height]
        for y in range(-top, frame.size.height - top):
            row = rows[y] if 0 <= y < len(rows) else []
            line, tint = row if isinstance(row, Tinted) else (row, Tint.PAGE)
            strips.append(_paint(tuple(line), tint, (left, width, right), frame.palette, charset))
        return strips


class Box(Widget):
    """Holds other widgets, and draws nothing of its own."""

    BLANK = True


@lru_cache(maxsize=512)
def _paint(
    line: tuple[Span, ...],
    tint: Tint,
    widths: tuple[int, int, int],
    palette: Palette,
    charset: Charset,
) -> Strip:
    """A row with the margins on its left and right. The same row gives the same object."""
    left, width, right = widths
    stand_ins, page = STAND_INS[charset], style_of(palette, Role.PLAIN, Tint.PAGE)
    segments = [
        Segment(text.translate(stand_ins), style_of(palette, role, tint)) for text, role in line
    ]
    rest = segments[-1].style if segments else style_of(palette, Role.PLAIN, tint)
    row = Segment.adjust_line_length(segments, width, rest)
    margins = [[Segment(" " * each, page)] if each else [] for each in (left, right)]
    return Strip(Segment.simplify([*margins[0], *row, *margins[1]]), sum(widths))
