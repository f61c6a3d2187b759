"""The lines of play behind a reason. Finding them may take a search, so a worker does it."""

from functools import lru_cache
from typing import NamedTuple

from ttt_tui.engine.best_line import decisive_line, winning_line
from ttt_tui.engine.engine import uses_table
from ttt_tui.engine.solver import Solver, Stop, StoppedError
from ttt_tui.engine.value import Value
from ttt_tui.game.cells import Cell, Mask, cells_of
from ttt_tui.game.game import Moves
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules
from ttt_tui.game.threats import gaps, threats

_LONGEST_RUN = 4
"""The most threats in a run, the fork included. A longer run is too long to follow in a reason."""

_LONGEST_DANGER = 11
"""The most plies of a danger that is no run of threats. It bounds the search as well."""


class Evidence(NamedTuple):
    best_line: Moves = ()
    """For a move that wins or loses: one best line, beginning with that move."""
    threat: Moves = ()
    """A line that wins if the other side passes, up to its fork.

    For a winning move it is the mover's run of threats, after the move. For a drawing move it is
    the other side's attack, before the move: the danger that the move meets.
    """


def find_evidence(
    position: Position, cell: Cell, value: Value, solver: Solver, stop: Stop
) -> Evidence:
    """A move's evidence. It is empty if the value is not wholly proven, or if the stop fires."""
    if not value.complete:
        return Evidence()
    try:
        if value.score == 0:
            return Evidence(threat=_run_after_a_pass(position) or _danger(position, solver, stop))
        line = decisive_line(position, cell, value, solver, stop)
    except StoppedError:
        return Evidence()
    return Evidence(line, _run_after_a_pass(position.play(cell)) if value.score == 1 else ())


def _danger(position: Position, solver: Solver, stop: Stop) -> Moves:
    """The attack that a pass would allow. The table holds no position that a pass leads to."""
    rules = position.rules
    attacker = position.turn.other
    if rules.misere or uses_table(rules) or threats(position, attacker):
        return ()
    passed = position._replace(turn=attacker)
    if not solver.wins_within(passed, attacker, _LONGEST_DANGER, stop):
        return ()
    plies = _LONGEST_DANGER
    while solver.wins_within(passed, attacker, plies - 2, stop):
        plies -= 2
    return winning_line(passed, attacker, plies, solver, stop)[:-2]


@lru_cache(maxsize=1)
def _run_after_a_pass(position: Position) -> Moves:
    """The shortest run of threats, ending in a fork, that the side which is not to move has."""
    rules = position.rules
    attacker = position.turn.other
    if rules.misere or position.finished or threats(position, attacker):
        return ()
    runs = (
        _run(rules, position.theirs, position.mine, length) for length in range(1, _LONGEST_RUN + 1)
    )
    return next(filter(None, runs), ())


def _run(rules: Rules, attacker: Mask, defender: Mask, length: int) -> Moves:
    """A run of so many threats at most. Each must also block any threat of the defender's."""
    must_block = gaps(rules, defender, attacker)
    for cell in cells_of(gaps(rules, attacker, defender, missing=2)):
        if must_block & ~(1 << cell):
            continue
        made = gaps(rules, attacker | 1 << cell, defender)
        if made.bit_count() > 1:
            return (cell,)
        if length > 1 and (rest := _run(rules, attacker | 1 << cell, defender | made, length - 1)):
            return (cell, *cells_of(made), *rest)
    return ()
