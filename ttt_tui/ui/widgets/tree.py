"""A panel for the explorer's drawings, which fit themselves to the room that they are given."""

from collections.abc import Callable

from textual.reactive import var

from ttt_tui.text.spans import Line
from ttt_tui.ui.widgets.text import Text


class FittedText(Text):
    DEFAULT_CSS = "FittedText { text-wrap: nowrap; text-overflow: clip; }"

    draw: var[Callable[[int, int], list[Line]] | None] = var(None)
    """Gives the lines for a width and a height."""

    def watch_draw(self) -> None:
        if self.draw and self.size.area:
            self.lines = self.draw(*self.size)

    def on_resize(self) -> None:
        self.watch_draw()
