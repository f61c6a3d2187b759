"""The bars that every screen has: the title, the status and the keys."""

from collections.abc import Sequence

from ttt_tui.text.layout import spread, width_of, wrap
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.palette import Tint
from ttt_tui.ui.widgets.canvas import Canvas, Row, Tinted

Keys = Sequence[tuple[str, str]]
"""Keys with what they do, the most needed first."""


class TitleBar(Canvas[tuple[Line, Line]]):
    """A title on the left, and on the right a note if there is room."""

    def draw(self, state: tuple[Line, Line], width: int, height: int) -> list[Row]:
        title, note = state
        return [Tinted(spread([Span(" "), *title], [*note, Span(" ")], width), Tint.BAR)]


class StatusBar(Canvas[Line]):
    def draw(self, state: Line, width: int, height: int) -> list[Line]:
        lines = wrap(state, width)
        return [[] for _ in range(height - len(lines))] + lines


class KeyBar(Canvas[tuple[Keys, Keys]]):
    """As many keys as fit on the left, and on the right the ways out."""

    def draw(self, state: tuple[Keys, Keys], width: int, height: int) -> list[Row]:
        keys, always = state
        if width_of([span for key in (*keys[:2], *always) for span in _label(*key)]) > width:
            always = always[:1]
        left: Line = []
        right = [span for key in always for span in _label(*key)]
        for key in keys:
            if width_of(left + _label(*key) + right) <= width:
                left += _label(*key)
        gap = Span(" " * (width - width_of(left + right)))
        return [Tinted([*left, gap, *right], Tint.BAR)]


def _label(key: str, action: str) -> Line:
    return [Span(f" {key}", Role.ACCENT), Span(f" {action} ", Role.FAINT)]
