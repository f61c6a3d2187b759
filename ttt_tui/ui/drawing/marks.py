"""X and O at every size, drawn in half blocks: two square pixels to a character."""

import math
from functools import cache

from ttt_tui.game.position import Player

_DRAWN = {
    (4, 2): ("▀▄▄▀ ▄▀▀▄", "▄▀▀▄ ▀▄▄▀"),
    (5, 3): ("▀▄.▄▀ ..█.. ▄▀.▀▄", "▄▀▀▀▄ █...█ ▀▄▄▄▀"),
    (7, 3): ("▀█▄.▄█▀ ..███.. ▄█▀.▀█▄", "▄█▀▀▀█▄ ██...██ ▀█▄▄▄█▀"),
    (8, 3): ("▀█▄..▄█▀ ..████.. ▄█▀..▀█▄", "▄█▀▀▀▀█▄ ██....██ ▀█▄▄▄▄█▀"),
}
_ASCII = (r"\./ .X. /.\ ", r"/~\ |.| \_/")


@cache
def mark_rows(player: Player, width: int, height: int, ascii_only: bool) -> list[str]:
    """The largest picture of a mark that fits into so many characters."""
    if height >= 5 and width >= 2 * height and not ascii_only:
        return _rasterised(player, height)
    pictures = {(3, 3): _ASCII} if ascii_only else _DRAWN
    fitting = [(w, h) for w, h in pictures if w <= width and h <= height]
    if not fitting:
        return [player]
    picture = pictures[max(fitting)][player is Player.O]
    return [row.replace(".", " ") for row in picture.split()]


def _rasterised(player: Player, rows: int) -> list[str]:
    radius, stroke = rows, 1.1 + rows / 6

    def inked(column: int, row: int) -> bool:
        x, y = abs(column + 0.5 - radius), abs(row + 0.5 - radius)
        if player is Player.X:
            return abs(x - y) <= stroke * 0.7 and x + y < 2 * radius - stroke * 0.7
        return radius - stroke <= math.hypot(x, y) <= radius + 0.1

    return [
        "".join(" ▀▄█"[inked(x, 2 * row) + 2 * inked(x, 2 * row + 1)] for x in range(2 * radius))
        for row in range(rows)
    ]
