"""Turning and mirroring the board, which changes no score."""

from functools import cache

from ttt_tui.game.cells import Cell, Mask, cells_of, mask_of
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules

Symmetry = tuple[Cell, ...]
"""Where each cell goes."""


@cache
def symmetries(rules: Rules) -> tuple[Symmetry, ...]:
    """Eight for a square board and four for any other. The first changes nothing."""
    width = rules.width
    height = rules.height
    mirrors = [
        tuple(row * width + column for row in rows for column in columns)
        for rows in (range(height), range(height)[::-1])
        for columns in (range(width), range(width)[::-1])
    ]
    if width != height:
        return tuple(mirrors)
    transposed = [
        tuple(cell % width * width + cell // width for cell in mirror) for mirror in mirrors
    ]
    return (*mirrors, *transposed)


def move_mask(mask: Mask, symmetry: Symmetry) -> Mask:
    """Where some cells go under a symmetry."""
    return mask_of(symmetry[cell] for cell in cells_of(mask))


def orientations(position: Position) -> list[Position]:
    """The position under each symmetry, repeats included."""
    return [
        position._replace(x=move_mask(position.x, symmetry), o=move_mask(position.o, symmetry))
        for symmetry in symmetries(position.rules)
    ]


def canonical(position: Position) -> Position:
    """The one position that stands for all of its orientations."""
    return min(orientations(position))
