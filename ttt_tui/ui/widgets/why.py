"""The Why panel: a move's reason, as a picture and in words."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.engine.reasons import Reason
from ttt_tui.text.layout import beside
from ttt_tui.text.spans import Line
from ttt_tui.ui.content import content
from ttt_tui.ui.drawing.picture import reason_picture

_LEAST_FOR_WORDS = 9


class WhyPanel(Widget):
    reason: reactive[Reason | None] = reactive(None)
    words: reactive[Line] = reactive(list)

    def render(self) -> Content:
        if not self.reason:
            return content([self.words])
        width, height = self.size
        rules = self.reason.line.start.rules
        scale = max(1, min(3, height // rules.height, (width - 30) // rules.width // 2))
        lines = beside(
            reason_picture(self.reason, scale, width - _LEAST_FOR_WORDS), self.words, width
        )
        return content(lines if len(lines) <= height else [self.words])
