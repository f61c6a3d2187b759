"""Lines that are one or two marks short."""

from ttt_tui.game.cells import Cell, Mask, cells_of
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import Rules


def gaps(rules: Rules, marks: Mask, blocked: Mask, missing: int = 1) -> Mask:
    """The empty cells of the lines that lack just `missing` marks, and are not blocked."""
    found = 0
    unmarked = ~marks
    for line in rules.lines:
        if not line & blocked and (line & unmarked).bit_count() == missing:
            found |= line
    return found & unmarked


def threats(position: Position, player: Player) -> tuple[Cell, ...]:
    """The cells at which a player would complete a line."""
    return cells_of(gaps(position.rules, position.marks(player), position.marks(player.other)))


def attacks(position: Position, player: Player) -> dict[Cell, tuple[Cell, ...]]:
    """The cells at which a player would make a threat, each with all the threats then standing."""
    rules = position.rules
    marks = position.marks(player)
    blocked = position.marks(player.other)
    return {
        cell: cells_of(gaps(rules, marks | 1 << cell, blocked))
        for cell in cells_of(gaps(rules, marks, blocked, missing=2))
    }


def forks(position: Position, player: Player) -> tuple[Cell, ...]:
    """The cells at which a player would have two threats or more."""
    return tuple(cell for cell, made in attacks(position, player).items() if len(made) > 1)


def threatened_lines(position: Position, player: Player) -> tuple[Mask, ...]:
    """The lines that a player could complete with one move."""
    marks = position.marks(player)
    return tuple(line for line in open_lines(position, player) if (line & ~marks).bit_count() == 1)


def open_lines(position: Position, player: Player) -> list[Mask]:
    """The lines in which the other player has no mark."""
    blocked = position.marks(player.other)
    return [line for line in position.rules.lines if not line & blocked]


def open_lines_through(position: Position, player: Player, cell: Cell) -> tuple[Mask, ...]:
    """A player's open lines that hold a cell."""
    return tuple(line for line in open_lines(position, player) if line >> cell & 1)


def safe_cells(position: Position, player: Player) -> int:
    """How many empty cells would complete no line for a player. Misère play turns on this."""
    return position.empty.bit_count() - len(threats(position, player))
