"""Lines that are one or two marks short."""

from ttt_tui.game.cells import Cell, Mask, cells_of
from ttt_tui.game.position import Player, Position


def threats(position: Position, player: Player) -> tuple[Cell, ...]:
    """The empty cells at which a player would complete a line."""
    return cells_of(_gaps(position, player, 1))


def threatening_cells(position: Position, player: Player) -> tuple[Cell, ...]:
    """The empty cells at which a player would make a new threat."""
    return cells_of(_gaps(position, player, 2))


def open_lines(position: Position, player: Player) -> list[Mask]:
    """The lines in which the other player has no mark."""
    blocked = position.marks(player.other)
    return [line for line in position.rules.lines if not line & blocked]


def _gaps(position: Position, player: Player, missing: int) -> Mask:
    empty, gaps = position.empty, 0
    for line in open_lines(position, player):
        if (line & empty).bit_count() == missing:
            gaps |= line & empty
    return gaps
