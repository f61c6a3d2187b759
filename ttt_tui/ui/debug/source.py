"""A Python file with its line numbers and colours, in which one line can be pointed at."""

from collections.abc import Sequence

from pygments.token import Token  # type: ignore[import-untyped]
from textual.content import Content
from textual.events import Click
from textual.highlight import HighlightTheme, highlight
from textual.widgets import OptionList


class _SourceColours(HighlightTheme):
    STYLES = {
        Token.Comment: "$faint-text",
        Token.Keyword: "$o",
        Token.Operator.Word: "$o",
        Token.Name.Function: "bold $x",
        Token.Literal.Number: "$estimate",
        Token.Literal.String: "$win",
        Token.Literal.String.Doc: "$faint-text",
    }


class SourceView(OptionList, can_focus=False):
    """Each line is one of the list's options, so the list does the scrolling."""

    _text: Sequence[str] = ()
    _coloured: Sequence[Content] = ()
    _line: int | None = None
    _first_line: int | None = None

    def show(self, text: Sequence[str], line: int | None, first_line: int | None = None) -> None:
        """Point at a line, counted from 1, and show from `first_line` on if there is room."""
        if text == self._text and line == self._line:
            return
        if text != self._text:
            code = highlight("\n".join(text), language="python", theme=_SourceColours)
            self._coloured = code.split("\n", allow_blank=True)
        self._text = text
        self._line = line
        self._first_line = first_line
        top = self.scroll_y
        self.set_options(self._numbered(number) for number in range(1, len(self._coloured) + 1))
        if line is not None and line <= self.option_count:
            self.highlighted = line - 1
            self.call_after_refresh(self._bring_into_view)
        else:
            self.scroll_to(y=top, animate=False)

    def _numbered(self, number: int) -> Content:
        pointer = "▸" if number == self._line else " "
        return Content.assemble(
            (pointer, "bold $accent"), (f"{number:>4}  ", "$faint-text"), self._coloured[number - 1]
        )

    def _bring_into_view(self) -> None:
        if (line := self._line) is not None:
            height = self.size.height
            top = self._first_line or line - height // 2
            self.scroll_to(y=max(top - 1, line - height), animate=False)

    def on_resize(self) -> None:
        self.call_after_refresh(self._bring_into_view)

    def on_click(self, event: Click) -> None:
        event.prevent_default()  # A click must not move the highlight from the line.
