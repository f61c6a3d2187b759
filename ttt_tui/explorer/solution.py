"""Every node's true value, the orders of moves that follow from it, and the limits on size."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ttt_tui.engine.solver import Stop, StoppedError, never
from ttt_tui.explorer.trees import Node, Tree, maximizes
from ttt_tui.game.errors import UnreadableError


class SizeLimits(NamedTuple):
    nodes: int
    """How many visits a trace may hold. Each takes up to 44 bytes."""
    positions: int
    """How many positions a table may hold. Each takes about 500 bytes."""


USUAL_LIMITS = SizeLimits(nodes=600_000, positions=120_000)
"""These are just enough for minimax on the empty 3x3 board, and for a table of 4x3."""
GUEST_LIMITS = SizeLimits(nodes=600_000, positions=20_000)
"""A search and the engine's own table fit together in a guest's memory."""


class TooLargeError(UnreadableError):
    @classmethod
    def beyond(cls, limit: int) -> "TooLargeError":
        """The error for a search that has passed one of its limits."""
        return cls(
            f"this search visits more than {limit:,} nodes: try a smaller depth or a later position"
        )


class Order(StrEnum):
    READING = "reading"
    BEST = "best"
    WORST = "worst"

    @property
    def words(self) -> str:
        return "reading order" if self is Order.READING else f"{self} first"


class Solution:
    """Minimax with a memory, down to a depth. It may raise `TooLargeError` or `StoppedError`."""

    def __init__(self, tree: Tree, depth: float, limits: SizeLimits, stop: Stop = never) -> None:
        self._tree = tree
        self._depth = depth
        self._most_positions = limits.positions
        self.stop = stop
        self._known: dict[Node, tuple[float, int]] = {}

    def value(self, node: Node) -> float:
        return self._solve(node)[0]

    def size(self, node: Node) -> int:
        """How many nodes the tree has from here down, which is how many minimax visits."""
        return self._solve(node)[1]

    def ordered(self, node: Node, order: Order) -> Sequence[Node]:
        """The children, with the best or the worst for the one who chooses first."""
        tree = self._tree
        if order is Order.READING or tree.depth(node) >= self._depth:
            return tree.children(node)
        highest_first = maximizes(tree, tree.depth(node)) == (order is Order.BEST)
        return sorted(tree.children(node), key=self.value, reverse=highest_first)

    def _solve(self, node: Node) -> tuple[float, int]:
        if node not in self._known:
            if len(self._known) > self._most_positions:
                raise TooLargeError.beyond(self._most_positions)
            if self.stop():
                raise StoppedError
            tree = self._tree
            depth = tree.depth(node)
            below = [self._solve(c) for c in tree.children(node)] if depth < self._depth else []
            best = max if maximizes(tree, depth) else min
            value = best((value for value, _ in below), default=tree.value(node))
            self._known[node] = value, 1 + sum(size for _, size in below)
        return self._known[node]
