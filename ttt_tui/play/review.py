"""Where a game was decided. A move is a mistake only when it lowers the score."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.solver import Solver, Stop, never
from ttt_tui.engine.value import Value
from ttt_tui.game import Cell, Game, Position


class Turn(NamedTuple):
    """One move of a game, among its alternatives. Scores are for the player who moved."""

    ply: int
    cell: Cell
    analysis: Analysis

    @property
    def position(self) -> Position:
        """The position before the move."""
        return self.analysis.position

    @property
    def value(self) -> Value:
        return self.analysis.moves[self.cell]

    @property
    def before(self) -> int | None:
        return self.analysis.value.score

    @property
    def after(self) -> int | None:
        return self.value.score

    @property
    def better(self) -> tuple[Cell, ...]:
        """Every move that is proven to have a higher score."""
        played = self.after
        return tuple(
            cell
            for cell, (score, _) in self.analysis.moves.items()
            if played is not None and score is not None and score > played
        )

    @property
    def mistake(self) -> bool:
        return bool(self.better)

    @property
    def faster(self) -> tuple[Cell, ...]:
        """The best moves, if this one wins but is proven to take longer."""
        slow = self.after == 1 and self.value.complete and self.value != self.analysis.value
        return (self.analysis.best or ()) if slow else ()


class Review(NamedTuple):
    game: Game
    turns: tuple[Turn, ...]

    @classmethod
    def of(cls, game: Game, known: Mapping[Position, Analysis]) -> "Review":
        """The review as far as some analyses go. All else in it is unproven."""
        turns = (
            Turn(ply, cell, known.get(position) or Analysis.unproven(position))
            for ply, (position, cell) in enumerate(game.choices, 1)
        )
        return cls(game, tuple(turns))

    @property
    def proven(self) -> int:
        """How many turns are wholly proven."""
        return sum(turn.analysis.complete for turn in self.turns)

    @property
    def complete(self) -> bool:
        return self.proven == len(self.turns)

    @property
    def position_to_study(self) -> Position:
        """A finished game has no tree, so take the position before the move that decided it."""
        if not self.game.position.finished or not self.turns:
            return self.game.position
        return self.decisive.position if self.decisive else self.turns[-4:][0].position

    @property
    def decisive(self) -> Turn | None:
        """The last mistake, once every later move is proven not to be one."""
        for turn in reversed(self.turns):
            if turn.mistake:
                return turn
            if turn.after is None or turn.after != turn.before:
                break
        return None


def review_game(game: Game, solver: Solver, stop: Stop = never) -> Iterator[Review]:
    """Ever fuller reviews. The late positions go first: they are quick, and help with the rest."""
    known: dict[Position, Analysis] = {}
    yield Review.of(game, known)
    for position in reversed(game.positions[:-1]):
        for analysis in solver.analyze(position, stop):
            known[position] = analysis
            yield Review.of(game, known)
        if stop():
            return
