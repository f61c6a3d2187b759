"""The Why panel: a move's reason, as a picture and in words."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.engine.reasons import Reason
from ttt_tui.text.layout import beside, wrap
from ttt_tui.text.spans import Line
from ttt_tui.ui.content import content
from ttt_tui.ui.drawing.picture import large_picture, reason_picture
from ttt_tui.ui.themes import charset_of
from ttt_tui.ui.widgets.panel import set_title

_ROWS_FOR_WORDS = 4


class WhyPanel(Widget):
    reason: reactive[Reason | None] = reactive(None)
    words: reactive[Line] = reactive(list)

    def show(self, reason: Reason | None, words: Line, caption: str = "") -> None:
        """The caption says what the picture assumes."""
        self.reason = reason
        self.words = words
        set_title(self, f"Why · {caption}" if caption else "Why")

    def render(self) -> Content:
        if not self.reason:
            return content([self.words])
        width, height = self.size
        if picture := large_picture(self.reason, width, height - _ROWS_FOR_WORDS, charset_of(self)):
            words = [*wrap(self.words, width), *[[]] * _ROWS_FOR_WORDS][:_ROWS_FOR_WORDS]
            return content([*words, *picture])
        lines = beside(reason_picture(self.reason), self.words, width)
        return content(lines if len(lines) <= height else [self.words])
