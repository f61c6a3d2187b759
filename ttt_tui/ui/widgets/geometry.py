"""How large the cells can be in a given space, and where each of them goes."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from ttt_tui.game.cells import Cell

_LABELS = (2, 1)
"""Columns for the row numbers, and rows for the column letters."""

_CELLS = [
    *((2 * height, height, 1) for height in (15, 13, 11, 9, 7)),
    *((width, height, 1) for width, height in ((11, 5), (10, 4), (8, 4), (7, 3), (6, 2), (5, 1))),
    *((width, 1, 0) for width in (4, 3)),
]
"""Each size of cell with the thickness of the lines between them, the largest first."""


class Geometry(NamedTuple):
    columns: int
    grid: Region
    cell_width: int
    cell_height: int
    line: int

    def region(self, cell: Cell) -> Region:
        row, column = divmod(cell, self.columns)
        return Region(
            self.grid.x + column * (self.cell_width + self.line),
            self.grid.y + row * (self.cell_height + self.line),
            self.cell_width,
            self.cell_height,
        )


@lru_cache(maxsize=8)
def fit(columns: int, rows: int, width: int, height: int) -> Geometry:
    """The largest board that fits, in the middle of the space."""
    for cell_width, cell_height, line in _CELLS:
        across, down = columns * (cell_width + line) - line, rows * (cell_height + line) - line
        spare_x, spare_y = width - _LABELS[0] - across, height - _LABELS[1] - down
        if spare_x >= 0 and spare_y >= 0:
            break
    x, y = _LABELS[0] + max(0, spare_x) // 2, _LABELS[1] + max(0, spare_y + 1) // 2
    return Geometry(columns, Region(x, y, across, down), cell_width, cell_height, line)
