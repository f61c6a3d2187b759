"""Minimax: look at every move, and at every answer to it."""

from math import inf

from ttt_tui.explorer.depth_first import DepthFirstTrace
from ttt_tui.explorer.trace import Rulebook
from ttt_tui.explorer.trees import Node


def minimax(
    game: Rulebook, node: Node, depth: float, maximizing: bool, trace: DepthFirstTrace
) -> float:
    trace.enter()
    children = game.children(node)
    if depth == 0 or not children:
        value = game.value(node)
    else:
        value = -inf if maximizing else inf
        for child in children:
            found = minimax(game, child, depth - 1, not maximizing, trace)
            if maximizing:  # noqa: SIM108
                value = max(value, found)
            else:
                value = min(value, found)
    trace.leave(value)
    return value


class MinimaxTrace(DepthFirstTrace):
    TITLE, FUNCTION = "Minimax", minimax

    def run(self, game: Rulebook) -> float:
        return minimax(game, self.tree.root, self.search.depth, self.tree.root_maximizes, self)


TRACE = MinimaxTrace
