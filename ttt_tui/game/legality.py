"""Whose turn a bare board implies, and whether any game can reach it."""

from ttt_tui.game.cells import Mask
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import Rules


def infer_position(
    rules: Rules, x: Mask, o: Mask, first: Player | None = None, turn: Player | None = None
) -> tuple[Position, str | None]:
    """The position for a board, and why no game can reach it, or `None` if one can.

    Where neither `first` nor `turn` is given, X began unless only a start by O explains the board.
    """
    odd = (x | o).bit_count() % 2
    is_stated = turn is not None
    if turn is None and first is not None:
        turn = first.other if odd else first
    if turn is not None:
        position = Position(rules, x, o, turn)
        if first and not is_stated and _lead(position, first.other) > 0:
            wrong_start = f"{first.other} has more marks, so {first.other} began, not {first}"
            return position, _too_many(position) or wrong_start
        if first not in (None, position.first):
            return position, f"it can't be {turn}'s turn if {first} began"
        return position, _fault(position)
    begun_by_x = Position(rules, x, o, Player.O if odd else Player.X)
    if (fault := _fault(begun_by_x)) is None:
        return begun_by_x, None
    begun_by_o = Position(rules, x, o, begun_by_x.turn.other)
    if (other_fault := _fault(begun_by_o)) is None:
        return begun_by_o, None
    return begun_by_x, other_fault if o.bit_count() > x.bit_count() else fault


def _lead(position: Position, player: Player) -> int:
    """How many more marks a player has than the other."""
    return position.marks(player).bit_count() - position.marks(player.other).bit_count()


def _too_many(position: Position) -> str | None:
    xs = position.x.bit_count()
    os = position.o.bit_count()
    ahead = Player.X if xs > os else Player.O
    return f"{ahead} moved twice: the board has {xs} X and {os} O" if abs(xs - os) > 1 else None


def _fault(position: Position) -> str | None:
    """Why no game can reach a position, or `None` if one can."""
    if fault := _too_many(position):
        return fault
    mover = position.turn
    if _lead(position, mover) > 0:
        return f"{mover} has more marks, so {mover} began and {mover.other} is to move"
    # Only the last move can have made a line, so all lines are its player's and run through it.
    if position.lines_of(position.turn):
        return f"play went on after {position.turn} completed a line"
    shared_cells = position.rules.full
    for line in position.lines_of(position.turn.other):
        shared_cells &= line
    return None if shared_cells else f"play went on after {position.turn.other} completed a line"
