"""The trace and the moment of a search that goes down one branch at a time, as minimax does."""

from array import array
from collections.abc import Callable, Iterator
from functools import cached_property
from math import inf
from types import FunctionType
from typing import Any

from ttt_tui.engine.solver import Stop, StoppedError
from ttt_tui.explorer.moment import Moment, NodeState, NodeView, Question, Statement
from ttt_tui.explorer.solution import SizeLimits, TooLargeError
from ttt_tui.explorer.textbook import Rulebook
from ttt_tui.explorer.trace import SearchOptions, Trace
from ttt_tui.explorer.trees import Node, Path, Tree
from ttt_tui.text.words import sentence

_VISITS_BETWEEN_STOPS = 256


class DepthFirstTrace(Trace):
    """It is compact enough to hold minimax's million steps from the empty board.

    Visits are numbered in order from the root's 0. An event is a visit's number where the search
    enters it, and the complement `~number` where it leaves it. Each event is one step.
    """

    FIRST_WINDOW: tuple[float, ...] = ()
    """The arguments that the function takes between the depth and the side, at the root."""

    def __init__(self, tree: Tree, options: SearchOptions, limits: SizeLimits) -> None:
        super().__init__(tree, options, limits)
        self.events = array("i")
        # These have an item for each visit, except that `windows` has its α and its β.
        self.parents = array("i")
        self.entered = array("i")
        self.left = array("i")
        self.values = array("d")
        self.windows = array("d")

    def run(self, game: Rulebook, stop: Stop) -> float:
        """Run a copy of the function, in which the function's own name means `watched`.

        So every recursive call passes through `watched`, which notes its arguments and its result.
        """
        function: Callable[..., float] = self.method.function
        namespace = dict(function.__globals__)
        copy = FunctionType(function.__code__, namespace)
        stack = [-1]

        def watched(*arguments: Any) -> float:
            visit = len(self.values)
            if visit % _VISITS_BETWEEN_STOPS == _VISITS_BETWEEN_STOPS - 1 and stop():
                raise StoppedError
            if visit >= self.limits.nodes:
                raise TooLargeError.beyond(self.limits.nodes)
            self.parents.append(stack[-1])
            self.entered.append(len(self.events))
            self.left.append(-1)
            self.values.append(0)
            self.windows.extend(arguments[3:-1])
            self.events.append(visit)
            stack.append(visit)
            value: float = copy(*arguments)
            stack.pop()
            self.values[visit] = value
            self.left[visit] = len(self.events)
            self.events.append(~visit)
            return value

        namespace[function.__name__] = watched
        tree = self.tree
        try:
            return watched(
                game, tree.root, self.options.depth, *self.FIRST_WINDOW, tree.root_maximizes
            )
        finally:
            namespace.clear()  # It holds this trace in a cycle, which would keep the memory in use.

    @property
    def nodes(self) -> int:
        return len(self.values)

    @property
    def steps(self) -> int:
        """A step is only whole once the next has begun."""
        return len(self.events) if self.value is not None else max(0, len(self.events) - 2)

    def moment(self, step: int) -> "DepthFirstMoment":
        return DepthFirstMoment(self, step)

    def skip(self, step: int, direction: int) -> int | None:
        if step >= self.steps:
            return None
        forwards = direction > 0
        if (self.events[step] >= 0) != forwards:  # No subtree begins here, so go on to one.
            step = max(0, min(step + direction, self.steps - 1))
        event = self.events[step]
        if (event >= 0) == forwards:
            step = self.left[event] if forwards else self.entered[~event]
        return step if 0 <= step < self.steps else None


