"""A search with its options, and the record of one run of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from ttt_tui.engine.solver import Stop, never
from ttt_tui.explorer.solution import USUAL_LIMITS, Order, SizeLimits, Solution
from ttt_tui.explorer.textbook import Rulebook
from ttt_tui.explorer.trees import Tree

if TYPE_CHECKING:
    from ttt_tui.explorer.moment import Moment


class SearchMethod(NamedTuple):
    """A textbook search, with its words. `methods` lists them."""

    algorithm: str
    """Its name on the command line."""
    title: str
    function: Callable[..., Any]
    trace_class: type["Trace"]
    moment_class: type["Moment"]
    cuts: bool = False
    """Whether it skips moves, so that their order matters."""
    strict: bool = False
    """Whether a tie is too little for a cut."""


class SearchOptions(NamedTuple):
    method: SearchMethod
    depth: float = inf
    order: Order = Order.READING

    def new_trace(self, tree: Tree, limits: SizeLimits = USUAL_LIMITS) -> "Trace":
        """A trace that is yet to be recorded."""
        return self.method.trace_class(tree, self, limits)


class Trace(ABC):
    """Each kind of search has a subclass, which runs its function and watches it from outside.

    A trace may be read while another thread is still recording it.
    """

    def __init__(self, tree: Tree, options: SearchOptions, limits: SizeLimits) -> None:
        self.tree = tree
        self.options = options
        self.method = options.method
        self.limits = limits
        self.nodes = 0
        """How many nodes have been visited, the root included."""
        self.value: float | None = None
        """The root's value, once the run has ended."""
        self.failure = ""
        """Why the run could not go on to its end, if it could not."""
        self.minimax_nodes = 0
        """For a method that cuts: how many nodes minimax would visit, once that is known."""
        self.solution = Solution(tree, options.depth, limits)
        in_order = partial(self.solution.ordered, order=options.order)
        self.children = tree.children if options.order is Order.READING else in_order

    def record(self, stop: Stop = never) -> None:
        """Run the search. It may raise `TooLargeError` or `StoppedError`."""
        self.solution.stop = stop
        self.value = self.run(Rulebook(self.children, self.tree.value), stop)

    @abstractmethod
    def run(self, game: Rulebook, stop: Stop) -> float: ...

    @property
    @abstractmethod
    def steps(self) -> int:
        """How many steps may be read."""

    @abstractmethod
    def skip(self, step: int, direction: int) -> int:
        """The step beyond the next subtree or layer, either way. It may not be recorded yet."""

    def moment(self, step: int) -> "Moment":
        """Step −1 is before the search has begun, when nothing is known."""
        return self.method.moment_class(self, step)

    @property
    def end(self) -> "Moment":
        """The moment at the last step."""
        return self.moment(self.steps - 1)

    def unique(self, stop: Stop) -> int | None:
        """For a method that visits each board once: how many differ under every symmetry."""
        return None
