"""A puzzle: a position in which the choice matters."""

from typing import NamedTuple

from ttt_tui.engine.solver import Solver, Stop
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import CLASSIC
from ttt_tui.game.symmetry import canonical
from ttt_tui.game.threats import threats
from ttt_tui.puzzles.themes import FORK, THEMES, Theme

LONGEST_WIN = 7
"""In the winner's own moves."""


class Puzzle(NamedTuple):
    theme: Theme
    position: Position
    wins_in: int | None
    """In the solver's own moves, or `None` if the task is to hold the draw."""
    answers: tuple[Cell, ...]
    """Every move that keeps the score."""

    @property
    def key(self) -> str:
        return key_of(self.position)

    @property
    def is_quiet(self) -> bool:
        """Whether no answer makes or blocks a threat, which makes a win harder to see."""
        position = self.position
        me = position.turn
        if position.rules.misere or threats(position, me.other):
            return False
        return not any(threats(position.play(cell), me) for cell in self.answers)

    @property
    def difficulty(self) -> int:
        """3 for a win in three, 2 more for each further move, and 1 more if it is quiet."""
        return 2 * (self.wins_in or 0) - 3 + self.is_quiet


def key_of(position: Position) -> str:
    """The same for every orientation. The store keeps it, so it must never change."""
    rules = position.rules
    suffix = "" if rules == CLASSIC else f";{rules.k}{';misere' if rules.misere else ''}"
    return f"{canonical(position)}{suffix}"


def keeps_the_score(
    position: Position, cell: Cell, to_win: bool, solver: Solver, stop: Stop
) -> bool:
    """Whether a move wins, or if the task is not `to_win`, whether it does not lose."""
    after = position.play(cell)
    me = position.turn
    if to_win:
        return _wins(after, me, solver, stop)
    return not _wins(after, me.other, solver, stop)


def _wins_in(position: Position, solver: Solver, stop: Stop) -> int | None:
    """In how many of their own moves the player to move wins, if within `LONGEST_WIN`."""
    for moves in range(1, min(LONGEST_WIN, (position.empty.bit_count() + 1) // 2) + 1):
        # A misère win comes with the other side's move, and so one ply later.
        if solver.wins_within(
            position, position.turn, 2 * moves - (not position.rules.misere), stop
        ):
            return moves
    return None


def as_a_puzzle(
    position: Position, theme: Theme | None, solver: Solver, stop: Stop
) -> Puzzle | None:
    """The puzzle in a position, if it has one of that theme. It may raise `StoppedError`.

    Without a theme, any position will do in which some move keeps the score and some does not.
    """
    wins_in = _wins_in(position, solver, stop)
    if theme and not _fits(theme, position, wins_in):
        return None
    if wins_in is None and _wins(position, position.turn, solver, stop):
        return None  # The win is too long for a puzzle.
    answers = []
    for cell in position.moves:
        if keeps_the_score(position, cell, wins_in is not None, solver, stop):
            answers.append(cell)
        if theme and len(answers) >= theme.answers.stop:
            return None
    if not 0 < len(answers) < len(position.moves):
        return None
    if theme and len(answers) not in theme.answers:
        return None
    theme = theme or _nearest_theme(position, wins_in, len(answers))
    return Puzzle(theme, position, wins_in, tuple(answers))


def _fits(theme: Theme, position: Position, wins_in: int | None) -> bool:
    return (theme.in_misere or not position.rules.misere) and theme.fits(position, wins_in)


def _nearest_theme(position: Position, wins_in: int | None, answers: int) -> Theme:
    """The first theme that fits, if possible with so many answers. A short misère win has none."""
    fitting = [theme for theme in THEMES.values() if _fits(theme, position, wins_in)]
    exact = [theme for theme in fitting if answers in theme.answers]
    return [*exact, *fitting, FORK][0]


def _wins(position: Position, player: Player, solver: Solver, stop: Stop) -> bool:
    if position.finished:
        return position.winner is player
    return solver.wins_within(position, player, position.empty.bit_count(), stop)
