"""Puzzles: the positions of ordinary 3x3 in which the choice matters, sorted into themes."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.value import Value
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC
from ttt_tui.game.symmetry import canonical, orientations
from ttt_tui.game.threats import forks, threats


class Theme(StrEnum):
    """From easy to hard."""

    WIN = "win"
    BLOCK = "block"
    FORK = "fork"
    STOP_FORK = "stop-fork"
    ONLY_DRAW = "only-draw"
    WIN_IN_THREE = "win-in-three"


_WINS = {Value(1, 1): Theme.WIN, Value(1, 3): Theme.FORK, Value(1, 5): Theme.WIN_IN_THREE}


class Puzzle(NamedTuple):
    theme: Theme
    position: Position

    @property
    def key(self) -> str:
        """The same for every orientation. The store keeps it, so it must never change."""
        return str(canonical(self.position))

    @property
    def analysis(self) -> Analysis:
        return table_for(CLASSIC).look_up(self.position)

    @property
    def solutions(self) -> tuple[Cell, ...]:
        """Every theme's task is met by just the best moves."""
        return self.analysis.best or ()


@cache
def all_puzzles() -> tuple[Puzzle, ...]:
    """One for each symmetry class that has a theme."""
    table, puzzles = table_for(CLASSIC), []
    seen: set[Position] = set()
    for position in table.positions():
        if position not in seen:
            seen.update(orientations(position))
            if theme := _theme(table.look_up(position)):
                puzzles.append(Puzzle(theme, position))
    return tuple(puzzles)


def _theme(analysis: Analysis) -> Theme | None:
    position, value = analysis.position, analysis.value
    if len({move.score for move in analysis.moves.values()}) < 2:
        return None  # No move changes the result.
    if value == Value(1, 1):
        return Theme.WIN
    if threats(position, position.turn.other):
        return Theme.BLOCK
    if value.score == 1:
        return _WINS.get(value)
    if len(analysis.best or ()) == 1:
        return Theme.ONLY_DRAW
    return Theme.STOP_FORK if forks(position, position.turn.other) else None
