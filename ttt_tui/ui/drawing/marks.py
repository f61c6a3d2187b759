"""X and O at every size, by one formula.

A character is about twice as high as it is wide, and holds two by two quadrant blocks. Lengths here
are in characters' widths, so a mark of side 8 is 8 columns wide and 4 rows high.
"""

import math
from functools import cache

from ttt_tui.console.charset import Charset
from ttt_tui.game import Player

_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
"""By four bits: top left, top right, bottom left and bottom right."""
_ASCII = {Player.X: ["\\ /", " X ", "/ \\"], Player.O: ["/~\\", "| |", "\\_/"]}
_SMALLEST_SIDE = 4


@cache
def mark_rows(player: Player, side: int, width: int, height: int, charset: Charset) -> list[str]:
    """A mark in the middle of so many characters. One that is too small to draw is a letter."""
    if side < _SMALLEST_SIDE or charset is Charset.ASCII:
        picture = _ASCII[player] if side >= _SMALLEST_SIDE and height >= 3 else [str(player)]
        above = (height - len(picture)) // 2
        return [""] * above + [row.rjust((width + len(row)) // 2) for row in picture]
    # The Linux console has half blocks but no quadrants, so both halves look at the middle.
    halves = (0.5, 0.5) if charset is Charset.CONSOLE else (0.25, 0.75)

    def character(column: int, row: int) -> str:
        points = [(column + across, 2 * row + down) for down in (0.5, 1.5) for across in halves]
        inked = [_is_inked(player, side, x - width / 2, y - height) for x, y in points]
        return _QUADRANTS[sum(bit << place for place, bit in enumerate(inked))]

    return ["".join(character(column, row) for column in range(width)) for row in range(height)]


def _is_inked(player: Player, side: int, x: float, y: float) -> bool:
    """Whether the mark covers a point, which is measured from its centre."""
    radius = side / 2
    stroke = 0.5 + side / 9
    if player is Player.X:
        return abs(abs(x) - abs(y)) <= 0.65 * stroke and max(abs(x), abs(y)) < radius
    return radius - stroke <= math.hypot(x, y) <= radius
