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
    position = Position(rules, x, o, turn or Player.X)
    if turn and first not in (None, position.first):
        return position, f"it can't be {turn}'s turn if {first} began"
    if not turn and position.first is not (first or Player.X):
        position = Position(rules, x, o, Player.O)
    fault = _fault(position)
    if fault and not (first or turn):
        begun_by_o = position._replace(turn=position.turn.other)
        if o.bit_count() > x.bit_count() or not _fault(begun_by_o):
            return begun_by_o, _fault(begun_by_o)
    return position, fault


def _fault(position: Position) -> str | None:
    """Why no game can reach a position, or `None` if one can."""
    xs = position.x.bit_count()
    os = position.o.bit_count()
    ahead = Player.X if xs > os else Player.O
    if abs(xs - os) > 1:
        return f"{ahead} moved twice: the board has {xs} X and {os} O"
    if xs != os and ahead is position.turn:
        return f"{ahead} has more marks, so {ahead} began and {ahead.other} is to move"
    # Only the last move can have made a line, so all lines are its player's and run through it.
    if position.lines_of(position.turn):
        return f"play went on after {position.turn} completed a line"
    shared_cells = position.rules.full
    for line in position.lines_of(position.turn.other):
        shared_cells &= line
    return None if shared_cells else f"play went on after {position.turn.other} completed a line"
