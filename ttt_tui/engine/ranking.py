"""The order in which moves are listed. Some draws leave the other side more ways to go wrong."""

from typing import NamedTuple

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.engine import solved, uses_table
from ttt_tui.game import Cell, Position
from ttt_tui.game.threats import open_lines_through


class Merit(NamedTuple):
    """What sets one drawing move apart from the others."""

    points: int
    replies: int | None
    """If this is known, `points` counts those that lose. Otherwise it counts open lines."""


def merit(position: Position, cell: Cell) -> Merit:
    """A drawing move's merit. Only the table knows every reply's score without a search."""
    if not uses_table(position.rules):
        return Merit(len(open_lines_through(position, position.turn, cell)), None)
    replies = solved(position.play(cell)).moves.values()
    return Merit(sum(reply.score == -1 for reply in replies), len(replies))


def ranked_moves(analysis: Analysis) -> list[Cell]:
    """The moves, best first. In misère play an open line is a risk, so fewer is better."""
    position = analysis.position
    sign = 1 if position.rules.misere and not uses_table(position.rules) else -1

    def order(cell: Cell) -> tuple[int, int]:
        value = analysis.moves[cell]
        return -value.rank, sign * merit(position, cell).points if value.score == 0 else 0

    return sorted(analysis.moves, key=order)
