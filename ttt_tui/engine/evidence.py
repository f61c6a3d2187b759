"""The lines of play behind a reason. Finding them may take a search, so a worker does it."""

from contextlib import suppress
from typing import NamedTuple

from ttt_tui.engine.best_line import best_moves
from ttt_tui.engine.engine import uses_table
from ttt_tui.engine.search.search import Search
from ttt_tui.engine.solver import Solver, Stop, StoppedError, plies_to_win
from ttt_tui.engine.value import Value
from ttt_tui.game import Cell, Moves, Position
from ttt_tui.game.threats import threats

_LONGEST_DANGER = 11
"""In plies. A longer attack is too long to follow in a reason, and slow to find."""


class Evidence(NamedTuple):
    best_line: Moves = ()
    """For a move that wins or loses: one best line, beginning with that move."""
    danger: Moves = ()
    """For a move that draws: how the other side would win if the mover passed, up to the fork."""


def find_evidence(
    position: Position, cell: Cell, value: Value, solver: Solver, stop: Stop
) -> Evidence:
    """A move's evidence. It is empty if the value is not wholly proven, or if the stop fires."""
    with suppress(StoppedError):
        if value.score == 0:
            return Evidence(danger=_danger(position, solver, stop))
        if value.score and value.plies:
            left = Value(-value.score, value.plies - 1)
            return Evidence((cell, *best_moves(position.play(cell), left, solver, stop)))
    return Evidence()


def _danger(position: Position, solver: Solver, stop: Stop) -> Moves:
    attacker = position.turn.other
    if position.rules.misere or threats(position, attacker):
        return ()
    if uses_table(position.rules):  # The table holds no position that a pass leads to.
        solver = Search(position.rules, megabytes=1)
    passed = position._replace(turn=attacker)
    plies = plies_to_win(solver, passed, attacker, _LONGEST_DANGER, stop)
    return tuple(best_moves(passed, Value(1, plies), solver, stop))[:-2] if plies else ()
