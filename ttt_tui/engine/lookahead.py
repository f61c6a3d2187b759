"""What a player sees who looks only a few plies ahead."""

from ttt_tui.engine.value import DRAW, Value
from ttt_tui.game.cells import Cell, Mask, cells_of
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules
from ttt_tui.game.threats import gaps


def foresee(position: Position, cell: Cell, sight: int) -> Value:
    """A move's value if the game is decided within `sight` plies. All else looks like a draw."""
    rules = position.rules
    mine = position.mine
    theirs = position.theirs
    if gaps(rules, mine, theirs) >> cell & 1:
        return Value(-1 if rules.misere else 1, 1)
    for plies in range(1, sight):
        if _wins_within(rules, theirs, mine | 1 << cell, plies):
            return Value(-1, plies + 1)
        if _loses_within(rules, theirs, mine | 1 << cell, plies):
            return Value(1, plies + 1)
    return DRAW


def _wins_within(rules: Rules, mine: Mask, theirs: Mask, plies: int) -> bool:
    """Whether the player to move can force a win within so many plies."""
    completing = gaps(rules, mine, theirs)
    if completing and not rules.misere:
        return True
    others = rules.full & ~(mine | theirs | completing)
    return plies > 1 and any(
        _loses_within(rules, theirs, mine | 1 << cell, plies - 1) for cell in cells_of(others)
    )


def _loses_within(rules: Rules, mine: Mask, theirs: Mask, plies: int) -> bool:
    """Whether every move of the player to move loses within so many plies."""
    empty = rules.full & ~(mine | theirs)
    completing = gaps(rules, mine, theirs)
    if not empty or (completing and not rules.misere):
        return False
    return all(
        plies > 1 and _wins_within(rules, theirs, mine | 1 << cell, plies - 1)
        for cell in cells_of(empty & ~completing)
    )
