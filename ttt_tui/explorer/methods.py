"""One record for each search, and what can be counted by running them."""

import random
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from ttt_tui.engine.solver import Stop, StoppedError, never
from ttt_tui.explorer import textbook
from ttt_tui.explorer.alphabeta import AlphaBetaMoment
from ttt_tui.explorer.depth_first import DepthFirstMoment, DepthFirstTrace
from ttt_tui.explorer.moment import NodeState
from ttt_tui.explorer.solution import USUAL_LIMITS, Order, SizeLimits, TooLargeError
from ttt_tui.explorer.table import TableMoment, TableTrace
from ttt_tui.explorer.trace import SearchMethod, SearchOptions, Trace
from ttt_tui.explorer.trees import NumberTree, Tree, random_numbers
from ttt_tui.game import UnreadableError
from ttt_tui.text.words import counted

MINIMAX = SearchMethod("minimax", "Minimax", textbook.minimax, DepthFirstTrace, DepthFirstMoment)
ALPHABETA = SearchMethod(
    "alphabeta", "Alpha-beta", textbook.alphabeta, DepthFirstTrace, AlphaBetaMoment, cuts=True
)
STRICT_ALPHABETA = ALPHABETA._replace(
    title="Alpha-beta, strict", function=textbook.strict_alphabeta, strict=True
)
BACKWARD_INDUCTION = SearchMethod(
    "table", "Backward induction", textbook.backward_induction, TableTrace, TableMoment
)
METHODS = (MINIMAX, STRICT_ALPHABETA, ALPHABETA, BACKWARD_INDUCTION)

_MOST_LEAVES_TRIED = 20_000


def method_named(algorithm: str, strict: bool = False) -> SearchMethod:
    """The method that the command line names. Only one that cuts has a strict form."""
    named = (method for method in METHODS if method.algorithm == algorithm)
    return next(method for method in named if not method.cuts or method.strict == strict)


def recorded(
    tree: Tree, method: SearchMethod = ALPHABETA, depth: float = inf, order: Order = Order.READING
) -> Trace:
    """The trace of a whole search. Raises `TooLargeError` past the usual limits."""
    trace = SearchOptions(method, depth, order).new_trace(tree)
    trace.record()
    return trace


def count_cuts(trace: Trace) -> int:
    """At how many nodes a recorded search skipped something."""
    end = trace.end
    cut = {view.path for view in end.descendants(end.root) if view.state is NodeState.CUT}
    return len({path[:-1] for path in cut} - cut)


def random_tree(
    shape: tuple[int, int],
    dice: random.Random,
    cuts: int = 0,
    options: SearchOptions = SearchOptions(ALPHABETA),
    root_maximizes: bool = True,
) -> NumberTree:
    """The first random tree, of so many levels and branches, in which alpha-beta cuts so often."""
    levels, branches = shape
    method = options.method if options.method.cuts else ALPHABETA
    most = 0
    for _ in range(_MOST_LEAVES_TRIED // max(branches**levels, 10)):
        tree = NumberTree(random_numbers(levels, branches, dice), root_maximizes)
        most = max(most, count_cuts(recorded(tree, method, options.depth, options.order)))
        if most >= cuts:
            return tree
    raise UnreadableError(
        f"no random {levels}x{branches} tree had {counted(cuts, 'cut')}: the most was {most}",
        "ask for fewer with --cuts, or for a larger tree with --random",
    )


class NodeCount(NamedTuple):
    """How many nodes one search visits, for students to check their own counters."""

    options: SearchOptions
    nodes: int | None
    """`None` if there are more than a trace can hold."""
    unique: int | None = None


EVERY_SEARCH = [
    SearchOptions(method, order=order)
    for method in METHODS
    for order in (Order if method.cuts else [Order.READING])
]
"""Every method, and in each order for a method that cuts."""


def count_nodes(
    tree: Tree,
    depth: float,
    orders: Sequence[Order],
    limits: SizeLimits = USUAL_LIMITS,
    stop: Stop = never,
) -> Iterator[NodeCount]:
    """The count of each method, in each of the orders for one that cuts, until it is stopped."""
    for options in EVERY_SEARCH:
        if options.method.cuts and options.order not in orders:
            continue
        trace = options._replace(depth=depth).new_trace(tree, limits)
        try:
            trace.record(stop)
            count = NodeCount(options, trace.nodes, trace.unique(stop))
        except TooLargeError:
            count = NodeCount(options, None)
        except StoppedError:
            return
        yield count
