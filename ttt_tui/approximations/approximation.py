"""What the methods share: the rules of 3x3 in a quick form, and the form of an approximation.

A state is a position as the player to move sees it: that player's marks, then the other's.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from ttt_tui.game import CLASSIC, Cell, Mask, cells_of, lines_among

State = tuple[Mask, Mask]

START: State = (0, 0)


class Opinion(NamedTuple):
    """What an approximation makes of one position."""

    move: Cell
    estimates: Mapping[Cell, float]
    """For the moves that it has looked at, from -1 to +1. None of them is proven."""
    visits: Mapping[Cell, int] = {}
    """For a method that learns from games: how many of them lie behind each estimate."""


class Approximation(NamedTuple):
    """A method as it stands at one budget."""

    opinion: Callable[[State], Opinion]
    stored: int = 0
    """How many numbers it keeps between moves."""


@cache
def moves(state: State) -> dict[Cell, State]:
    """Each move, with the state that it leads to. A finished game has none."""
    mine, theirs = state
    empty = 0 if lines_among(CLASSIC, theirs) else CLASSIC.full & ~(mine | theirs)
    return {cell: (theirs, mine | 1 << cell) for cell in cells_of(empty)}


@cache
def successors(state: State) -> tuple[State, ...]:
    """The states that the moves lead to."""
    return tuple(moves(state).values())


@cache
def result(state: State) -> int:
    """A finished game's score for the player to move: a loss, or else a draw."""
    return -1 if lines_among(CLASSIC, state[1]) else 0


def greedy(estimates: dict[Cell, float]) -> Opinion:
    """Play the move with the highest estimate."""
    return Opinion(max(estimates, key=estimates.__getitem__), estimates)
