"""A puzzle: a position in which the choice matters."""

from enum import StrEnum
from typing import NamedTuple

from ttt_tui.engine.solver import Solver, Stop
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import CLASSIC
from ttt_tui.game.symmetry import canonical
from ttt_tui.game.threats import forks, threats

MOST_ANSWERS = 3
LONGEST_WIN = 7
"""In the winner's own moves."""


class Theme(StrEnum):
    """From easy to hard."""

    WIN = "win"
    BLOCK = "block"
    FORK = "fork"
    STOP_FORK = "stop-fork"
    ONLY_DRAW = "only-draw"
    DEEP = "deep"  # A forced win in three or more.


MISERE_THEMES = (Theme.ONLY_DRAW, Theme.DEEP)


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
        position, me = self.position, self.position.turn
        if position.rules.misere or threats(position, me.other):
            return False
        return not any(threats(position.play(cell), me) for cell in self.answers)

    @property
    def difficulty(self) -> int:
        """0 to win now, 1 to block, 2 to fork, and from 3 on two steps for each further move."""
        if self.theme is Theme.DEEP:
            return 2 * (self.wins_in or 0) - 3 + self.is_quiet
        return {Theme.WIN: 0, Theme.BLOCK: 1}.get(self.theme, 2)


def key_of(position: Position) -> str:
    """The same for every orientation. The store keeps it, so it must never change."""
    rules = position.rules
    suffix = "" if rules == CLASSIC else f";{rules.k}{';misere' if rules.misere else ''}"
    return f"{canonical(position)}{suffix}"


def keeps_the_score(
    position: Position, cell: Cell, to_win: bool, solver: Solver, stop: Stop
) -> bool:
    """Whether a move wins, or if the task is not `to_win`, whether it does not lose."""
    after, me = position.play(cell), position.turn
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


def _theme_of(position: Position, moves: int | None) -> Theme | None:
    """The theme of a position that is won in so many moves, before its answers are counted."""
    them = position.turn.other
    if moves is not None and moves >= 3:
        return Theme.DEEP
    if position.rules.misere:
        return Theme.ONLY_DRAW if moves is None else None
    if moves == 1:
        return Theme.WIN
    if threats(position, them):
        return Theme.BLOCK
    if moves == 2:
        return Theme.FORK
    return Theme.STOP_FORK if forks(position, them) else Theme.ONLY_DRAW


def as_a_puzzle(
    position: Position, theme: Theme | None, solver: Solver, stop: Stop
) -> Puzzle | None:
    """The puzzle in a position, if it has one of that theme. It may raise `StoppedError`.

    Without a theme, any position will do in which some move keeps the score and some does not.
    """
    moves = _wins_in(position, solver, stop)
    found = _theme_of(position, moves)
    if theme not in (None, found, Theme.ONLY_DRAW if found is Theme.STOP_FORK else None):
        return None
    if moves is None and _wins(position, position.turn, solver, stop):
        return None  # The win is too long for a puzzle.
    most = {Theme.DEEP: MOST_ANSWERS, Theme.ONLY_DRAW: 1}.get(theme) if theme else None
    answers = []
    for cell in position.moves:
        if keeps_the_score(position, cell, moves is not None, solver, stop):
            answers.append(cell)
        if most and len(answers) > most:
            return None
    if found is Theme.STOP_FORK and len(answers) == 1:
        found = Theme.ONLY_DRAW
    if theme not in (None, found) or not 0 < len(answers) < len(position.moves):
        return None
    return Puzzle(found or Theme.FORK, position, moves, tuple(answers))


def _wins(position: Position, player: Player, solver: Solver, stop: Stop) -> bool:
    if position.finished:
        return position.winner is player
    return solver.wins_within(position, player, position.empty.bit_count(), stop)
