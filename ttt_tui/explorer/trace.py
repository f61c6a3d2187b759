"""A search, and the record of one run of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ttt_tui.engine.solver import Stop, StoppedError, never
from ttt_tui.explorer.solution import Order, Solution
from ttt_tui.explorer.trees import Node, Tree

if TYPE_CHECKING:
    from ttt_tui.explorer.moment import Moment


class Search(NamedTuple):
    """What to run: a method by its name, and its options."""

    method: str = "alphabeta"
    depth: float = inf
    strict: bool = False
    order: Order = Order.READING


class Rulebook(NamedTuple):
    """All that a textbook search knows of a game."""

    children: Callable[[Node], Sequence[Node]]
    value: Callable[[Node], float]


class Trace(ABC):
    """Each method has a subclass, which runs its function and listens to what that reports.

    It may be read while another thread is still recording.
    """

    TITLE: ClassVar[str]
    FUNCTION: ClassVar[Callable[..., float]]
    """The textbook function, whose source the explorer shows."""
    CUTS: ClassVar[bool] = False
    """Whether it skips moves, so that their order and the rule for a cut matter."""

    def __init__(self, tree: Tree, search: Search) -> None:
        self.tree, self.search = tree, search
        self.value: float | None = None
        """The root's value, once the run has ended."""
        self.stop: Stop = never
        self.solution = Solution(tree, search.depth, lambda: self.stop())
        in_order = partial(self.solution.ordered, order=search.order)
        self.children = tree.children if search.order is Order.READING else in_order

    @property
    def title(self) -> str:
        return self.TITLE + (", strict" if self.search.strict and self.CUTS else "")

    def record(self, stop: Stop = never) -> bool:
        """Run the search. False if it was stopped. Raises `TooLargeError` past the limits."""
        self.stop = stop
        try:
            self.value = self.run(Rulebook(self.children, self.tree.value))
        except StoppedError:
            return False
        finally:
            self.stop = never
        return True

    @abstractmethod
    def run(self, game: Rulebook) -> float: ...

    @property
    @abstractmethod
    def nodes(self) -> int:
        """How many nodes have been visited, the root included."""

    @property
    @abstractmethod
    def steps(self) -> int:
        """How many steps may be read."""

    @abstractmethod
    def moment(self, step: int) -> "Moment": ...

    @abstractmethod
    def skip(self, step: int, direction: int) -> int | None:
        """The step beyond the next subtree or layer, either way. `None` if not yet recorded."""

    def unique(self, stop: Stop) -> int | None:
        """For a method that visits each board once: how many differ under every symmetry."""
        return None
