"""One cell of the board: a tile that is tinted by its score."""

from typing import TYPE_CHECKING

from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.console.charset import Charset
from ttt_tui.game.cells import Cell
from ttt_tui.ui.content import content
from ttt_tui.ui.drawing.tile import Tile, tile_lines

if TYPE_CHECKING:
    from ttt_tui.ui.app import TttApp


class CellView(Widget):
    app: "TttApp"
    tile = reactive(Tile())

    class Clicked(Message):
        def __init__(self, cell: Cell) -> None:
            super().__init__()
            self.cell = cell

    def __init__(self, cell: Cell, tile: Tile) -> None:
        super().__init__(classes=_tint(tile))
        self.cell = cell
        self.set_reactive(CellView.tile, tile)

    def watch_tile(self, earlier: Tile, tile: Tile) -> None:
        if _tint(tile) != _tint(earlier):
            self.set_classes(_tint(tile))

    def render(self) -> Content:
        ascii_only = self.app.session.charset is Charset.ASCII
        return content(tile_lines(self.tile, *self.size, ascii_only, self.app.current_theme.ansi))

    def on_click(self, event: Click) -> None:
        if event.chain == 1:  # A double click plays one move, not two.
            self.post_message(self.Clicked(self.cell))


def _tint(tile: Tile) -> str:
    """The stylesheet's class for the tile's background."""
    if tile.strike:
        return f"-struck-{tile.strike.winner.lower()}"
    return {1: "-good", -1: "-bad"}.get(tile.worth, "")
