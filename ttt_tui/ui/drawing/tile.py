"""A cell of the board as lines of text, at any size."""

from dataclasses import dataclass

from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from ttt_tui.console.charset import Charset
from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.value import Value
from ttt_tui.game import Player, Position
from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Lines, Role, score_role
from ttt_tui.text.words import score_sign, value_label
from ttt_tui.ui.drawing.marks import mark_rows

_FRAMED = 4
"""A tile of this height has room for a frame."""
_FOR_LARGE_DIGITS = 8


@dataclass
class Tile:
    mark: Player | None = None
    value: Value | None = None
    worth: int = 0
    """The score for the one who looks at it, which may not be the player to move."""
    is_best: bool = False
    """Whether it keeps the score for the one who looks, where some other move does not."""
    estimate: str = ""
    key: str = ""
    """The digit that plays the cell."""
    sign: str = ""
    """One character for the top right corner, such as a dot for the last move."""
    cursor: bool = False
    is_chosen: bool = False
    """Whether it is the move that a fallible player gives."""
    in_the_line: bool | None = None
    """Whether it is part of the completed line, or `None` while no line is complete."""


def tiles_of(position: Position, analysis: Analysis | None = None, viewer: int = 1) -> list[Tile]:
    """A tile for each cell. `viewer` is -1 if the one who looks is not the one to move."""
    lines = position.lines_of(position.turn.other)
    optimal = analysis.optimal if analysis and viewer > 0 else ()
    best = optimal if len(optimal) < len(position.moves) else ()
    tiles = []
    for cell in range(position.rules.size):
        value = analysis.moves.get(cell) if analysis else None
        worth = viewer * (value.score or 0) if value else 0
        in_the_line = any(line >> cell & 1 for line in lines) if lines else None
        tiles.append(
            Tile(position.mark_at(cell), value, worth, cell in best, in_the_line=in_the_line)
        )
    return tiles


def tile_lines(tile: Tile, width: int, height: int, charset: Charset, untinted: bool) -> Lines:
    """A mark has no role, since the stylesheet colours it. An `untinted` tile gets an outline."""
    sheet = Sheet(width, height)
    has_room_for_a_frame = height >= _FRAMED
    middle = (height - 1) // 2
    if tile.mark:
        _draw_mark(sheet, tile.mark, charset, untinted and has_room_for_a_frame, tile.in_the_line)
    elif tile.value:
        middle = _draw_score(sheet, tile, tile.value, charset)
    else:
        blank = "·" if untinted and not has_room_for_a_frame else ""
        sheet.centre(middle, tile.estimate or blank, Role.ESTIMATE if tile.estimate else Role.GRID)
    row = 0
    if tile.cursor and has_room_for_a_frame:
        row = int(untinted or not tile.mark)
        _draw_frame(sheet, "┏━┓/┃ ┃/┗━┛" if row else "┏ ┓/┃ ┃/┗ ┛", Role.ACCENT)
    elif tile.cursor:
        # A tile that is too narrow for both brackets and a score keeps the score whole.
        sheet.put(0, middle, "[" if width > 3 else "", Role.ACCENT)
        sheet.put(width - 1, middle, "]" if width > 3 else "‹", Role.ACCENT)
    elif untinted and has_room_for_a_frame and not tile.in_the_line:
        row = 1
        _draw_frame(sheet, "┌─┐/│ │/└─┘", Role.GRID)
    _draw_corners(sheet, tile, row)
    return sheet.lines()


def _draw_mark(
    sheet: Sheet, mark: Player, charset: Charset, is_outlined: bool, is_filled: bool | None
) -> None:
    """It leaves a margin above and below that grows with the tile, and room for the cursor."""
    margin = 2 if is_outlined else (sheet.height != 2) + sheet.height // 7
    side = 2 * min(sheet.height - margin, sheet.width // 2 - 1)
    if is_filled and side == 2 * sheet.height:
        side = 0  # A mark that reaches the edges would cut a filled tile in two.
    for y, row in enumerate(mark_rows(mark, side, sheet.width, sheet.height, charset)):
        sheet.put(0, y, row)


def _draw_score(sheet: Sheet, tile: Tile, value: Value, charset: Charset) -> int:
    """The number with its words under it, since a bare 0 reads as O. Returns the number's row."""
    role = score_role(tile.worth if value.score is not None else None)
    # The words lie beside the cursor's frame, but below its brackets.
    room = sheet.width if 1 < sheet.height < _FRAMED else sheet.width - 2
    words = value_label(value, room)
    sign = "=" if value.score == 0 and not words else score_sign(value.score)
    row = max(0, sheet.height - 1 - bool(tile.estimate)) // 2
    is_large = sheet.height >= _FOR_LARGE_DIGITS and charset is Charset.UNICODE
    if is_large and value.score is not None:
        for y in range(3):
            digits = (DIGITS3X3_BOLD[3 * DIGITS.index(each) + y] for each in sign.replace("−", "-"))
            sheet.centre(row - 2 + y, "".join(each.ljust(3) for each in digits), role)
    else:
        sheet.centre(row, (sheet.height == 1 and value_label(value, min(room, 4))) or sign, role)
    if sheet.height > 2 or not tile.estimate:
        sheet.centre(row + 1, words, role if value.score or tile.is_best else Role.FAINT)
    if tile.estimate and sheet.height > 1:
        sheet.centre(min(row + 2, sheet.height - 1), tile.estimate, Role.ESTIMATE)
    if tile.is_chosen:
        sheet.put(max(0, sheet.width // 2 - (5 if is_large else 3)), row, "▸", Role.ACCENT)
    return row


def _draw_frame(sheet: Sheet, frame: str, role: Role) -> None:
    """`frame` is a small one, row by row. Where it is blank, what is drawn already stays."""
    top, side, bottom = frame.split("/")
    for y, row in enumerate([top, *[side] * (sheet.height - 2), bottom]):
        sheet.put(0, y, row[0] + row[1].strip() * sheet.width, role)
        sheet.put(sheet.width - 1, y, row[2], role)


def _draw_corners(sheet: Sheet, tile: Tile, row: int) -> None:
    """The digit and the sign stand in a row inside any frame, unless they would crowd a score."""
    margin = int(sheet.height >= _FRAMED)
    is_above_the_middle = row < (sheet.height - 1) // 2
    if is_above_the_middle or not (tile.cursor or (tile.value and sheet.width < 9)):
        sheet.put(margin + row, row, tile.key, Role.FAINT if tile.is_best else Role.GRID)
    if (sheet.height > 2 or not tile.cursor) and not tile.in_the_line and sheet.width >= 4:
        role = Role.LOSS if tile.sign == "?" else Role.ACCENT
        sheet.put(sheet.width - 1 - margin, row, tile.sign, role)
