"""The trace and the moment of a search that goes down one branch at a time."""

from array import array
from collections.abc import Iterator
from functools import cached_property

from ttt_tui.engine.solver import StoppedError
from ttt_tui.explorer.moment import Moment, NodeView, Path, Question, State
from ttt_tui.explorer.solution import TooLargeError
from ttt_tui.explorer.trace import Search, Trace
from ttt_tui.explorer.trees import Node, Tree

MOST_NODES = 600_000
"""This is just enough for minimax on the empty 3x3 board."""


class DepthFirstTrace(Trace):
    """It is compact enough to hold minimax's million steps from the empty board.

    Visits are numbered in order from the root's 0. An event is a visit's number where the search
    enters it, and the complement `~number` where it leaves it. Each event is one step.
    """

    def __init__(self, tree: Tree, search: Search) -> None:
        super().__init__(tree, search)
        self.events = array("i")
        self.parents, self.entered, self.left = array("i"), array("i"), array("i")
        self.values = array("d")
        self._present = -1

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

    def enter(self) -> None:
        """The search has come to a node."""
        visit = len(self.values)
        if visit % 1024 == 1023 and self.stop():
            raise StoppedError
        if visit >= MOST_NODES:
            raise TooLargeError.beyond(MOST_NODES)
        self.parents.append(self._present)
        self.entered.append(len(self.events))
        self.left.append(-1)
        self.values.append(0)
        self.events.append(visit)
        self._present = visit

    def leave(self, value: float) -> None:
        """It has found the value of the node that it entered last and has not yet left."""
        visit = self._present
        self.values[visit], self.left[visit] = value, len(self.events)
        self.events.append(~visit)
        self._present = self.parents[visit]


class DepthFirstMoment(Moment):
    trace: DepthFirstTrace

    @property
    def leaving(self) -> bool:
        return self.trace.events[self.step] < 0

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
            path.append(next(view for view in self.children(path[-1]) if view.visit == visit))
        return path

    def children(self, parent: NodeView) -> list[NodeView]:
        nodes = self.trace.children(parent.node) if self.has_children(parent) else []
        visits = list(self.visits_below(parent.visit))
        # The parent is known to be finished from one step before it is left.
        finished = parent.visit is not None and 0 <= self.trace.left[parent.visit] <= self.step + 1
        rest = State.CUT if finished or parent.state is State.CUT else State.WAITING
        return [
            self._visited(node, (*parent.path, index), visits[index])
            if index < len(visits)
            else self.view(node, (*parent.path, index), rest)
            for index, node in enumerate(nodes)
        ]

    def bound(self, view: NodeView) -> str:
        """An open node may still find something better."""
        if view.state is not State.OPEN or view.value is None:
            return ""
        return "≥" if view.maximizing else "≤"

    def progress(self) -> str:
        # Every visit has been entered, and all but the open ones have been left as well.
        visited = (self.step + len(self.path) + 1) // 2
        total = "so far" if self.trace.value is None else f"of {self.trace.nodes:,}"
        return f"node {visited:,} {total}"

    def narration(self) -> str:
        present = self.path[-1]
        if len(self.path) == 1:
            start = f"the search starts at the root, where {present.side} is to move"
            return f"{self.finding(present)}: that is the root's value" if self.leaving else start
        parent = self.path[-2]
        if not self.leaving:
            return f"{parent.side} tries {self.tree.move_words(parent.node, present.node)}"
        return f"{self.finding(present)}; {self.effect(parent)}"

    def effect(self, parent: NodeView) -> str:
        """What the value that has just come up does to the parent."""
        best = self.tree.value_words(parent.value or 0)
        if parent.value in self._earlier_values(parent):
            return f"{parent.side} keeps {best}"
        return f"{parent.side}'s best so far is {best}"

    def running_line(self) -> tuple[str, str]:
        present, words = self.path[-1], self.tree.value_words
        if self.leaving and len(self.path) == 1:
            return "return value", words(present.value or 0)
        if self.leaving:
            parent = self.path[-2]
            start = -float("inf") if parent.maximizing else float("inf")
            before = (max if parent.maximizing else min)(
                self._earlier_values(parent), default=start
            )
            values = f"{parent.side}({words(before)}, {words(present.value or 0)})"
            return f"value = {parent.side}(", values
        if self.has_children(present):
            return "for child in", ""
        return "value = game.value(node)", words(self.tree.value(present.node))

    def questions(self) -> list[Question]:
        return self.value_question(self.path[-1]) if self.leaving else []

    def visits_below(self, parent: int | None) -> Iterator[int]:
        """The visits to a node's children that have begun by this step."""
        if parent is not None:
            step = self.trace.entered[parent] + 1
            while 0 < step <= self.step and (visit := self.trace.events[step]) >= 0:
                yield visit
                step = self.trace.left[visit] + 1

    def has_left(self, visit: int) -> bool:
        return 0 <= self.trace.left[visit] <= self.step

    def _earlier_values(self, parent: NodeView) -> list[float]:
        return [self.trace.values[visit] for visit in self.visits_below(parent.visit)][:-1]

    def _visited(self, node: Node, path: Path, visit: int) -> NodeView:
        view, values = self.view(node, path, State.DONE)._replace(visit=visit), self.trace.values
        if self.has_left(visit):
            return view._replace(value=values[visit])
        found = [values[each] for each in self.visits_below(visit) if self.has_left(each)]
        best = max(found, default=None) if view.maximizing else min(found, default=None)
        return view._replace(state=State.OPEN, value=best)
