"""One best line: how a game goes when the winner hurries and the loser stalls.

Many moves are often equally good. Among those, each side plays the one that a person would.
"""

from collections.abc import Iterator

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.search.ordering import natural_order
from ttt_tui.engine.solver import Solver, Stop, StoppedError
from ttt_tui.engine.value import Value
from ttt_tui.game import Cell, Moves, Position


def best_line(analysis: Analysis, solver: Solver, stop: Stop) -> Moves | None:
    """The moves of one best line to the end of the game, or `None` if that is not proven."""
    if analysis.best is None:
        return None
    try:
        return tuple(best_moves(analysis.position, analysis.value, solver, stop))
    except StoppedError:
        return None


def best_moves(position: Position, value: Value, solver: Solver, stop: Stop) -> Iterator[Cell]:
    """A best line from a position whose value is known in full. It may raise `StoppedError`."""
    winner = {1: position.turn, -1: position.turn.other}.get(value.score or 0)
    # In a draw, each side puts its loss off until after the board is full.
    plies = value.plies or position.rules.size + 2
    while not position.finished:
        is_winning = position.turn is winner
        attacker = winner or position.turn.other
        # The winner must still win in time, and nobody may lose any sooner.
        limit = plies - 1 if is_winning else plies - 2
        cell = next(
            cell
            for cell in natural_order(position, is_winning)
            if solver.wins_within(position.play(cell), attacker, limit, stop) == is_winning
        )
        yield cell
        position = position.play(cell)
        plies -= 1
