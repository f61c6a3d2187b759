"""Minimax as the lessons show it, for a tree of nested lists.

It takes the same steps as the one in `explorer.textbook`, without the arguments for a game and a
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
