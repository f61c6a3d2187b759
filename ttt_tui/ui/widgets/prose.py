"""Widgets for running text."""

from ttt_tui.text.layout import wrap_paragraphs
from ttt_tui.text.spans import Line
from ttt_tui.ui.widgets.canvas import Canvas


class Prose(Canvas[list[Line]]):
    """Paragraphs, wrapped to fit."""

    def draw(self, state: list[Line], width: int, height: int) -> list[Line]:
        return wrap_paragraphs(state, width)
