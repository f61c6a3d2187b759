"""The board: a grid of reactive cells. It owns its cursor and keys, and posts what is played."""

from math import dist
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.reactive import var
from textual.widget import Widget

from ttt_tui.game.cells import Cell
from ttt_tui.game.errors import InputError
from ttt_tui.game.notation import parse_cell
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC, COLUMNS, Rules
from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Role
from ttt_tui.text.words import sentence
from ttt_tui.ui.content import content
from ttt_tui.ui.drawing.tile import Tile, tiles_of
from ttt_tui.ui.widgets.cell import CellView

if TYPE_CHECKING:
    from ttt_tui.ui.app import TttApp

_MOVE, _BY_DIGIT, _BY_NAME = (
    "Move the cursor",
    "Play that cell, on 3×3",
    "Then a digit: go to a cell",
)


class Tiles(NamedTuple):
    """All that a board shows, apart from its cursor."""

    rules: Rules
    tiles: list[Tile]

    @classmethod
    def of(cls, position: Position) -> "Tiles":
        return cls(position.rules, tiles_of(position))


class Board(Widget, can_focus=True):
    app: "TttApp"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "move(-1, 0)", show=False, tooltip=_MOVE),
        Binding("down,j", "move(0, 1)", show=False, tooltip=_MOVE),
        Binding("up,k", "move(0, -1)", show=False, tooltip=_MOVE),
        Binding("right,l", "move(1, 0)", show=False, tooltip=_MOVE),
        Binding("enter,space", "play", "play", tooltip="Play the cell"),
        *(Binding(n, f"digit({n})", "", False, "1-9", tooltip=_BY_DIGIT) for n in "123456789"),
        *(Binding(c, f"column('{c}')", "", False, "a-f", tooltip=_BY_NAME) for c in COLUMNS),
    ]

    shown = var(Tiles.of(Position()), init=False)
    cursor = var(4)
    playable = var(True, bindings=True, init=False)
    """A board that is not playable shows no cursor."""

    class Played(Message):
        def __init__(self, cell: Cell) -> None:
            super().__init__()
            self.cell = cell

    def __init__(self, *, arrows: bool = True, preview: bool = False) -> None:
        """Without `arrows`, those keys are left to the screen. A `preview` takes no input."""
        super().__init__()
        self._arrows, self.can_focus = arrows, not preview
        self.set_reactive(Board.playable, not preview)
        self._cells: list[CellView] = []
        self._first, self._pitch = Region(), Offset()
        """Where the first cell is, and how far it is from one cell to the next, across and down."""
        self._composed_for = CLASSIC

    def compose(self) -> ComposeResult:
        rules = self._composed_for = self.shown.rules
        self._cells = [CellView(cell, self._tile(cell)) for cell in range(rules.size)]
        self._fit()
        yield from self._cells

    def render(self) -> Content:
        """The cells are drawn over this, which has the letters and numbers along the edges."""
        first, sheet = self._first, Sheet(*self.size, Role.FAINT)
        x, y = first.x + (first.width - 1) // 2, first.y + (first.height - 1) // 2
        for column, letter in enumerate(COLUMNS[: self._composed_for.width]):
            sheet.put(x + column * self._pitch.x, first.y - 1, letter, Role.FAINT)
        for row in range(self._composed_for.height):
            sheet.put(first.x - 2, y + row * self._pitch.y, str(row + 1), Role.FAINT)
        return content(sheet.lines())

    def centre_cursor(self, position: Position) -> None:
        """Put the cursor on the free cell that is nearest to the centre."""
        width, height = position.rules[:2]
        centre = ((height - 1) // 2, (width - 1) // 2)
        self.cursor = min(position.moves or [0], key=lambda c: dist(divmod(c, width), centre))

    def watch_shown(self, earlier: Tiles, shown: Tiles) -> None:
        if shown.rules[:2] != earlier.rules[:2]:
            self.refresh(recompose=True)
        self._update_cells()

    def watch_cursor(self) -> None:
        self._update_cells()

    def watch_playable(self) -> None:
        self._update_cells()

    def on_resize(self) -> None:
        self._fit()
        self.call_after_refresh(self._update_cells)

    def on_cell_view_clicked(self, message: CellView.Clicked) -> None:
        if self.can_focus and message.cell < self.shown.rules.size:
            self._play(message.cell)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "play":  # While no move can be made, Enter is left to the screen.
            return self.playable
        return self._arrows or action != "move"

    def action_move(self, across: int, down: int) -> None:
        width, height = self.shown.rules[:2]
        row, column = divmod(self.cursor, width)
        if 0 <= row + down < height and 0 <= column + across < width:
            self.cursor += down * width + across

    def action_play(self) -> None:
        self._play(self.cursor)

    def action_column(self, letter: str) -> None:
        self.app.notice = f"{letter}… now press the row's number."

    def action_digit(self, digit: int) -> None:
        rules, letter = self.shown.rules, self.app.previous_key
        if letter in tuple(COLUMNS):
            try:
                self.cursor = parse_cell(f"{letter}{digit}", rules)
            except InputError as error:
                self.app.notice = sentence(error.cause)
        elif rules.size == 9:
            self._play(digit - 1)
        else:
            self.app.notice = "On this board, type a cell's letter and then its number, as in b2."

    def _play(self, cell: Cell) -> None:
        self.cursor = cell
        # A message stops bubbling at its sender, which could otherwise be a widget above us.
        self.post_message(self.Played(cell).set_sender(self))

    def _tile(self, cell: Cell) -> Tile:
        rules, tile = self.shown.rules, self.shown.tiles[cell]
        key = str(cell + 1) if self.playable and rules.size == 9 and not tile.mark else ""
        return tile._replace(key=key, cursor=self.playable and cell == self.cursor)

    def _update_cells(self) -> None:
        if self.shown.rules[:2] != self._composed_for[:2]:
            return
        for view in self._cells:
            view.tile = self._tile(view.cell)
            if view.tile.cursor and view.is_mounted and self.screen.is_active:
                # Braille displays and magnifiers follow the terminal's own cursor.
                self.app.cursor_position = Offset(*map(int, view.region.center))

    def _fit(self) -> None:
        """Make the tiles as large as they can be, and about as wide as they are high."""
        columns, rows = self._composed_for[:2]
        across, down = (self.size.width - 1) // columns - 1, self.size.height // rows - 1
        height = max(1, min(down, (across + 2) // 2))
        height -= height > 5 and height % 2 == 0  # A tall tile needs a middle row.
        width = max(3, min(across, max(2 * height + 2, 12 if height > 2 else 4 + 2 * height)))
        gap = Offset(int(across >= width), int(down > 0))
        self._pitch = pitch = Offset(width, height) + gap
        spare = self.size - Size(columns * pitch.x - gap.x + 2, rows * pitch.y - gap.y + 1)
        self._first = Region(2 + spare.width // 2, 1 + spare.height // 2, width, height)
        self.styles.grid_size_columns = columns
        self.styles.grid_gutter_vertical, self.styles.grid_gutter_horizontal = gap
        self.styles.grid_columns, self.styles.grid_rows = (width,), (height,)
        for view in self._cells:
            view.styles.offset = self._first.offset
        self.refresh()