class DepthFirstMoment(Moment):
    trace: DepthFirstTrace

    @property
    def leaving(self) -> bool:
        """Whether the call at the end of the path has just returned, rather than just begun."""
        return self.trace.events[self.step] < 0

    @property
    def caller(self) -> NodeView | None:
        """The node to which a value has just come back, if one has."""
        return self.path[-2] if self.leaving and len(self.path) > 1 else None

    @property
    def root(self) -> NodeView:
        return self._visited(self.tree.root, (), 0)

    @cached_property
    def path(self) -> list[NodeView]:
        event = self.trace.events[self.step]
        visits = [max(event, ~event)]
        while visits[-1]:
            visits.append(self.trace.parents[visits[-1]])
        path = [self.root]
        for visit in reversed(visits[:-1]):
            parent = path[-1]
            index = list(self._visits_below(parent.visit)).index(visit)
            node = self.trace.children(parent.node)[index]
            path.append(self._visited(node, (*parent.path, index), visit))
        return path

    def children(self, parent: NodeView) -> list[NodeView]:
        nodes = self.trace.children(parent.node) if self.has_children(parent) else []
        visits = list(self._visits_below(parent.visit))
        is_over = self.is_over(parent) or parent.state is NodeState.CUT
        unvisited = NodeState.CUT if is_over else NodeState.WAITING
        return [
            self._visited(node, (*parent.path, index), visits[index])
            if index < len(visits)
            else self.view(node, (*parent.path, index), unvisited)
            for index, node in enumerate(nodes)
        ]

    def is_over(self, view: NodeView) -> bool:
        """Whether a node will try no more children. That is known one step before it is left."""
        return view.visit is not None and 0 <= self.trace.left[view.visit] <= self.step + 1

    def untried(self, view: NodeView) -> int:
        """How many of a node's children the search has not entered."""
        return len(self.tree.children(view.node)) - len(list(self._visits_below(view.visit)))

    def bound(self, view: NodeView) -> str | None:
        """An open node may still find something better."""
        if view.state is not NodeState.OPEN or view.value is None or self.has_tried_all(view):
            return super().bound(view)
        return "≥" if view.maximizing else "≤"

    def has_tried_all(self, view: NodeView) -> bool:
        return self.is_over(view) and not self.untried(view)

    def progress(self) -> str:
        # Every visit has been entered, and all but the open ones have been left as well.
        visited = (self.step + len(self.path) + 1) // 2
        total = "so far" if self.trace.value is None else f"of {self.trace.nodes:,}"
        return f"node {visited:,} {total}"

    def narration(self) -> str:
        present = self.path[-1]
        if self.caller:
            return f"{self.finding(present)} {self._effect(self.caller)}"
        if self.leaving:
            best = [self.tree.move_words(present.node, view.node) for view in self.best_line()[1:2]]
            advice = [f"The search is over, and the best move is {move}." for move in best]
            if (depth := self.trace.options.depth) < self.tree.height:
                advice = [
                    f"It stopped at depth {depth:g}, so {move} only looks best." for move in best
                ]
            return " ".join([self.finding(present), *advice])
        arrival = "The search starts at the root."
        if len(self.path) > 1:
            parent = self.path[-2]
            move = self.tree.move_words(parent.node, present.node)
            arrival = f"{parent.side.title()} tries {move}."
        if not self.has_children(present):
            return f"{arrival} {self.finding(present)}"
        return f"{arrival} There {present.side} chooses, and wants the {present.aim} value."

    def statement(self) -> tuple[Statement, str]:
        present = self.path[-1]
        words = self.tree.value_words
        if caller := self.caller:
            values = f"{words(self._best_before(caller))}, {words(present.value or 0)}"
            taking = Statement.TAKE_MAX if caller.maximizing else Statement.TAKE_MIN
            return taking, f"{caller.side}({values})"
        if not self.has_children(present):
            return Statement.RETURN_LEAF, words(self.tree.value(present.node))
        if self.leaving:
            return Statement.RETURN_BEST, words(present.value or 0)
        return Statement.LOOP, ""

    def questions(self) -> list[Question]:
        caller = self.caller
        return self.value_question(caller) if caller and self.is_over(caller) else []

    def _effect(self, caller: NodeView) -> str:
        """What the value that has just come back does to its caller."""
        before = self._best_before(caller)
        if abs(before) == inf:
            return sentence(f"it goes up to {caller.side}, who has nothing else there yet")
        old = self.tree.value_words(before)
        better = "higher" if caller.maximizing else "lower"
        if caller.value == before:
            return f"That is no {better} than {old}, so {caller.side} keeps {old}."
        return f"{caller.side.title()} had {old}, and takes the {better} value instead."

    def _best_before(self, caller: NodeView) -> float:
        earlier = [self.trace.values[visit] for visit in self._visits_below(caller.visit)][:-1]
        return max(earlier, default=-inf) if caller.maximizing else min(earlier, default=inf)

    def _visits_below(self, parent: int | None) -> Iterator[int]:
        """The visits to a node's children that have begun by this step."""
        if parent is not None:
            step = self.trace.entered[parent] + 1
            while 0 < step <= self.step and (visit := self.trace.events[step]) >= 0:
                yield visit
                step = self.trace.left[visit] + 1

    def _has_left(self, visit: int) -> bool:
        return 0 <= self.trace.left[visit] <= self.step

    def _visited(self, node: Node, path: Path, visit: int) -> NodeView:
        view = self.view(node, path, NodeState.DONE)
        values = self.trace.values
        if self._has_left(visit):
            return view._replace(value=values[visit], visit=visit)
        found = [values[each] for each in self._visits_below(visit) if self._has_left(each)]
        best = max(found, default=None) if view.maximizing else min(found, default=None)
        return view._replace(state=NodeState.OPEN, value=best, visit=visit)
