"""One best line: how a game goes when the winner hurries and the loser stalls.

Many moves are often equally good. Among those, each side plays the one that a person would.
"""

from collections.abc import Iterator

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.solver import Solver, Stop, StoppedError
from ttt_tui.engine.value import Value
from ttt_tui.game.cells import Cell
from ttt_tui.game.game import Game, Moves
from ttt_tui.game.position import Player, Position
from ttt_tui.game.threats import attacks, open_lines


def best_line(analysis: Analysis, solver: Solver, stop: Stop) -> Moves | None:
    """The moves of one best line to the end of the game, or `None` if that is not proven."""
    position = analysis.position
    best = analysis.best
    if not best:
        return best  # It is `None` while unproven, and empty in a finished position.
    try:
        if analysis.value.score == 0:
            return tuple(_drawn_line(position, solver, stop))
        # The slowest defence may be an odd move after one best move, and a block after another.
        lines = [decisive_line(position, cell, analysis.moves[cell], solver, stop) for cell in best]
        return min(lines, key=lambda line: _oddness(Game(position, line)))
    except StoppedError:
        return None


def decisive_line(
    position: Position, cell: Cell, value: Value, solver: Solver, stop: Stop
) -> Moves:
    """A best line from a move that wins or loses in known plies. It may raise `StoppedError`."""
    winner = position.turn if value.score == 1 else position.turn.other
    return (cell, *winning_line(position.play(cell), winner, (value.plies or 1) - 1, solver, stop))


def winning_line(
    position: Position, winner: Player, plies: int, solver: Solver, stop: Stop
) -> Moves:
    """A best line from a position that is won in just so many plies. It may be stopped too."""
    line = []
    for left in range(plies, 0, -1):
        moves = _natural_order(position, attacking=position.turn is winner)
        best = next(
            move for move in moves if _keeps_the_plies(position, move, winner, left, solver, stop)
        )
        line.append(best)
        position = position.play(best)
    return tuple(line)


def _natural_order(position: Position, attacking: bool = False) -> list[Cell]:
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


def _oddness(line: Game) -> list[int]:
    """How far down the natural order each of the loser's moves stands."""
    moves = zip(line.positions, line.moves, strict=False)
    return [
        _natural_order(at).index(cell) for at, cell in moves if at.turn is not line.position.winner
    ]


def _keeps_the_plies(
    position: Position, move: Cell, winner: Player, plies: int, solver: Solver, stop: Stop
) -> bool:
    """Whether a move is a best one, in a position that the winner wins in just so many plies."""
    after = position.play(move)
    if after.finished:
        return plies == 1 and after.winner is winner
    if position.turn is winner:
        return solver.wins_within(after, winner, plies - 1, stop)
    return not solver.wins_within(after, winner, plies - 2, stop)


def _drawn_line(position: Position, solver: Solver, stop: Stop) -> Iterator[Cell]:
    while not position.finished:
        cell, unproven = solver.choose(position, stop)
        if unproven:
            raise StoppedError
        yield cell
        position = position.play(cell)
