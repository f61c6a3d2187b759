"""How many nodes each method visits from one root, for students to check their own counters."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ttt_tui.engine.solver import Stop, never
from ttt_tui.explorer.methods import METHODS, new_trace
from ttt_tui.explorer.solution import Order, TooLargeError
from ttt_tui.explorer.trace import Search
from ttt_tui.explorer.trees import Tree


class Count(NamedTuple):
    search: Search
    nodes: int | None
    """`None` if there are more than a trace can hold."""
    unique: int | None = None


def searches(depth: float, order: Order = Order.READING) -> list[Search]:
    """Every method, with minimax first, and the strict form of each one that cuts."""
    names = sorted(METHODS, key=lambda name: name != "minimax")
    return [
        Search(name, depth, strict, order)
        for name in names
        for strict in ((True, False) if METHODS[name].CUTS else (False,))
    ]


def in_every_order(depth: float) -> list[Search]:
    """The order changes the count only for a method that cuts."""
    every = [search for order in Order for search in searches(depth, order)]
    return [each for each in every if each.order is Order.READING or METHODS[each.method].CUTS]


def compare(tree: Tree, wanted: Iterable[Search], stop: Stop = never) -> Iterator[Count]:
    for search in wanted:
        trace = new_trace(tree, search)
        try:
            if not trace.record(stop):
                return
        except TooLargeError:
            yield Count(search, None)
        else:
            yield Count(search, trace.nodes, trace.unique(stop))
