"""The two kinds of game tree, which have the same attributes and methods.

Every value is for max, who is the player at the root of a board's tree.
"""

import random
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from math import inf
from operator import getitem
from typing import Any

from ttt_tui.game import Position

Node = Any
"""Each kind of tree has its own kind of node, which can be a key of a dictionary."""
Path = tuple[int, ...]
"""Which child to take at each level, counted from 0."""
Nested = float | list["Nested"]


def _number_words(value: float, plus: str) -> str:
    if abs(value) == inf:
        return "+∞" if value > 0 else "−∞"
    return f"{'−' if value < 0 else plus if value else ''}{abs(value):.10g}"


_MOST_CELLS_REMEMBERED = 60_000
"""The boards that a tree remembers have this many cells together. All those of 3x3 fit."""


def _positions_after(position: Position) -> Sequence[Position]:
    return [position.play(cell) for cell in position.moves]


class BoardTree:
    """The games from a position. A node is a position too."""

    root_maximizes = True
    highest = 1.0
    """No node is worth more than this, or less than its negative."""
    names: Mapping[Node, str] = {}

    def __init__(self, start: Position) -> None:
        self.root: Node = start
        self.height = start.empty.bit_count()
        """The most moves from the root to an end."""
        # Minimax meets each 3x3 position a hundred times, so the rules are asked only once.
        self.children = lru_cache(_MOST_CELLS_REMEMBERED // start.rules.size)(_positions_after)
        """The nodes that one move leads to, in reading order. A finished game has none."""

    def value(self, node: Position) -> float:
        """What a node is worth without looking further. An unfinished game counts as 0."""
        winner = node.winner
        return 0 if winner is None else 1 if winner is self.root.turn else -1

    def depth(self, node: Position) -> int:
        return self.height - node.empty.bit_count()

    def position(self, node: Position) -> Position:
        return node

    def move(self, parent: Position, child: Position) -> str:
        return parent.rules.name((parent.empty ^ child.empty).bit_length() - 1)

    def value_words(self, value: float) -> str:
        return _number_words(value, plus="+")

    def given_leaves(self) -> Sequence[Node]:
        return []


class NumberTree:
    """Nested lists of numbers. A node is the path to it: which child was taken at each level."""

    highest = inf

    def __init__(
        self, lists: Nested, root_maximizes: bool = True, names: Mapping[Path, str] = {}
    ) -> None:
        self.root: Node = ()
        self.lists = lists
        self.root_maximizes = root_maximizes
        self.names = names
        """The names that the tree's author gave to some of its nodes."""
        self.height = max(map(len, self.given_leaves()))

    def children(self, node: Path) -> Sequence[Node]:
        item = self._item(node)
        return [(*node, index) for index in range(len(item))] if isinstance(item, list) else []

    def value(self, node: Path) -> float:
        item = self._item(node)
        return 0 if isinstance(item, list) else item

    def depth(self, node: Path) -> int:
        return len(node)

    def position(self, node: Path) -> None:
        return None

    def move(self, parent: Path, child: Path) -> int:
        return child[-1] + 1

    def value_words(self, value: float) -> str:
        return _number_words(value, plus="")

    def given_leaves(self, node: Path = ()) -> Sequence[Node]:
        """The leaves that were listed to make the tree, from left to right."""
        below = [leaf for child in self.children(node) for leaf in self.given_leaves(child)]
        return below or [node]

    def _item(self, node: Path) -> Nested:
        return reduce(getitem, node, self.lists)  # type: ignore[arg-type]


Tree = BoardTree | NumberTree


def maximizes(tree: Tree, node: Node) -> bool:
    """Whether it is max who chooses at a node."""
    return (tree.depth(node) % 2 == 0) == tree.root_maximizes


def random_numbers(levels: int, branches: int, dice: random.Random) -> Nested:
    """Nested lists with leaves from 0 to 20, which is the size that homework has."""
    if not levels:
        return dice.randint(0, 20)
    return [random_numbers(levels - 1, branches, dice) for _ in range(branches)]
