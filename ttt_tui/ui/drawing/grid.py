"""Where the board's tiles go, in a space of a given size."""

from typing import NamedTuple

from ttt_tui.game import Rules

_LABELS = 2
"""The columns at the left, for the rows' numbers. One row at the top has the columns' letters."""
_NARROWEST_TILE = 3
_BRACKETED_TILE = 4


class Grid(NamedTuple):
    """The size of a tile, the gaps between tiles, and the corner of the first."""

    width: int
    height: int
    gap_x: int
    gap_y: int
    left: int
    top: int


def fit_grid(rules: Rules, width: int, height: int, has_a_cursor: bool = True) -> Grid:
    """Make the tiles as large as they can be, and about as wide as they are high."""
    across = (width - _LABELS + 1) // rules.width - 1
    down = height // rules.height - 1
    # A score between the cursor's brackets matters more than the gaps between the tiles.
    gap_x = int(across >= (_BRACKETED_TILE if has_a_cursor else _NARROWEST_TILE))
    if gap_x:
        tile_height = max(1, min(down, across // 2))
        tile_width = min(across, _tile_width(tile_height))
    else:
        tile_height = 1
        tile_width = max(_NARROWEST_TILE, min(_BRACKETED_TILE, (width - _LABELS) // rules.width))
    gap_y = int(down > 0)
    spare_x = width - _LABELS - (rules.width * (tile_width + gap_x) - gap_x)
    spare_y = height - 1 - (rules.height * (tile_height + gap_y) - gap_y)
    return Grid(
        tile_width, tile_height, gap_x, gap_y, _LABELS + max(0, spare_x // 2), 1 + spare_y // 2
    )


def width_wanted(rules: Rules, height: int) -> int:
    """The width in which the tiles can take the whole height."""
    tile_height = max(1, height // rules.height - 1)
    return _LABELS + rules.width * (_tile_width(tile_height) + 1) + 1


def width_needed(rules: Rules) -> int:
    """The least width in which every score fits between the cursor's brackets."""
    return _LABELS + rules.width * _BRACKETED_TILE


def _tile_width(height: int) -> int:
    """Twelve columns hold "loses in 2" inside the cursor's frame."""
    return max(2 * height + 2, 12 if height > 2 else 4 + 2 * height)
