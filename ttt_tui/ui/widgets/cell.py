"""One cell of the board."""

from functools import lru_cache
from typing import NamedTuple

from textual.message import Message

from ttt_tui.engine.value import Value
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Player
from ttt_tui.text.charset import Charset
from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Role, player_role, score_role
from ttt_tui.text.words import score_sign
from ttt_tui.ui.palette import Tint
from ttt_tui.ui.widgets.canvas import Canvas, Row, Tinted
from ttt_tui.ui.widgets.marks import mark_rows

_CURSOR, _LINE = "╭╮╰╯─│[]", "┏┓┗┛━┃=="
"""Frames: four corners, an edge, a side, and the two ends of a cell with one row."""


class Look(NamedTuple):
    mark: Player | None = None
    value: Value | None = None
    digit: str = ""
    name: str = ""
    """The cell's name, if the reason on show speaks of it."""
    cursor: bool = False
    last: bool = False
    in_line: bool = False


class CellView(Canvas[Look]):
    class Clicked(Message):
        def __init__(self, cell: Cell) -> None:
            super().__init__()
            self.cell = cell

    def __init__(self, cell: Cell) -> None:
        super().__init__()
        self.cell = cell

    def on_click(self) -> None:
        self.post_message(self.Clicked(self.cell))

    def draw(self, state: Look, width: int, height: int) -> list[Row]:
        return _rows(state, width, height, self.app.charset is Charset.ASCII)


@lru_cache(maxsize=128)
def _rows(look: Look, width: int, height: int, ascii_only: bool) -> list[Row]:
    sheet = Sheet(width, height)
    _draw_content(sheet, look, ascii_only)
    if look.in_line:
        _draw_frame(sheet, _LINE, Role.WIN)
    elif look.cursor:
        _draw_frame(sheet, _CURSOR, Role.ACCENT)
    _draw_signs(sheet, look)
    tint = Tint.WON if look.in_line else Tint.CURSOR if look.cursor else Tint.PAGE
    return [Tinted(line, tint) for line in sheet.lines()]


def _draw_content(sheet: Sheet, look: Look, ascii_only: bool) -> None:
    width, height = sheet.width, sheet.height
    if look.mark:
        room = height - 2 * (height > 3) - 2 * (height > 9)
        rows = mark_rows(look.mark, width - 2, room, ascii_only)
        for y, row in enumerate(rows, start=(height - len(rows)) // 2):
            sheet.centre(y, row, player_role(look.mark))
    elif look.value is not None:
        sign = score_sign(look.value.score)
        text = sign[0] if width < 4 else f"{sign:>2}"
        sheet.centre((height - 1) // 2, text, score_role(look.value.score))
    elif height == 1:
        sheet.centre(0, look.digit or "·", Role.GRID)


def _draw_frame(sheet: Sheet, frame: str, role: Role) -> None:
    """A whole frame where the mark leaves room, and else its two sides."""
    *corners, edge, side, opening, closing = tuple(frame)
    right, bottom = sheet.width - 1, sheet.height - 1
    for y in range(sheet.height):
        ends = corners[:2] if y == 0 else corners[2:] if y == bottom else [side, side]
        if sheet.height > 3 and y in (0, bottom):
            sheet.put(0, y, edge * sheet.width, role)
        for x, char in zip((0, right), ends if bottom else (opening, closing), strict=True):
            sheet.put(x, y, char, role)


def _draw_signs(sheet: Sheet, look: Look) -> None:
    """The digit key, the last move's dot, and the name by which a reason calls the cell."""
    roomy, framed = sheet.height > 3, look.cursor or look.in_line
    if look.digit and sheet.height > 1:
        sheet.put(1, 0 if sheet.height > 2 else 1, look.digit, Role.FAINT)
    if look.last and look.mark and (roomy or not framed):
        sheet.put(sheet.width - 1 - roomy, 0, "•", Role.ACCENT)
    if look.name and (roomy or (sheet.height > 1 and not look.mark)):
        sheet.centre(sheet.height - 1, look.name, Role.NAMED)
    elif look.name and not framed:
        sheet.put(0, sheet.height - 1, "›", Role.NAMED)
