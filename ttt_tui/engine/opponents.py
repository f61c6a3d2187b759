"""The four levels. The lower ones err as people do, by not looking far enough ahead."""

import random
from enum import StrEnum

from ttt_tui.engine.lookahead import foresee
from ttt_tui.engine.solver import Choice, Solver, Stop, never
from ttt_tui.game.position import Position


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    PERFECT = "perfect"


SIGHT = {Level.EASY: 1, Level.MEDIUM: 2, Level.HARD: 4}
"""Plies of lookahead. One takes a win, two also blocks, and four also makes and stops forks."""


def opponent_move(
    level: Level, position: Position, solver: Solver, seed: int, stop: Stop = never
) -> Choice:
    """A level's move. The same seed and position always give the same one."""
    if level is Level.PERFECT:
        return solver.choose(position, stop)
    ranks = {cell: foresee(position, cell, SIGHT[level]).rank for cell in position.moves}
    top = max(ranks.values())
    dice = random.Random(f"{seed} {position}")
    return Choice(dice.choice([cell for cell, rank in ranks.items() if rank == top]))
