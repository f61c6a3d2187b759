"""The Why panel: a move's reason, as a picture and in words."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.engine.reasons import Reason
from ttt_tui.text.layout import beside
from ttt_tui.text.spans import Line
from ttt_tui.ui.content import content
from ttt_tui.ui.drawing.picture import reason_picture, tiled_picture

_LEAST_FOR_WORDS = 9
_ENOUGH_FOR_WORDS = 24


class WhyPanel(Widget):
    reason: reactive[Reason | None] = reactive(None)
    words: reactive[Line] = reactive(list)

    def show(self, reason: Reason | None, words: Line, caption: str = "") -> None:
        """The caption says what the picture assumes."""
        self.reason = reason
        self.words = words
        title = f"Why · {caption}" if caption else "Why"
        if title != self.border_title:
            self.border_title = title

    def render(self) -> Content:
        if not self.reason:
            return content([self.words])
        width, height = self.size
        picture = tiled_picture(self.reason, width - _ENOUGH_FOR_WORDS, height)
        picture = picture or reason_picture(self.reason, width - _LEAST_FOR_WORDS)
        lines = beside(picture, self.words, width)
        return content(lines if len(lines) <= height else [self.words])
