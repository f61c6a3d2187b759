"""A search that is cut off at a depth, where it counts open lines. The budget is that depth."""

import random
from collections.abc import Iterator
from functools import cache, partial
from itertools import count

from ttt_tui.approximations.approximation import (
    Approximation,
    Opinion,
    State,
    greedy,
    moves,
    result,
)
from ttt_tui.game import CLASSIC


def evaluate(state: State) -> float:
    """The lines that are still open to the mover, less those open to the other player.

    It is scaled to lie strictly between a loss and a win.
    """
    mine, theirs = state
    open_to_me = sum(not line & theirs for line in CLASSIC.lines)
    open_to_them = sum(not line & mine for line in CLASSIC.lines)
    return (open_to_me - open_to_them) / 10


@cache  # This changes no answer. It only makes it quicker to judge every position.
def negamax(state: State, depth: int) -> float:
    """Minimax from the mover's point of view, with a guess where the depth runs out."""
    if not moves(state):
        return result(state)
    if depth == 0:
        return evaluate(state)
    return max(-negamax(after, depth - 1) for after in moves(state).values())


def opinion(state: State, depth: int) -> Opinion:
    """Search each move to the depth, and play the one that looks best."""
    return greedy({cell: -negamax(after, depth - 1) for cell, after in moves(state).items()})


def improve(dice: random.Random) -> Iterator[Approximation]:
    """The search at depth 1, 2, 3 and so on."""
    for depth in count(1):
        yield Approximation(partial(opinion, depth=depth))
