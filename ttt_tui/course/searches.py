"""The searches as the lessons show them, for a tree of nested lists.

They take the same steps as those in `explorer.textbook`, without the arguments for a game and a
depth, which a beginner does not need yet.
"""

from math import inf
from typing import Any


def is_leaf(node: Any) -> bool:
    return not isinstance(node, list)


def worth(leaf: Any) -> float:
    return float(leaf)


def children(node: Any) -> list[Any]:
    return list(node)


def minimax(node: Any, is_max: bool) -> float:
    if is_leaf(node):
        return worth(node)
    value = -inf if is_max else inf
    for child in children(node):
        found = minimax(child, not is_max)
        if is_max:  # noqa: SIM108
            value = max(value, found)
        else:
            value = min(value, found)
    return value


def alphabeta(node: Any, alpha: float, beta: float, is_max: bool) -> float:
    if is_leaf(node):
        return worth(node)
    value = -inf if is_max else inf
    for child in children(node):
        found = alphabeta(child, alpha, beta, not is_max)
        if is_max:
            value = max(value, found)
            alpha = max(alpha, value)
        else:
            value = min(value, found)
            beta = min(beta, value)
        if alpha >= beta:
            break
    return value
