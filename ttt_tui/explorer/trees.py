"""Game trees. Every value is for max, who is the player at the root of a board's tree."""

import random
from collections.abc import Hashable, Mapping, Sequence
from functools import reduce
from math import inf
from operator import getitem
from typing import Any, Protocol

from ttt_tui.game.cells import Mask, cells_of
from ttt_tui.game.position import Player, Position

Node = Any
"""Each kind of tree has its own kind of node, which can be a key of a dictionary."""
Path = tuple[int, ...]
"""Which child to take at each level, counted from 0."""
Nested = float | list["Nested"]


class Tree(Protocol):
    root: Hashable
    height: int
    """The most moves from the root to an end."""
    root_maximizes: bool
    highest: float
    """No node is worth more than this, or less than its negative."""
    branch_noun: tuple[str, str]

    def children(self, node: Node) -> Sequence[Node]:
        """The nodes that one move leads to, in reading order. A finished game has none."""

    def value(self, node: Node) -> float:
        """What a node is worth without looking further. An unfinished game counts as 0."""

    def depth(self, node: Node) -> int: ...

    def name(self, node: Node) -> str:
        """The name that the tree's author gave to a node, or nothing."""

    def position(self, node: Node) -> Position | None:
        """The board to draw for a node, if there is one."""

    def move(self, parent: Node, child: Node) -> str | int:
        """A cell's name, or a branch's number."""

    def move_words(self, parent: Node, child: Node) -> str: ...

    def node_words(self, node: Node) -> str: ...

    def leaf_words(self, node: Node) -> str: ...

    def value_words(self, value: float) -> str: ...

    def given_leaves(self) -> Sequence[Node]:
        """The leaves that were listed to make the tree, from left to right."""


def maximizes(tree: Tree, depth: int) -> bool:
    """Whether it is max who chooses at that depth."""
    return (depth % 2 == 0) == tree.root_maximizes


def _number_words(value: float, plus: str) -> str:
    if abs(value) == inf:
        return "+∞" if value > 0 else "−∞"
    return f"{'−' if value < 0 else plus if value else ''}{abs(value):.10g}"


_Marks = tuple[Mask, Mask]
_MOST_CELLS_REMEMBERED = 60_000
"""The boards that a tree remembers have this many cells together. All those of 3x3 fit."""


class BoardTree:
    """The games from a position. A node is the root player's marks, then the other's."""

    root_maximizes = True
    highest = 1.0
    branch_noun = ("move", "moves")

    def __init__(self, start: Position) -> None:
        self.start = start
        self.root: Hashable = (start.mine, start.theirs)
        self.height = start.empty.bit_count()
        self._known: dict[_Marks, tuple[int, list[_Marks]]] = {}

    def children(self, node: _Marks) -> Sequence[Node]:
        return (self._known.get(node) or self._look_at(node))[1]

    def value(self, node: _Marks) -> float:
        return (self._known.get(node) or self._look_at(node))[0]

    def depth(self, node: _Marks) -> int:
        return ((node[0] | node[1]) & self.start.empty).bit_count()

    def name(self, node: _Marks) -> str:
        return ""

    def position(self, node: _Marks) -> Position:
        root_player = self.start.turn
        x, o = node if root_player is Player.X else node[::-1]
        turn = root_player.other if self.depth(node) % 2 else root_player
        return Position(self.start.rules, x, o, turn)

    def move(self, parent: _Marks, child: _Marks) -> str:
        return self.start.rules.name((sum(child) - sum(parent)).bit_length() - 1)

    def move_words(self, parent: _Marks, child: _Marks) -> str:
        return f"{self.position(parent).turn} {self.move(parent, child)}"

    def node_words(self, node: _Marks) -> str:
        return "/".join(self.position(node).rows)

    def leaf_words(self, node: _Marks) -> str:
        winner = self.position(node).winner
        result = f"{winner} has won" if winner else "it is a draw"
        return f"{result}, which is worth {self.value_words(self.value(node))}"

    def value_words(self, value: float) -> str:
        return _number_words(value, plus="+")

    def given_leaves(self) -> Sequence[Node]:
        return []

    def _look_at(self, node: _Marks) -> tuple[int, list[_Marks]]:
        # Minimax meets each 3x3 position a hundred times, so the rules are asked only once.
        if len(self._known) * self.start.rules.size > _MOST_CELLS_REMEMBERED:
            self._known.clear()
        position = self.position(node)
        mine, theirs = node
        winner = position.winner
        bits = [] if winner else [1 << cell for cell in cells_of(position.empty)]
        if position.turn is self.start.turn:
            children = [(mine | bit, theirs) for bit in bits]
        else:
            children = [(mine, theirs | bit) for bit in bits]
        value = 0 if winner is None else 1 if winner is self.start.turn else -1
        self._known[node] = value, children
        return value, children


class NumberTree:
    """Nested lists of numbers. A node is the path to it: which child was taken at each level."""

    highest = inf
    branch_noun = ("branch", "branches")

    def __init__(
        self, lists: Nested, root_maximizes: bool = True, names: Mapping[Path, str] = {}
    ) -> None:
        self.root: Hashable = ()
        self.lists = lists
        self.root_maximizes = root_maximizes
        self._names = names
        self.height = max(map(len, self.given_leaves()))

    def children(self, node: Path) -> Sequence[Node]:
        item = self._item(node)
        return [(*node, index) for index in range(len(item))] if isinstance(item, list) else []

    def value(self, node: Path) -> float:
        item = self._item(node)
        return 0 if isinstance(item, list) else item

    def depth(self, node: Path) -> int:
        return len(node)

    def name(self, node: Path) -> str:
        return self._names.get(node, "")

    def position(self, node: Path) -> None:
        return None

    def move(self, parent: Path, child: Path) -> int:
        return child[-1] + 1

    def move_words(self, parent: Path, child: Path) -> str:
        return self.name(child) or f"branch {self.move(parent, child)}"

    def node_words(self, node: Path) -> str:
        numbers = ".".join(str(index + 1) for index in node)
        return self.name(node) or (f"node {numbers}" if node else "the root")

    def leaf_words(self, node: Path) -> str:
        return f"this leaf is worth {self.value_words(self.value(node))}"

    def value_words(self, value: float) -> str:
        return _number_words(value, plus="")

    def given_leaves(self, node: Path = ()) -> Sequence[Node]:
        below = [leaf for child in self.children(node) for leaf in self.given_leaves(child)]
        return below or [node]

    def _item(self, node: Path) -> Nested:
        lists: Any = self.lists
        return reduce(getitem, node, lists)  # type: ignore[no-any-return]


def random_numbers(levels: int, branches: int, dice: random.Random) -> Nested:
    """Nested lists with leaves from 0 to 20, which is the size that homework has."""
    if not levels:
        return dice.randint(0, 20)
    return [random_numbers(levels - 1, branches, dice) for _ in range(branches)]
