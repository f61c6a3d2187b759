"""The four levels. The lower ones err as people do, by not looking far enough ahead."""

import random
from enum import StrEnum
from typing import Self

from ttt_tui.engine.solver import Choice, Solver, Stop, never, plies_to_win
from ttt_tui.engine.value import DRAW, Value
from ttt_tui.game import Cell, Position


class Level(StrEnum):
    """Each level has its name, the plies that it looks ahead, and a sentence about it."""

    EASY = "easy", 1, "Easy takes a win when it sees one, and never blocks on purpose."
    MEDIUM = "medium", 2, "Medium takes a win and blocks a threat, but sees no fork coming."
    HARD = "hard", 4, "Hard makes and stops forks, but misses deeper traps."
    PERFECT = "perfect", None, "Perfect plays a proven best move. On 3×3 it cannot lose."

    sight: int | None
    about: str

    def __new__(cls, name: str, sight: int | None = None, about: str = "") -> Self:
        level = str.__new__(cls, name)
        level._value_ = name
        level.sight = sight
        level.about = about
        return level


def opponent_move(
    level: Level, position: Position, solver: Solver, seed: int, stop: Stop = never
) -> Choice:
    """A level's move. The same seed and position always give the same one."""
    if level.sight is None:
        return solver.choose(position, stop)
    ranks = {cell: foresee(position, cell, level.sight, solver).rank for cell in position.moves}
    top = max(ranks.values())
    rng = random.Random(f"{seed} {position}")
    return Choice(rng.choice([cell for cell, rank in ranks.items() if rank == top]))


def foresee(position: Position, cell: Cell, sight: int, solver: Solver) -> Value:
    """A move's value if the game is decided within `sight` plies. All else looks like a draw."""
    after = position.play(cell)
    for score, winner in ((1, position.turn), (-1, after.turn)):
        if (plies := plies_to_win(solver, after, winner, sight - 1, never)) is not None:
            return Value(score, plies + 1)
    return DRAW
