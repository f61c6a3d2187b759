"""The board: a grid of reactive cells. It owns its cursor and keys, and posts what is played."""

from dataclasses import dataclass, replace
from math import dist
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.events import Click
from textual.geometry import Offset
from textual.message import Message
from textual.reactive import reactive, var
from textual.widget import Widget

from ttt_tui.game import CLASSIC, COLUMNS, Cell, InputError, Position, Rules, parse_cell
from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Role
from ttt_tui.text.words import sentence
from ttt_tui.ui.content import content
from ttt_tui.ui.drawing.grid import fit_grid
from ttt_tui.ui.drawing.tile import Tile, tiles_of
from ttt_tui.ui.keys import bind
from ttt_tui.ui.widgets.bars import Notice
from ttt_tui.ui.widgets.cell import CellView

_MOVE = "Move the cursor"
_BY_DIGIT = "Play that cell, on 3×3"
_BY_NAME = "Then a digit: go to a cell"


class Tiles(NamedTuple):
    """All that a board shows, apart from its cursor."""

    rules: Rules
    tiles: list[Tile]

    @classmethod
    def of(cls, position: Position) -> "Tiles":
        return cls(position.rules, tiles_of(position))


class Board(Widget, can_focus=True):
    BINDINGS = [
        bind("left", "move(-1, 0)", about=_MOVE),
        bind("down", "move(0, 1)", about=_MOVE),
        bind("up", "move(0, -1)", about=_MOVE),
        bind("right", "move(1, 0)", about=_MOVE),
        bind("enter,space", "play", "play", "Play the cell"),
        *(bind(digit, f"digit({digit})", about=_BY_DIGIT, shown_as="1-9") for digit in "123456789"),
        *(bind(c, f"column('{c}')", about=_BY_NAME, shown_as="a-f") for c in COLUMNS),
    ]

    shown = var(Tiles.of(Position()), init=False)
    cursor = var(4)
    playable = var(True, bindings=True, init=False)
    """If not, it shows no cursor, and leaves Enter and the arrows to the screen."""
    is_watched = var(False, bindings=True, init=False)
    """If so, it keeps its cursor, and leaves Enter to the screen."""
    enter_left_at: var[Cell | None] = var(None, bindings=True, init=False)
    """With the cursor on this cell, Enter is left to the screen too."""
    column = reactive("", init=False)
    """The letter of a cell's name, while the board waits for its digit."""

    @dataclass
    class Played(Message):
        cell: Cell

    def __init__(self, *, arrows: bool = True, preview: bool = False) -> None:
        """Without `arrows`, those keys are left to the screen. A `preview` takes no input."""
        super().__init__()
        self.can_focus = not preview
        self.set_reactive(Board.playable, not preview)
        self._arrows = arrows
        self._cells: list[CellView] = []
        self._composed_for = CLASSIC
        self._grid = fit_grid(CLASSIC, 0, 0)

    def compose(self) -> ComposeResult:
        self._composed_for = self.shown.rules
        cells = range(self.shown.rules.size)
        self._cells = [CellView(cell, self._tile(cell)) for cell in cells]
        self._fit()
        yield from self._cells

    def render(self) -> Content:
        """The cells are drawn over this, which has the letters and numbers along the edges."""
        grid = self._grid
        sheet = Sheet(*self.size, Role.FAINT)
        for column, letter in enumerate(COLUMNS[: self._composed_for.width]):
            x = grid.left + (grid.width - 1) // 2 + column * (grid.width + grid.gap_x)
            sheet.put(x, grid.top - 1, letter, Role.ACCENT if letter == self.column else Role.FAINT)
        for row in range(self._composed_for.height):
            y = grid.top + (grid.height - 1) // 2 + row * (grid.height + grid.gap_y)
            sheet.put(grid.left - 2, y, str(row + 1), Role.FAINT)
        return content(sheet.lines())

    def centre_cursor(self, position: Position) -> None:
        """Put the cursor on the free cell that is nearest to the centre."""
        width = position.rules.width
        centre = ((position.rules.height - 1) // 2, (width - 1) // 2)
        self.cursor = min(position.moves or [0], key=lambda c: dist(divmod(c, width), centre))

    def watch_shown(self, earlier: Tiles, shown: Tiles) -> None:
        if shown.rules[:2] != earlier.rules[:2]:
            self.refresh(recompose=True)
        self._update_cells()

    def watch_cursor(self, earlier: Cell, cursor: Cell) -> None:
        self._update_cells()
        if self.enter_left_at in (earlier, cursor):
            self.refresh_bindings()

    def on_resize(self) -> None:
        self._fit()
        self.call_after_refresh(self._update_cells)

    def on_click(self, event: Click) -> None:
        """A double click plays one move, not two."""
        cell = event.widget.cell if isinstance(event.widget, CellView) else -1
        if self.can_focus and event.chain == 1 and cell in range(self.shown.rules.size):
            self._play(cell)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "play":
            return self.playable and not self.is_watched and self.cursor != self.enter_left_at
        return action != "move" or (self._arrows and self.playable)

    def action_move(self, across: int, down: int) -> None:
        rules = self.shown.rules
        row, column = divmod(self.cursor, rules.width)
        if 0 <= row + down < rules.height and 0 <= column + across < rules.width:
            self.cursor += down * rules.width + across

    def action_play(self) -> None:
        self._play(self.cursor)

    def action_column(self, letter: str) -> None:
        is_there = letter in COLUMNS[: self.shown.rules.width]
        self._say(
            f"{letter}… now press the row's number."
            if is_there
            else f"This board has no column {letter}."
        )
        self.column = letter

    def action_digit(self, digit: int) -> None:
        rules = self.shown.rules
        letter = self.column
        self.column = ""
        if letter:
            try:
                self.cursor = parse_cell(f"{letter}{digit}", rules)
            except InputError as error:
                self._say(sentence(error.cause))
        elif rules.size == 9:
            self._play(digit - 1)
        else:
            self._say("On this board, type a cell's letter and then its number, as in b2.")

    def _play(self, cell: Cell) -> None:
        self.cursor = cell
        # A message stops bubbling at its sender, which could otherwise be a widget above us.
        self.post_message(self.Played(cell).set_sender(self))

    def _say(self, text: str) -> None:
        self.post_message(Notice(text).set_sender(self))

    def _tile(self, cell: Cell) -> Tile:
        tile = self.shown.tiles[cell]
        has_a_digit = self.playable and self.shown.rules.size == 9 and not tile.mark
        key = str(cell + 1) if has_a_digit else ""
        return replace(tile, key=key, cursor=self.playable and cell == self.cursor)

    def _update_cells(self) -> None:
        if self.shown.rules[:2] != self._composed_for[:2]:
            return
        for view in self._cells:
            view.tile = self._tile(view.cell)
            if view.tile.cursor and view.is_mounted and self.screen.is_active:
                # Braille displays and magnifiers follow the terminal's own cursor.
                self.app.cursor_position = Offset(*map(int, view.region.center))

    watch_playable = _update_cells

    def _fit(self) -> None:
        self._grid = grid = fit_grid(self._composed_for, *self.size, self.can_focus)
        self.styles.grid_size_columns = self._composed_for.width
        self.styles.grid_gutter_vertical = grid.gap_x
        self.styles.grid_gutter_horizontal = grid.gap_y
        self.styles.grid_columns = (grid.width,)
        self.styles.grid_rows = (grid.height,)
        for view in self._cells:
            view.styles.offset = (grid.left, grid.top)
        self.refresh()
