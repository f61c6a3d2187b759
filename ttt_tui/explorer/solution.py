"""Every node's true value, the orders of moves that follow from it, and the limits on size."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ttt_tui.engine.solver import Stop, StoppedError, never
from ttt_tui.explorer.trees import Node, Tree, maximizes
from ttt_tui.game import UnreadableError


class SizeLimits(NamedTuple):
    nodes: int
    """How many visits a trace may hold. Each takes up to 40 bytes."""
    positions: int
    """How many positions a table may hold. Each takes about 500 bytes."""


USUAL_LIMITS = SizeLimits(nodes=600_000, positions=120_000)
"""These are just enough for minimax on the empty 3x3 board, and for a table of 4x3."""
GUEST_LIMITS = SizeLimits(nodes=600_000, positions=20_000)
"""A search and the engine's own table fit together in a guest's memory."""


class TooLargeError(UnreadableError):
    """A search has passed one of its limits."""


def check_progress(count: int, limit: int, stop: Stop) -> None:
    """Raise an error if a search is to end here, because of its size or because it was stopped."""
    if count > limit:
        raise TooLargeError(
            f"this search visits more than {limit:,} nodes: try a smaller depth or a later position"
        )
    if stop():
        raise StoppedError


class Order(StrEnum):
    READING = "reading"
    BEST = "best"
    WORST = "worst"

    @property
    def words(self) -> str:
        return "reading order" if self is Order.READING else f"{self} first"


class Solution:
    """Minimax with a memory, down to a depth. It may raise `TooLargeError` or `StoppedError`."""

    def __init__(self, tree: Tree, depth: float, limits: SizeLimits) -> None:
        self._tree = tree
        self._depth = depth
        self._limits = limits
        self.stop: Stop = never
        self._known: dict[Node, tuple[float, int]] = {}

    def value(self, node: Node) -> float:
        return self._solve(node)[0]

    def size(self, node: Node) -> int:
        """How many nodes the tree has from here down, which is how many minimax visits."""
        return self._solve(node)[1]

    def ordered(self, node: Node, order: Order) -> Sequence[Node]:
        """The children, with the best or the worst for the one who chooses first."""
        highest_first = maximizes(self._tree, node) == (order is Order.BEST)
        return sorted(self._tree.children(node), key=self.value, reverse=highest_first)

    def _solve(self, node: Node) -> tuple[float, int]:
        if node not in self._known:
            check_progress(len(self._known), self._limits.positions, self.stop)
            tree = self._tree
            children = tree.children(node) if tree.depth(node) < self._depth else []
            best = max if maximizes(tree, node) else min
            value = best(map(self.value, children), default=tree.value(node))
            self._known[node] = value, 1 + sum(map(self.size, children))
        return self._known[node]
