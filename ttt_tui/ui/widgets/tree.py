"""The explorer's two panels: the drawing of the tree, and the source of the search."""

from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.content import Content
from textual.geometry import Region
from textual.reactive import reactive, var
from textual.widget import Widget

from ttt_tui.explorer.diagram import Diagram, Viewing
from ttt_tui.explorer.moment import Moment
from ttt_tui.explorer.source import source_lines
from ttt_tui.text.layout import width_of
from ttt_tui.text.spans import Line
from ttt_tui.ui.content import content
from ttt_tui.ui.widgets.text import Text


class TreeView(ScrollableContainer, can_focus=False):
    """It scrolls with the search. A click on a node posts `Text.Clicked`, with the node's path."""

    shown: var[tuple[Moment, Viewing] | list[Line]] = var(list, always_update=True)
    """A moment of a search, or else some lines in its place."""

    def compose(self) -> ComposeResult:
        yield Text()

    def watch_shown(self) -> None:
        if not self.children:
            return
        if isinstance(self.shown, list):
            self._draw(self.shown)
            return
        moment, viewing = self.shown
        diagram = Diagram(moment, viewing, self.size.width - 1, self.size.height)
        self._draw(diagram.lines())
        focus = viewing.question.path if viewing.question else viewing.chosen
        box = Region(*diagram.box(moment.path[-1].path if focus is None else focus))
        self.call_after_refresh(self.scroll_to_region, box, animate=False, force=True)

    def _draw(self, lines: list[Line]) -> None:
        text = self.query_one(Text)
        text.lines = lines
        text.styles.width, text.styles.height = max(map(width_of, lines), default=1), len(lines)

    def on_resize(self) -> None:
        self.watch_shown()


class SourceView(Widget):
    moment: reactive[Moment | None] = reactive(None)
    asking = reactive(False)

    def render(self) -> Content:
        if not self.moment or not self.size.area:
            return Content()
        return content(source_lines(self.moment, *self.size, self.asking))
