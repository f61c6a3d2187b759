"""A cell of the board as lines of text, at any size."""

from typing import NamedTuple

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.value import Value
from ttt_tui.game.cells import Cell, cells_of
from ttt_tui.game.position import Player, Position
from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Line, Role, player_role, score_role
from ttt_tui.text.words import score_sign, value_label
from ttt_tui.ui.drawing.marks import mark_rows

_CURSOR, _OUTLINE = "┏┓┗┛━┃", "┌┐└┘─│"
_FRAMED = 4
"""A tile of this height has room for a whole frame."""


class Strike(NamedTuple):
    """The stroke through a completed line."""

    winner: Player
    stroke: str


class Tile(NamedTuple):
    mark: Player | None = None
    value: Value | None = None
    worth: int = 0
    """The score for the one who looks at it, which may not be the player to move."""
    estimate: str = ""
    key: str = ""
    """The digit that plays the cell."""
    sign: str = ""
    """For the last move: a dot, or a question mark if it was a mistake."""
    cursor: bool = False
    strike: Strike | None = None


def tiles_of(position: Position, analysis: Analysis | None = None, viewer: int = 1) -> list[Tile]:
    """A tile for each cell. Without an analysis, no score is shown."""
    values, strikes = analysis.moves if analysis else {}, _strikes(position)
    return [
        Tile(
            position.mark_at(cell),
            value := values.get(cell),
            viewer * (value.score or 0) if value else 0,
            strike=strikes.get(cell),
        )
        for cell in range(position.rules.size)
    ]


def tile_lines(tile: Tile, width: int, height: int, ascii_only: bool, untinted: bool) -> list[Line]:
    """Where the terminal can show no tint, a tile gets an outline instead."""
    sheet = Sheet(width, height, Role.ACCENT if tile.cursor else Role.PLAIN)
    if tile.strike:
        _draw_stroke(sheet, tile.strike, ascii_only)
    elif height >= _FRAMED and (tile.cursor or untinted):
        _draw_frame(sheet, *((_CURSOR, Role.ACCENT) if tile.cursor else (_OUTLINE, Role.GRID)))
    middle = (height - 1) // 2
    if tile.mark:
        _draw_mark(sheet, tile.mark, ascii_only)
    elif tile.value:
        middle = _draw_score(sheet, tile, tile.value)
    elif untinted and height < _FRAMED:
        sheet.centre(middle, "·", Role.GRID)
    if tile.key and (height > 2 or not tile.value):
        sheet.put(1 if height >= _FRAMED else 0, 0, tile.key, Role.GRID)
    if tile.sign and not tile.strike:
        role = Role.LOSS if tile.sign == "?" else Role.ACCENT
        sheet.put(width - 1 - (height >= _FRAMED), 0, tile.sign, role)
    if tile.cursor and height < _FRAMED:
        sheet.put(0, middle, "[", Role.ACCENT)
        sheet.put(width - 1, middle, "]", Role.ACCENT)
    return sheet.lines()


def _draw_mark(sheet: Sheet, mark: Player, ascii_only: bool) -> None:
    room = sheet.height - 2 * (sheet.height >= _FRAMED) - 2 * (sheet.height > 9)
    rows = mark_rows(mark, sheet.width - 1 - (sheet.height > 2), room, ascii_only)
    left, role = (sheet.width - len(rows[0])) // 2, player_role(mark)
    for y, row in enumerate(rows, start=(sheet.height - len(rows)) // 2):
        for x, char in enumerate(row, start=left):
            if char != " ":
                sheet.put(x, y, char, role)


def _draw_score(sheet: Sheet, tile: Tile, value: Value) -> int:
    """The number with its words under it, since a bare 0 reads as O. Returns the number's row."""
    width, height = sheet.width, sheet.height
    role = score_role(tile.worth if value.score is not None else None)
    short = {1: "win", 0: "draw", -1: "loss", None: ""}[value.score]
    fits = value.plies and len(value_label(value)) <= width - 2 * tile.cursor
    words = value_label(value) if fits else short
    if height == 1:
        sign = "=" if value.score == 0 else score_sign(value.score)
        sheet.centre(0, short if short and width >= 6 else sign[: max(1, width - 2)], role)
        return 0
    row = (height - 1 - bool(tile.estimate)) // 2
    sheet.centre(row, score_sign(value.score), role)
    sheet.centre(row + 1, words, role if value.score else Role.FAINT)
    if tile.estimate:
        sheet.centre(min(row + 2, height - 1), tile.estimate, Role.ESTIMATE)
    return row


def _draw_frame(sheet: Sheet, frame: str, role: Role) -> None:
    *corners, edge, side = tuple(frame)
    for y in range(sheet.height):
        sheet.put(0, y, side, role)
        sheet.put(sheet.width - 1, y, side, role)
    for y, (left, right) in ((0, corners[:2]), (sheet.height - 1, corners[2:])):
        sheet.put(0, y, f"{left}{edge * (sheet.width - 2)}{right}", role)


def _draw_stroke(sheet: Sheet, strike: Strike, ascii_only: bool) -> None:
    width, height, role = sheet.width, sheet.height, player_role(strike.winner)
    if strike.stroke == "━":
        sheet.put(0, (height - 1) // 2, "━" * width, role)
    elif strike.stroke == "┃":
        stroke = "▐▌" if width % 2 == 0 and height > 2 and not ascii_only else "┃"
        for y in range(height):
            sheet.put((width - 1) // 2 if height > 1 else 0, y, stroke, role)
    else:
        for x in range(width):
            half_row = (x if strike.stroke == "╲" else width - 1 - x) * 2 * height // width
            if height > 2 and not ascii_only:
                sheet.put(x, half_row // 2, "▀▄"[half_row % 2], role)
            elif x in (0, width - 1):
                sheet.put(x, half_row // 2, strike.stroke, role)


def _strikes(position: Position) -> dict[Cell, Strike]:
    width, winner = position.rules.width, position.winner
    strokes = {1: "━", width: "┃", width + 1: "╲", width - 1: "╱"}
    return {
        cell: Strike(winner, strokes[cells[1] - cells[0]])
        for cells in map(cells_of, position.lines_of(position.turn.other))
        for cell in cells
        if winner
    }
