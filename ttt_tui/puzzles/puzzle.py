"""A puzzle: a position in which the choice matters."""

from itertools import islice
from typing import NamedTuple

from ttt_tui.engine.solver import Solver, Stop, plies_to_win
from ttt_tui.game import CLASSIC, Cell, Position, canonical
from ttt_tui.game.threats import threats
from ttt_tui.puzzles.themes import FORK, LONGEST_WIN, THEMES, Theme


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
    attacker = position.turn if to_win else position.turn.other
    return solver.wins_within(position.play(cell), attacker, position.rules.size, stop) == to_win


def as_a_puzzle(
    position: Position, theme: Theme | None, solver: Solver, stop: Stop
) -> Puzzle | None:
    """The puzzle in a position, if it has one of that theme. It may raise `StoppedError`.

    Without a theme, any position will do in which some move keeps the score and some does not.
    """
    me = position.turn
    plies = plies_to_win(solver, position, me, min(2 * LONGEST_WIN, len(position.moves)), stop)
    wins_in = (plies + 1) // 2 if plies else None
    if theme and not theme.fits(position, wins_in):
        return None
    if not wins_in and solver.wins_within(position, me, position.rules.size, stop):
        return None  # The win is too long for a puzzle.
    right = (c for c in position.moves if keeps_the_score(position, c, bool(wins_in), solver, stop))
    allowed = theme.answers if theme else range(1, position.rules.size)
    answers = tuple(islice(right, allowed.stop))  # One answer too many ends the search.
    if len(answers) not in allowed or answers == position.moves:
        return None
    theme = theme or _nearest_theme(position, wins_in, len(answers))
    return Puzzle(theme, position, wins_in, answers)


def _nearest_theme(position: Position, wins_in: int | None, answers: int) -> Theme:
    """The first theme that fits, if possible with so many answers. A short misère win has none."""
    fitting = [theme for theme in THEMES.values() if theme.fits(position, wins_in)]
    return max(fitting, key=lambda theme: answers in theme.answers, default=FORK)
