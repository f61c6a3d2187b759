"""The trace and the moment of a search that goes down one branch at a time, as minimax does."""

from array import array
from collections.abc import Iterator
from functools import cached_property
from math import inf
from types import FunctionType
from typing import Any

from ttt_tui.engine.solver import Stop
from ttt_tui.explorer.moment import Moment, NodeState, NodeView, Question, Statement
from ttt_tui.explorer.solution import check_progress
from ttt_tui.explorer.textbook import Rulebook
from ttt_tui.explorer.trace import Trace

FIRST_WINDOW = (-inf, inf)
_VISITS_BETWEEN_CHECKS = 250
_NOT_YET = 2**31 - 1
"""This stands for the step at which a call will return, and is later than any real step."""


class DepthFirstTrace(Trace):
    """Each call makes two steps: one where it begins, and one where it returns.

    A call is known by the step at which it begins. The record is kept in arrays, which are compact
    enough to hold minimax's million steps from the empty board.
    """

    def run(self, game: Rulebook, stop: Stop) -> float:
        """Run a copy of the function, in which the function's own name means `watched`.

        So every recursive call passes through `watched`, which notes its arguments and its result.
        """
        self.other_end = other_end = array("i")
        """For each step: the step at which the same call returns, or that at which it began."""
        self.values = values = array("d")
        """For each step: what its call returns."""
        self.windows = array("d")
        """For each call in turn: its α and its β, if the function has them."""
        function = self.method.function
        namespace = dict(function.__globals__)
        copy = FunctionType(function.__code__, namespace)

        def watched(*arguments: Any) -> float:
            if self.nodes % _VISITS_BETWEEN_CHECKS == 0:
                check_progress(self.nodes + 1, self.limits.nodes, stop)
            self.nodes += 1
            visit = len(other_end)
            self.windows.extend(arguments[3:-1])
            values.append(0)
            other_end.append(_NOT_YET)
            value: float = copy(*arguments)
            values[visit] = value
            other_end[visit] = len(other_end)
            values.append(value)
            other_end.append(visit)
            return value

        namespace[function.__name__] = watched
        tree = self.tree
        window = FIRST_WINDOW if self.method.cuts else ()
        try:
            return watched(game, tree.root, self.options.depth, *window, tree.root_maximizes)
        finally:
            namespace.clear()  # It holds this trace in a cycle, which would keep the memory in use.

    @property
    def steps(self) -> int:
        """A step is only whole once the next has begun."""
        if self.value is not None:
            return 2 * self.nodes
        return max(0, len(self.other_end) - 2) if self.nodes else 0

    def skip(self, step: int, direction: int) -> int:
        further = max if direction > 0 else min
        if further(step, self.other_end[step]) == step:  # No subtree begins here, so go on to one.
            step = max(0, min(step + direction, self.steps - 1))
        return further(step, self.other_end[step])


