"""One try at a puzzle. A win is played to its end, against the most stubborn defence."""

from typing import NamedTuple

from ttt_tui.engine.solver import Solver, Stop, StoppedError
from ttt_tui.game import Cell, Game
from ttt_tui.puzzles.puzzle import Puzzle, keeps_the_score


class Attempt(NamedTuple):
    """Immutable. The functions that take a solver may raise `StoppedError`."""

    puzzle: Puzzle
    game: Game
    wrong_ply: int | None = None
    """The ply of the move that let the score slip, if one has."""

    @property
    def solved(self) -> bool:
        if self.wrong_ply or not self.game.moves:
            return False
        return self.puzzle.wins_in is None or self.game.position.finished

    @property
    def over(self) -> bool:
        return self.solved or self.wrong_ply is not None

    def play(self, cell: Cell, solver: Solver, stop: Stop) -> "Attempt":
        """Any move that keeps the score counts. Raises `ImpossibleError` for an illegal one."""
        game = self.game.play(cell)
        to_win = self.puzzle.wins_in is not None
        is_right = keeps_the_score(self.game.position, cell, to_win, solver, stop)
        return Attempt(self.puzzle, game, None if is_right else len(game.moves))

    def undo(self) -> "Attempt":
        """Go back to before the wrong move, or else before the solver's last move."""
        ply = self.wrong_ply or len(self.game.moves)
        return Attempt(self.puzzle, self.game.until((ply - 1) // 2 * 2))

    def reply(self, solver: Solver, stop: Stop) -> "Attempt | None":
        """The defence to a right move, or the next move that refutes a wrong one, if any."""
        position = self.game.position
        me = self.puzzle.position.turn
        if position.finished or self.solved or (not self.wrong_ply and position.turn is me):
            return None
        # A wrong move that only draws gets a single reply.
        is_answered = self.wrong_ply and len(self.game.moves) > self.wrong_ply
        if is_answered and not solver.wins_within(position, me.other, position.rules.size, stop):
            return None
        cell, unproven = solver.choose(position, stop)
        if unproven:
            raise StoppedError
        return self._replace(game=self.game.play(cell))
