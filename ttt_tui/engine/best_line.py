"""One best line: how a game goes when the winner hurries and the loser stalls.

Many moves are often equally good. Among those, each side plays the one that a person would.
"""

from collections.abc import Iterator

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.solver import Solver, Stop, StoppedError
from ttt_tui.engine.value import Value
from ttt_tui.game.cells import Cell
from ttt_tui.game.game import Moves
from ttt_tui.game.position import Player, Position
from ttt_tui.game.threats import attacks, open_lines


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
    winner = position.turn if value.score == 1 else position.turn.other
    plies = value.plies
    while not position.finished:
        if plies:
            cell = _keeping_the_plies(position, winner, plies, solver, stop)
            plies -= 1
        else:
            cell, unproven = solver.choose(position, stop)
            if unproven:
                raise StoppedError
        yield cell
        position = position.play(cell)


def _keeping_the_plies(
    position: Position, winner: Player, plies: int, solver: Solver, stop: Stop
) -> Cell:
    """A best move, in a position that the winner wins in just so many plies."""
    is_attacking = position.turn is winner
    # The winner must still win in time, and the loser must not lose any sooner.
    limit = plies - 1 if is_attacking else plies - 2
    return next(
        cell
        for cell in _natural_order(position, is_attacking)
        if solver.wins_within(position.play(cell), winner, limit, stop) == is_attacking
    )


def _natural_order(position: Position, attacking: bool) -> list[Cell]:
    """The moves, in the order in which a person would look at them.

    A cell counts for more the fuller the open lines through it are, whoever's they are. A player
    who is attacking looks at threats first. Misère play turns the order round.
    """
    weights = dict.fromkeys(position.moves, 0)
    for player in Player:
        for line in open_lines(position, player):
            weight = 4 ** (line & position.marks(player)).bit_count()
            for cell in weights:
                weights[cell] += weight * (line >> cell & 1)
    if position.rules.misere:
        return sorted(weights, key=weights.__getitem__)
    threatening = attacks(position, position.turn) if attacking else {}
    return sorted(weights, key=lambda cell: (cell not in threatening, -weights[cell]))
