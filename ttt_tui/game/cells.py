"""Cells and sets of cells.

A cell is its index in reading order, from 0. A mask is a set of cells: bit n stands for cell n.
"""

from collections.abc import Iterable

Cell = int
Mask = int


def mask_of(cells: Iterable[Cell]) -> Mask:
    """The mask that holds these cells."""
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def cells_of(mask: Mask) -> tuple[Cell, ...]:
    """The cells of a mask, in reading order."""
    cells = []
    while mask:
        lowest = mask & -mask
        cells.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(cells)
