"""A lesson's picture: the board, or a tree with its code and its calls."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.reactive import var

from ttt_tui.approximations.explanations import estimate_words
from ttt_tui.console.charset import Charset
from ttt_tui.course.pictures import BoardPicture, Picture, TreePicture
from ttt_tui.explorer.code import stack_lines
from ttt_tui.explorer.diagram import diagram_lines
from ttt_tui.ui.drawing.tile import tiles_of
from ttt_tui.ui.themes import charset_of
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.panel import panel
from ttt_tui.ui.widgets.text import FittedText


class PictureView(Container):
    picture: var[Picture | None] = var(None)
    playable = var(False)
    """Whether the board waits for a cell to be picked."""

    def __init__(self, preview: bool = False) -> None:
        super().__init__()
        self._board = panel(Board(preview=preview))
        self._tree = FittedText(id="tree", title="Tree")
        self._calls = FittedText(id="calls", title="Calls")
        self._code = FittedText(id="code", title="Code")

    def compose(self) -> ComposeResult:
        yield self._board
        yield Container(self._tree, self._calls, id="search")
        yield self._code

    def watch_picture(self, picture: Picture | None) -> None:
        if isinstance(picture, BoardPicture):
            self._show_a_board(picture)
        elif picture:
            self._show_a_tree(picture)

    def watch_playable(self, playable: bool) -> None:
        """The cursor starts on a mark, so that it suggests no answer."""
        self._board.playable = playable
        if playable:
            tiles = enumerate(self._board.shown.tiles)
            self._board.cursor = next((cell for cell, tile in tiles if tile.mark), 0)

    def _show_a_board(self, picture: BoardPicture) -> None:
        tiles = tiles_of(picture.position, picture.scores)
        for cell, estimate in picture.estimates.items():
            tiles[cell].estimate = estimate_words(estimate)
        for cell, sign in picture.signs.items():
            tiles[cell].sign = sign
        if not picture.shows_the_line:
            for tile in tiles:
                tile.in_the_line = None
        self.set_classes("-board")
        self._board.border_title = picture.title
        self._board.shown = Tiles(picture.position.rules, tiles)

    def _show_a_tree(self, picture: TreePicture) -> None:
        moment = picture.moment
        viewing = picture.viewing._replace(ascii_only=charset_of(self) is Charset.ASCII)
        self.set_classes(["-tree", *(f"-{name}" for name in picture.panels)])
        self._tree.draw = partial(diagram_lines, moment, viewing)
        self._calls.draw = partial(stack_lines, moment, viewing)
        self._code.draw = picture.code
