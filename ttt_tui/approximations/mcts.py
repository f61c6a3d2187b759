"""Monte Carlo tree search, with UCT. The budget is the number of playouts for one move."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import count
from math import log, sqrt

from ttt_tui.approximations.model import Model, Opinion, State, moves, result, successors

EXPLORATION = sqrt(2)


class Node:
    __slots__ = ("children", "state", "total", "untried", "visits")

    def __init__(self, state: State) -> None:
        self.state = state
        self.untried = list(successors(state))
        self.children: list[Node] = []
        self.visits = 0
        self.total = 0
        """The sum of the playouts' scores, for the player who moved here."""


def select(node: Node) -> Node:
    """UCT: a child is worth its mean score, and a bonus for having been seldom tried."""
    bonus = EXPLORATION * sqrt(log(node.visits))
    return max(node.children, key=lambda c: c.total / c.visits + bonus / sqrt(c.visits))


def expand(node: Node, dice: random.Random) -> Node:
    child = Node(node.untried.pop(dice.randrange(len(node.untried))))
    node.children.append(child)
    return child


def play_out(state: State, dice: random.Random) -> int:
    """Play at random to the end. The score is for the player to move."""
    sign = 1
    while options := successors(state):
        state, sign = dice.choice(options), -sign
    return sign * result(state)


def search(state: State, playouts: int, dice: random.Random) -> Opinion:
    root = Node(state)
    for _ in range(playouts):
        path = [node := root]
        while not node.untried and node.children:
            path.append(node := select(node))
        if node.untried:
            path.append(node := expand(node, dice))
        score = play_out(node.state, dice)
        for node in reversed(path):  # Back the score up, for each side in turn.
            score = -score
            node.visits += 1
            node.total += score

    cell_for = {after: cell for cell, after in moves(state).items()}
    most_visited = max(root.children, key=lambda child: (child.visits, child.total))
    means = {cell_for[child.state]: child.total / child.visits for child in root.children}
    return Opinion(cell_for[most_visited.state], means)


def improve(dice: random.Random) -> Iterator[Model]:
    for playouts in count(1):
        opinion = partial(search, playouts=playouts, dice=dice)
        yield Model(opinion, stored=0, work=f"{playouts:,} playout{'s' * (playouts > 1)}")
