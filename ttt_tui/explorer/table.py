"""The trace and the moment of backward induction, in which each entry of the table is a step."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from ttt_tui.engine.solver import Stop
from ttt_tui.explorer.moment import Moment, NodeState, NodeView, Question, Statement
from ttt_tui.explorer.solution import check_progress
from ttt_tui.explorer.textbook import Rulebook
from ttt_tui.explorer.trace import Trace
from ttt_tui.explorer.trees import Node
from ttt_tui.game import canonical


class TableTrace(Trace):
    """It has no steps until the whole table is there."""

    def run(self, game: Rulebook, stop: Stop) -> float:
        """A dictionary keeps the order of its entries, so the finished table is the record."""
        seen: set[Node] = set()

        def children(node: Node) -> Sequence[Node]:
            found = game.children(node)
            seen.update(found)
            check_progress(len(seen), self.limits.positions, stop)
            return found

        tree = self.tree
        table: dict[Node, float] = self.method.function(
            game._replace(children=children), tree.root, self.options.depth, tree.root_maximizes
        )
        self.entries = list(table.items())
        self.step_of = {node: step for step, node in enumerate(table)}
        self.layers = Counter(map(tree.depth, table))
        """How many entries there are at each depth, the deepest first."""
        self.nodes = len(table)
        return table[tree.root]

    @property
    def steps(self) -> int:
        return self.nodes

    def skip(self, step: int, direction: int) -> int:
        ends = sorted({0, *(total - 1 for total in accumulate(self.layers.values()))})
        return next((end for end in ends[::direction] if direction * (end - step) > 0), step)

    def unique(self, stop: Stop) -> int | None:
        positions = (self.tree.position(node) for node, _ in self.entries if not stop())
        classes = {canonical(position) for position in positions if position}
        return None if stop() else len(classes) or None


class TableMoment(Moment):
    trace: TableTrace

    @property
    def root(self) -> NodeView:
        return self._entry(NodeView(self.trace, self.tree.root))

    @cached_property
    def path(self) -> list[NodeView]:
        """Many ways lead to a board, so it is the top of its own drawing. A number has one way."""
        node, _ = self.trace.entries[self.step]
        if self.tree.position(node):
            return [self._entry(NodeView(self.trace, node))]
        path = [self.root]
        for depth in range(1, len(node) + 1):
            path += [child for child in self.children(path[-1]) if child.node == node[:depth]]
        return path

    def children(self, parent: NodeView) -> list[NodeView]:
        return list(map(self._entry, super().children(parent)))

    def narration(self) -> str:
        present = self.path[-1]
        if not present.has_children:
            return f"{self.finding(present)} That goes into the table."
        best = next(child for child in self.children(present) if child.value == present.value)
        return (
            f"All that follows is in the table already. {present.side.title()} takes the "
            f"{present.aim}, {present.value_words} by {best.move}, "
            "and that goes into the table too."
        )

    def statement(self) -> tuple[Statement, str]:
        present = self.path[-1]
        if not present.has_children:
            return Statement.STORE_LEAF, present.value_words
        stored = ", ".join(child.value_words for child in self.children(present))
        return Statement.STORE_BEST, f"{present.side}({stored})"

    def questions(self) -> list[Question]:
        return self.value_question(self.path[-1])

    def progress(self) -> str:
        return f"entry {self.step + 1:,} of {self.trace.nodes:,}"

    def _entry(self, view: NodeView) -> NodeView:
        """The node with its value, if that is in the table by now."""
        step = self.trace.step_of[view.node]
        if step > self.step:
            return view
        return view._replace(state=NodeState.DONE, value=self.trace.entries[step][1], visit=step)
