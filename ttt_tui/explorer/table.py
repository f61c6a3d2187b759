"""The trace and the moment of backward induction, in which each entry of the table is a step."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from ttt_tui.engine.solver import Stop, StoppedError
from ttt_tui.explorer.moment import Moment, NodeState, NodeView, Question, Statement
from ttt_tui.explorer.solution import SizeLimits, TooLargeError
from ttt_tui.explorer.textbook import Rulebook
from ttt_tui.explorer.trace import SearchOptions, Trace
from ttt_tui.explorer.trees import Node, Path, Tree
from ttt_tui.game.symmetry import canonical


class TableTrace(Trace):
    def __init__(self, tree: Tree, options: SearchOptions, limits: SizeLimits) -> None:
        super().__init__(tree, options, limits)
        self.entries: list[tuple[Node, float]] = []
        self.step_of: dict[Node, int] = {}
        self.layers: dict[int, range] = {}
        """The steps at each depth, the deepest first."""

    def run(self, game: Rulebook, stop: Stop) -> float:
        """A dictionary keeps the order of its entries, so the finished table is the record."""
        seen: set[Node] = set()

        def children(node: Node) -> Sequence[Node]:
            found = game.children(node)
            seen.update(found)
            if len(seen) > self.limits.positions:
                raise TooLargeError.beyond(self.limits.positions)
            if stop():
                raise StoppedError
            return found

        tree = self.tree
        table: dict[Node, float] = self.method.function(
            game._replace(children=children), tree.root, self.options.depth, tree.root_maximizes
        )
        self.entries = list(table.items())
        self.step_of = {node: step for step, node in enumerate(table)}
        for depth, nodes in groupby(table, key=tree.depth):
            layer = list(nodes)
            self.layers[depth] = range(self.step_of[layer[0]], self.step_of[layer[-1]] + 1)
        return table[tree.root]

    @property
    def nodes(self) -> int:
        return len(self.entries)

    @property
    def steps(self) -> int:
        return 0 if self.value is None else len(self.entries)

    def moment(self, step: int) -> "TableMoment":
        return TableMoment(self, step)

    def skip(self, step: int, direction: int) -> int | None:
        if step >= self.steps:
            return None
        ends = sorted({0, *(layer[-1] for layer in self.layers.values())})
        return next((end for end in ends[::direction] if direction * (end - step) > 0), step)

    def unique(self, stop: Stop) -> int | None:
        positions = (self.tree.position(node) for node, _ in self.entries if not stop())
        classes = {canonical(position) for position in positions if position}
        return None if stop() else len(classes) or None


class TableMoment(Moment):
    trace: TableTrace

    @property
    def root(self) -> NodeView:
        return self._entry(self.tree.root, ())

    @cached_property
    def path(self) -> list[NodeView]:
        """Many ways lead to a board, so it is the top of its own drawing. A number has one way."""
        node, _ = self.trace.entries[self.step]
        if self.tree.position(node):
            return [self._entry(node, ())]
        path = [self.root]
        for depth in range(1, len(node) + 1):
            path += [child for child in self.children(path[-1]) if child.node == node[:depth]]
        return path

    def children(self, parent: NodeView) -> list[NodeView]:
        nodes = self.trace.children(parent.node) if self.has_children(parent) else []
        return [self._entry(node, (*parent.path, index)) for index, node in enumerate(nodes)]

    def stored(self, count: int) -> list[NodeView]:
        entries = self.trace.entries[max(0, self.step - count) : self.step]
        return [self._entry(node, ()) for node, _ in reversed(entries)]

    def narration(self) -> str:
        present = self.path[-1]
        if not self.has_children(present):
            return f"{self.finding(present)} That goes into the table."
        best = next(child for child in self.children(present) if child.value == present.value)
        move = self.tree.move_words(present.node, best.node)
        return (
            f"All that follows is in the table already. {present.side.title()} takes the "
            f"{present.aim}, {self.tree.value_words(present.value or 0)} by {move}, "
            "and that goes into the table too."
        )

    def statement(self) -> tuple[Statement, str]:
        present = self.path[-1]
        words = self.tree.value_words
        if not self.has_children(present):
            return Statement.STORE_LEAF, words(present.value or 0)
        stored = ", ".join(words(child.value or 0) for child in self.children(present))
        return Statement.STORE_BEST, f"{present.side}({stored})"

    def questions(self) -> list[Question]:
        return self.value_question(self.path[-1])

    def progress(self) -> str:
        return f"entry {self.step + 1:,} of {self.trace.nodes:,}"

    def _entry(self, node: Node, path: Path) -> NodeView:
        step = self.trace.step_of[node]
        if step > self.step:
            return self.view(node, path, NodeState.WAITING)
        _, value = self.trace.entries[step]
        return self.view(node, path, NodeState.DONE)._replace(value=value, visit=step)
