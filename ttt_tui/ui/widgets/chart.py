"""The chart: the score through a game."""

from textual.content import Content
from textual.reactive import reactive

from ttt_tui.play.review import Review
from ttt_tui.ui.content import content
from ttt_tui.ui.drawing.chart import chart_lines
from ttt_tui.ui.widgets.text import Text


class Chart(Text):
    shown: reactive[tuple[Review, int] | None] = reactive(None)
    """A review, and how many of its moves lead to the position on the board."""

    def render(self) -> Content:
        return content(chart_lines(*self.shown, *self.size) if self.shown else [])
