"""The searches as a textbook has them. They know nothing of tic-tac-toe, or of being recorded.

Every value is for max. A node at `depth` 0 is not searched any further.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from ttt_tui.explorer.trees import Node


class Rulebook(NamedTuple):
    """All that a search knows of a game."""

    children: Callable[[Node], Sequence[Node]]
    value: Callable[[Node], float]


def minimax(game: Rulebook, node: Node, depth: float, maximizing: bool) -> float:
    """Look at every move, and at every answer to it."""
    if depth == 0 or not game.children(node):
        return game.value(node)
    value = -inf if maximizing else inf
    for child in game.children(node):
        found = minimax(game, child, depth - 1, not maximizing)
        if maximizing:  # noqa: SIM108
            value = max(value, found)
        else:
            value = min(value, found)
    return value


def alphabeta(
    game: Rulebook, node: Node, depth: float, alpha: float, beta: float, maximizing: bool
) -> float:
    """Minimax that skips the moves which can't change the value at the root.

    Max is already sure of `alpha` by some other way, and min of `beta`. Once they meet, one of the
    two has no reason to let the game come here.
    """
    if depth == 0 or not game.children(node):
        return game.value(node)
    value = -inf if maximizing else inf
    for child in game.children(node):
        found = alphabeta(game, child, depth - 1, alpha, beta, not maximizing)
        if maximizing:
            value = max(value, found)
            alpha = max(alpha, value)
        else:
            value = min(value, found)
            beta = min(beta, value)
        if alpha >= beta:
            break
    return value


def strict_alphabeta(
    game: Rulebook, node: Node, depth: float, alpha: float, beta: float, maximizing: bool
) -> float:
    """Alpha-beta as some courses teach it, where a tie is not enough for a cut."""
    if depth == 0 or not game.children(node):
        return game.value(node)
    value = -inf if maximizing else inf
    for child in game.children(node):
        found = strict_alphabeta(game, child, depth - 1, alpha, beta, not maximizing)
        if maximizing:
            value = max(value, found)
            alpha = max(alpha, value)
        else:
            value = min(value, found)
            beta = min(beta, value)
        if alpha > beta:
            break
    return value


def backward_induction(
    game: Rulebook, root: Node, depth: float, maximizing: bool
) -> dict[Node, float]:
    """List each position once, and score them from the last layer back to the root."""
    layers = [[root]]
    while layers[-1] and len(layers) <= depth:
        children = (child for node in layers[-1] for child in game.children(node))
        each_once = dict.fromkeys(children)
        layers.append(list(each_once))
    table = {}
    for ply in reversed(range(len(layers))):
        best = max if maximizing == (ply % 2 == 0) else min
        for node in layers[ply]:
            if ply == depth or not game.children(node):
                table[node] = game.value(node)
            else:
                stored = [table[child] for child in game.children(node)]
                table[node] = best(stored)
    return table
