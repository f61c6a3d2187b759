"""A cell of the board as lines of text, at any size."""

from typing import NamedTuple

from textual.renderables.digits import DIGITS, DIGITS3X3, DIGITS3X3_BOLD

from ttt_tui.console.charset import Charset
from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.value import Value
from ttt_tui.game.position import Player, Position
from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Line, Role, score_role
from ttt_tui.text.words import score_sign, value_label, value_noun
from ttt_tui.ui.drawing.marks import mark_rows

_FRAMED = 4
"""A tile of this height has room for a frame."""
_FOR_LARGE_DIGITS = 8


class Tile(NamedTuple):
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


def tile_lines(tile: Tile, width: int, height: int, charset: Charset, untinted: bool) -> list[Line]:
    """A mark has no role, since the stylesheet colours it. An `untinted` tile gets an outline."""
    sheet = Sheet(width, height)
    is_outlined = untinted and height >= _FRAMED and not tile.in_the_line
    middle = (height - 1) // 2
    if tile.mark:
        side = _side_of_the_mark(width, height, is_outlined=untinted and height >= _FRAMED)
        if tile.in_the_line and side == 2 * height:
            side = 0  # A mark that reaches the edges would cut a filled tile in two.
        for y, row in enumerate(mark_rows(tile.mark, side, width, height, charset)):
            sheet.put(0, y, row)
    elif tile.value:
        middle = _draw_score(sheet, tile, tile.value, charset)
        if tile.is_chosen:
            sheet.put(
                max(0, width // 2 - (5 if height >= _FOR_LARGE_DIGITS else 3)),
                middle,
                "▸",
                Role.ACCENT,
            )
    elif tile.estimate:
        sheet.centre(middle, tile.estimate, Role.ESTIMATE)
    elif untinted and not is_outlined:
        sheet.centre(middle, "·", Role.GRID)
    if tile.cursor and height >= _FRAMED:
        is_open = bool(tile.mark) and not untinted
        _draw_frame(sheet, "┏┓┗┛━┃", Role.ACCENT, is_open)
        _draw_corners(sheet, tile, row=0 if is_open else 1)
        return sheet.lines()
    if tile.cursor:
        _draw_brackets(sheet, middle)
        tile = tile._replace(key=tile.key if middle else "")  # The digit would cover a bracket.
    elif is_outlined:
        _draw_frame(sheet, "┌┐└┘─│", Role.GRID)
    _draw_corners(sheet, tile, row=1 if is_outlined else 0)
    return sheet.lines()


def _side_of_the_mark(width: int, height: int, is_outlined: bool) -> int:
    """It leaves a margin above and below that grows with the tile, and room for the cursor."""
    if is_outlined:
        side = 2 * (height - 2)
    elif height == 2:
        side = 4
    else:
        side = 2 * (height - 1 - height // 7)
    return min(side, (width - 2) // 2 * 2)


def _draw_score(sheet: Sheet, tile: Tile, value: Value, charset: Charset) -> int:
    """The number with its words under it, since a bare 0 reads as O. Returns the number's row."""
    role = score_role(tile.worth if value.score is not None else None)
    room = sheet.width - 2
    if sheet.height == 1:
        sign = "=" if value.score == 0 else score_sign(value.score)
        noun = value_noun(value)
        sheet.centre(0, noun if noun and room >= len("draw") else sign, role)
        return 0
    row = (sheet.height - 1 - bool(tile.estimate)) // 2
    # The words lie beside the cursor's frame, but below its brackets.
    room = room if sheet.height >= _FRAMED else sheet.width
    fitting = [words for words in (value_label(value), value_noun(value)) if len(words) <= room]
    sign = "=" if value.score == 0 and not fitting else score_sign(value.score)
    role = Role.STRONG if tile.is_best and not value.score else role
    if sheet.height >= _FOR_LARGE_DIGITS and value.score is not None and charset is Charset.UNICODE:
        for y, digits in enumerate(
            _large(f"{value.score:+}" if value.score else "0", tile.is_best)
        ):
            sheet.centre(row - 2 + y, digits, role)
    else:
        sheet.centre(row, sign, role)
    if sheet.height > 2 or not tile.estimate:
        sheet.centre(row + 1, next(iter(fitting), ""), role if value.score else Role.FAINT)
    if tile.estimate:
        sheet.centre(min(row + 2, sheet.height - 1), tile.estimate, Role.ESTIMATE)
    return row


def _large(number: str, is_bold: bool) -> list[str]:
    """In three rows, as Textual's `Digits` draws it."""
    rows = DIGITS3X3_BOLD if is_bold else DIGITS3X3
    return ["".join(rows[3 * DIGITS.index(sign) + y].ljust(3) for sign in number) for y in range(3)]


def _draw_brackets(sheet: Sheet, row: int) -> None:
    """A tile that is too narrow for both brackets and a score keeps the score whole."""
    if sheet.width >= 4:
        sheet.put(0, row, "[", Role.ACCENT)
        sheet.put(sheet.width - 1, row, "]", Role.ACCENT)
    else:
        sheet.put(sheet.width - 1, row, "‹", Role.ACCENT)


def _draw_frame(sheet: Sheet, frame: str, role: Role, is_open: bool = False) -> None:
    """An open frame has only its sides and corners, since a mark reaches into the other edges."""
    top_left, top_right, bottom_left, bottom_right, edge, side = tuple(frame)
    last = sheet.width - 1
    for y in range(sheet.height):
        sheet.put(0, y, side, role)
        sheet.put(last, y, side, role)
    for y, left, right in ((0, top_left, top_right), (sheet.height - 1, bottom_left, bottom_right)):
        sheet.put(0, y, left if is_open else left + edge * last, role)
        sheet.put(last, y, right, role)


def _draw_corners(sheet: Sheet, tile: Tile, row: int) -> None:
    """The digit and the sign stand in a row inside any frame, unless they would crowd a score."""
    margin = int(sheet.height >= _FRAMED)
    is_above_the_middle = row < (sheet.height - 1) // 2
    is_blank = not tile.value and not tile.cursor
    is_wide = sheet.width >= 9 and not tile.cursor
    if tile.key and (is_above_the_middle or is_blank or is_wide):
        sheet.put(margin + row, row, tile.key, Role.GRID)
    is_free = sheet.height > 2 or not tile.cursor
    if tile.sign and is_free and not tile.in_the_line and sheet.width >= 4:
        role = Role.LOSS if tile.sign == "?" else Role.ACCENT
        sheet.put(sheet.width - 1 - margin, row, tile.sign, role)
