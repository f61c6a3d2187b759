"""One record for each search, and what can be counted by running them."""

import random
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from ttt_tui.engine.solver import Stop, never
from ttt_tui.explorer import textbook
from ttt_tui.explorer.alphabeta import AlphaBetaTrace
from ttt_tui.explorer.depth_first import DepthFirstTrace
from ttt_tui.explorer.moment import NodeState
from ttt_tui.explorer.solution import USUAL_LIMITS, Order, SizeLimits, TooLargeError
from ttt_tui.explorer.table import TableTrace
from ttt_tui.explorer.trace import SearchMethod, SearchOptions, Trace
from ttt_tui.explorer.trees import NumberTree, Tree, random_numbers
from ttt_tui.game.errors import UnreadableError
from ttt_tui.text.words import counted

MINIMAX = SearchMethod(
    algorithm="minimax",
    title="Minimax",
    summary="looks at every move, and at every answer to it",
    function=textbook.minimax,
    trace_class=DepthFirstTrace,
)
ALPHABETA = SearchMethod(
    algorithm="alphabeta",
    title="Alpha-beta",
    summary="skips the moves that can't change the value at the root",
    function=textbook.alphabeta,
    trace_class=AlphaBetaTrace,
    cuts=True,
)
STRICT_ALPHABETA = SearchMethod(
    algorithm="alphabeta",
    title="Alpha-beta, strict",
    summary="skips moves too, but not on a tie",
    function=textbook.strict_alphabeta,
    trace_class=AlphaBetaTrace,
    cuts=True,
    strict=True,
)
BACKWARD_INDUCTION = SearchMethod(
    algorithm="table",
    title="Backward induction",
    summary="scores each position once, from the last move backwards",
    function=textbook.backward_induction,
    trace_class=TableTrace,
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
    visited = [end.root]
    cuts = 0
    for view in visited:
        children = end.children(view)
        visited += [child for child in children if child.state is NodeState.DONE]
        cuts += any(child.state is NodeState.CUT for child in children)
    return cuts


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


def counted_searches(orders: Sequence[Order], depth: float = inf) -> list[SearchOptions]:
    """Every method, and in each of the orders for a method that cuts."""
    return [
        SearchOptions(method, depth, order)
        for method in METHODS
        for order in (orders if method.cuts else [Order.READING])
    ]


def count_nodes(
    tree: Tree,
    depth: float,
    orders: Sequence[Order],
    limits: SizeLimits = USUAL_LIMITS,
    stop: Stop = never,
) -> Iterator[NodeCount]:
    """The count of each of the `counted_searches`, until it is stopped."""
    for options in counted_searches(orders, depth):
        trace = options.new_trace(tree, limits)
        try:
            if not trace.record(stop):
                return
            count = NodeCount(options, trace.nodes, trace.unique(stop))
        except TooLargeError:
            count = NodeCount(options, None)
        yield count
