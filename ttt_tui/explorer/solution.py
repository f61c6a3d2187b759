"""Every node's true value, which an ordering of the moves and the frontier of a drawing need."""

from collections.abc import Sequence
from enum import StrEnum

from ttt_tui.engine.solver import Stop, StoppedError, never
from ttt_tui.explorer.trees import Node, Tree, maximizes
from ttt_tui.game.errors import UnreadableError

MOST_POSITIONS = 120_000
"""This is just enough for every position of a 4x3 board."""


class TooLargeError(UnreadableError):
    @classmethod
    def beyond(cls, limit: int) -> "TooLargeError":
        return cls(
            f"this search visits more than {limit:,} nodes: try a smaller depth or a later position"
        )


class Order(StrEnum):
    READING = "reading"
    BEST = "best"
    WORST = "worst"


class Solution:
    """Minimax with a memory, down to a depth. It may raise `TooLargeError` or `StoppedError`."""

    def __init__(self, tree: Tree, depth: float, stop: Stop = never) -> None:
        self._tree, self._depth, self._stop = tree, depth, stop
        self._known: dict[Node, tuple[float, int]] = {}

    def value(self, node: Node) -> float:
        return self._solve(node)[0]

    def size(self, node: Node) -> int:
        """How many nodes the tree has from here down, which is how many minimax visits."""
        return self._solve(node)[1]

    def ordered(self, node: Node, order: Order) -> Sequence[Node]:
        """The children, with the best or the worst for the one who chooses first."""
        tree = self._tree
        if tree.depth(node) >= self._depth:
            return tree.children(node)
        highest_first = maximizes(tree, tree.depth(node)) == (order is Order.BEST)
        return sorted(tree.children(node), key=self.value, reverse=highest_first)

    def _solve(self, node: Node) -> tuple[float, int]:
        if node not in self._known:
            if len(self._known) > MOST_POSITIONS:
                raise TooLargeError.beyond(MOST_POSITIONS)
            if self._stop():
                raise StoppedError
            tree, depth = self._tree, self._tree.depth(node)
            below = [self._solve(c) for c in tree.children(node)] if depth < self._depth else []
            best = max if maximizes(tree, depth) else min
            value = best((value for value, _ in below), default=tree.value(node))
            self._known[node] = value, 1 + sum(size for _, size in below)
        return self._known[node]
