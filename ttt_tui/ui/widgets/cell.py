"""One cell of the board: a tile that is tinted by its score."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.game import Cell
from ttt_tui.ui.content import content
from ttt_tui.ui.drawing.tile import Tile, tile_lines
from ttt_tui.ui.themes import charset_of


class CellView(Widget):
    tile = reactive(Tile())

    def __init__(self, cell: Cell, tile: Tile) -> None:
        super().__init__(classes=_classes(tile))
        self.cell = cell
        self.set_reactive(CellView.tile, tile)

    def watch_tile(self, earlier: Tile, tile: Tile) -> None:
        if _classes(tile) != _classes(earlier):
            self.set_classes(_classes(tile))

    def render(self) -> Content:
        untinted = self.app.current_theme.ansi
        return content(tile_lines(self.tile, *self.size, charset_of(self), untinted))


def _classes(tile: Tile) -> str:
    """The stylesheet's classes for a tile's colours."""
    colour = f"-{tile.mark.lower()}" if tile.mark else {1: "-good", -1: "-bad"}.get(tile.worth, "")
    emphasis = {True: "-in-the-line", False: "-dimmed", None: ""}[tile.in_the_line]
    return f"{colour} {emphasis} {'-best' if tile.is_best else ''}"
