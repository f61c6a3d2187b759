"""Widgets for lines of spans."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from textual.content import Content
from textual.events import Click
from textual.geometry import Region
from textual.message import Message
from textual.reactive import reactive, var
from textual.widget import Widget

from ttt_tui.text.spans import Lines
from ttt_tui.ui.content import content


class Text(Widget):
    """Each line is a paragraph, which Textual wraps."""

    lines: reactive[Lines] = reactive(list)

    @dataclass
    class Clicked(Message):
        """A span that has a target was clicked."""

        text: "Text"
        target: tuple[int, ...]

    def __init__(
        self, lines: Lines | None = None, *, id: str | None = None, title: str = ""
    ) -> None:
        super().__init__(id=id, classes="panel" if title else None)
        self.set_reactive(Text.lines, lines or [])
        self.border_title = title or None

    def watch_lines(self, earlier: Lines, lines: Lines) -> None:
        if self.styles.auto_dimensions:
            self.refresh(layout=True)

    def render(self) -> Content:
        return content(self.lines)

    def on_click(self, event: Click) -> None:
        """The first half of a double click may have put something else under the pointer."""
        target = event.style.meta.get("target") if event.chain == 1 else None
        if isinstance(target, str):
            self.app.simulate_key(target)
        elif target is not None:
            self.post_message(self.Clicked(self, target))


class FittedText(Text):
    """A drawing that fits itself to the room that it is given."""

    DEFAULT_CSS = "FittedText { text-wrap: nowrap; text-overflow: clip; }"

    lines: reactive[Lines] = reactive(list, repaint=False)
    draw: var[Callable[[int, int], Lines] | None] = var(None)
    """Gives the lines for a width and a height."""

    def watch_lines(self, earlier: Lines, lines: Lines) -> None:
        """Only the rows that have changed are sent to the terminal."""
        super().watch_lines(earlier, lines)
        for row, (before, line) in enumerate(zip_longest(earlier, lines)):
            if line != before:
                self.refresh(Region(0, row, self.size.width, 1))

    def watch_draw(self) -> None:
        if self.draw and self.size.area:
            self.lines = self.draw(*self.size)

    def on_resize(self) -> None:
        self.watch_draw()