class DepthFirstMoment(Moment):
    trace: DepthFirstTrace

    @property
    def caller(self) -> NodeView | None:
        """The node to which a value has just come back, if one has."""
        has_returned = self.path[-1].state is NodeState.DONE
        return self.path[-2] if has_returned and len(self.path) > 1 else None

    @property
    def root(self) -> NodeView:
        return self._visited(NodeView(self.trace, self.tree.root), 0)

    @cached_property
    def path(self) -> list[NodeView]:
        """The calls that are under way, with the one that returns at this very step."""
        path = [self.root]
        for view in path:
            visits = list(self._visits_below(view.visit))
            if visits and self.trace.other_end[visits[-1]] >= self.step:
                path.append(self.children(view)[len(visits) - 1])
        return path

    def children(self, parent: NodeView) -> list[NodeView]:
        views = super().children(parent)
        visited = list(map(self._visited, views, self._visits_below(parent.visit)))
        rest = views[len(visited) :]
        if self.is_over(parent) or parent.state is NodeState.CUT:
            rest = [view._replace(state=NodeState.CUT) for view in rest]
        return visited + rest

    def is_over(self, view: NodeView) -> bool:
        """Whether a node will try no more children. That is known one step before it returns."""
        return view.visit is not None and self.trace.other_end[view.visit] <= self.step + 1

    def untried(self, view: NodeView) -> int:
        """How many of a node's children the search has not entered."""
        return sum(child.visit is None for child in self.children(view))

    def bound(self, view: NodeView) -> str | None:
        """An open node may still find something better."""
        if view.value is None or not self.is_unsettled(view):
            return super().bound(view)
        return "≥" if view.maximizing else "≤"

    def is_unsettled(self, view: NodeView) -> bool:
        """Whether a node is open, and has a child whose value it has not had."""
        return view.state is NodeState.OPEN and self.children(view)[-1].state is not NodeState.DONE

    def progress(self) -> str:
        # Every call has begun, and all but those on the path have returned as well.
        visited = (self.step + len(self.path) + 1) // 2
        total = "so far" if self.trace.value is None else f"of {self.trace.nodes:,}"
        return f"node {visited:,} {total}"

    def narration(self) -> str:
        present = self.path[-1]
        if self.caller:
            return f"{self.finding(present)} {self._effect(self.caller)}"
        if self.is_last:
            return f"{self.finding(present)} {self._conclusion()}".strip()
        arrival = "The search starts at the root."
        if present.path:
            arrival = f"{self.path[-2].side.title()} tries {present.move}."
        if not present.has_children:
            return f"{arrival} {self.finding(present)}"
        return f"{arrival} There {present.side} chooses, and wants the {present.aim} value."

    def statement(self) -> tuple[Statement, str]:
        present = self.path[-1]
        if caller := self.caller:
            before = self.tree.value_words(self._best_before(caller))
            taking = Statement.TAKE_MAX if caller.maximizing else Statement.TAKE_MIN
            return taking, f"{caller.side}({before}, {present.value_words})"
        if not present.has_children:
            return Statement.RETURN_LEAF, present.worth
        if self.is_last:
            return Statement.RETURN_BEST, present.value_words
        return Statement.LOOP, ""

    def questions(self) -> list[Question]:
        caller = self.caller
        return self.value_question(caller) if caller and self.is_over(caller) else []

    def _conclusion(self) -> str:
        move = self.best_move()
        depth = self.trace.options.depth
        if depth < self.tree.height:
            return move and f"It stopped at depth {depth:g}, so {move} only looks best."
        return move and f"The search is over, and the best move is {move}."

    def _effect(self, caller: NodeView) -> str:
        """What the value that has just come back does to its caller."""
        before = self._best_before(caller)
        if abs(before) == inf:
            return f"It goes up to {caller.side}, who has nothing else there yet."
        old = self.tree.value_words(before)
        better = "higher" if caller.maximizing else "lower"
        if caller.value == before:
            return f"That is no {better} than {old}, so {caller.side} keeps {old}."
        return f"{caller.side.title()} had {old}, and takes the {better} value instead."

    def _best_before(self, caller: NodeView) -> float:
        earlier = [self.trace.values[visit] for visit in self._visits_below(caller.visit)][:-1]
        return max(earlier, default=-inf) if caller.maximizing else min(earlier, default=inf)

    def _visits_below(self, parent: int | None) -> Iterator[int]:
        """The calls that a call has made by this step."""
        if parent is not None:
            step = parent + 1
            while step <= self.step and self.trace.other_end[step] > step:
                yield step
                step = self.trace.other_end[step] + 1

    def _has_returned(self, visit: int) -> bool:
        return self.trace.other_end[visit] <= self.step

    def _visited(self, view: NodeView, visit: int) -> NodeView:
        # Each earlier call has made two steps, except for the ones above this, which have made one.
        start = visit + len(view.path)
        view = view._replace(visit=visit, given_window=tuple(self.trace.windows[start : start + 2]))
        values = self.trace.values
        if self._has_returned(visit):
            return view._replace(state=NodeState.DONE, value=values[visit])
        found = [values[each] for each in self._visits_below(visit) if self._has_returned(each)]
        best = max if view.maximizing else min
        return view._replace(state=NodeState.OPEN, value=best(found, default=None))
