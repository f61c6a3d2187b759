"""Monte Carlo tree search, with UCT. The budget is the number of playouts for one move."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import count
from math import log, sqrt

from ttt_tui.approximations.approximation import (
    Approximation,
    Opinion,
    State,
    moves,
    result,
    successors,
)
from ttt_tui.game import Cell

EXPLORATION = sqrt(2)


class MonteCarloNode:
    """A state in the search's tree, with the results of the playouts that passed through it."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.untried = list(moves(state))
        self.children: dict[Cell, MonteCarloNode] = {}
        self.visits = 0
        self.total = 0
        """The sum of the playouts' scores, for the player who moved here."""


def select(node: MonteCarloNode) -> MonteCarloNode:
    """UCT: a child is worth its mean score, and a bonus for having been seldom tried."""
    bonus = EXPLORATION * sqrt(log(node.visits))
    return max(node.children.values(), key=lambda c: c.total / c.visits + bonus / sqrt(c.visits))


def expand(node: MonteCarloNode, dice: random.Random) -> MonteCarloNode:
    """Add a move that has not been tried to the tree."""
    move = node.untried.pop(dice.randrange(len(node.untried)))
    node.children[move] = MonteCarloNode(moves(node.state)[move])
    return node.children[move]


def play_out(state: State, dice: random.Random) -> int:
    """Play at random to the end. The score is for the player to move."""
    sign = 1
    while options := successors(state):
        state = dice.choice(options)
        sign = -sign
    return sign * result(state)


def search(state: State, playouts: int, dice: random.Random) -> Opinion:
    """Grow a tree by one node for each playout, and then play the most visited move."""
    root = MonteCarloNode(state)
    for _ in range(playouts):
        path = [root]
        while path[-1].children and not path[-1].untried:
            path.append(select(path[-1]))
        if path[-1].untried:
            path.append(expand(path[-1], dice))
        score = play_out(path[-1].state, dice)
        for node in reversed(path):  # Back the score up, for each side in turn.
            score = -score
            node.visits += 1
            node.total += score

    tried = root.children
    move = max(tried, key=lambda cell: (tried[cell].visits, tried[cell].total))
    return Opinion(
        move,
        estimates={cell: child.total / child.visits for cell, child in tried.items()},
        visits={cell: child.visits for cell, child in tried.items()},
    )


def improve(dice: random.Random) -> Iterator[Approximation]:
    """The search with 1, 2, 3 and more playouts."""
    for playouts in count(1):
        yield Approximation(partial(search, playouts=playouts, dice=dice))
