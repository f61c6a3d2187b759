"""Backward induction: list each position once, and score them from the last layer to the root."""

from collections.abc import Sequence
from functools import cached_property

from ttt_tui.engine.solver import Stop, StoppedError
from ttt_tui.explorer.moment import Moment, NodeView, Path, Question, State
from ttt_tui.explorer.solution import MOST_POSITIONS, TooLargeError
from ttt_tui.explorer.trace import Rulebook, Search, Trace
from ttt_tui.explorer.trees import Node, Tree
from ttt_tui.game.position import Player, Position
from ttt_tui.game.symmetry import canonical


def backward_induction(
    game: Rulebook, root: Node, depth: float, maximizing: bool, trace: "TableTrace"
) -> float:
    layers = [[root]]
    while layers[-1] and len(layers) <= depth:
        children = (child for node in layers[-1] for child in game.children(node))
        layers.append(list(dict.fromkeys(children)))

    table: dict[Node, float] = {}
    for ply in reversed(range(len(layers))):
        best = max if maximizing == (ply % 2 == 0) else min
        for node in layers[ply]:
            if ply == depth or not game.children(node):
                table[node] = game.value(node)
            else:
                stored = [table[child] for child in game.children(node)]
                table[node] = best(stored)
            trace.store(node, ply, table[node])
    return table[root]


class TableTrace(Trace):
    """Each entry of the table is one step."""

    TITLE, FUNCTION = "Backward induction", backward_induction

    def __init__(self, tree: Tree, search: Search) -> None:
        super().__init__(tree, search)
        self.entries: list[tuple[Node, float]] = []
        self.step_of: dict[Node, int] = {}
        self.layers: dict[int, range] = {}
        """The steps for each ply."""

    def run(self, game: Rulebook) -> float:
        seen: set[Node] = set()

        def children(node: Node) -> Sequence[Node]:
            """The listing comes before the first entry, and must be stoppable and bounded too."""
            seen.update(found := game.children(node))
            if len(seen) > MOST_POSITIONS:
                raise TooLargeError.beyond(MOST_POSITIONS)
            if self.stop():
                raise StoppedError
            return found

        tree, limited = self.tree, game._replace(children=children)
        return backward_induction(limited, tree.root, self.search.depth, tree.root_maximizes, self)

    def store(self, node: Node, ply: int, value: float) -> None:
        step = self.step_of[node] = len(self.entries)
        self.layers[ply] = range(self.layers[ply].start if ply in self.layers else step, step + 1)
        self.entries.append((node, value))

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
        ends = sorted({0, self.twin_step or 0, *(layer[-1] for layer in self.layers.values())})
        return next((end for end in ends[::direction] if direction * (end - step) > 0), step)

    def unique(self, stop: Stop) -> int | None:
        positions = (self.tree.position(node) for node, _ in self.entries if not stop())
        classes = {canonical(position) for position in positions if position}
        return None if stop() else len(classes) or None

    @cached_property
    def twin_step(self) -> int | None:
        """The first entry in which O has a choice. Its drawing shows the flipped twin, once."""
        for step, (node, _) in enumerate(self.entries):
            position, within = self.tree.position(node), self.tree.depth(node) < self.search.depth
            if position and within and position.turn is Player.O and len(position.moves) > 1:
                return step
        return None


class TableMoment(Moment):
    """The drawing has the position that is being scored on top, and its stored children below."""

    trace: TableTrace

    @property
    def root(self) -> NodeView:
        return self._entry(self.tree.root, ())

    @property
    def path(self) -> list[NodeView]:
        return [self._entry(self.trace.entries[self.step][0], ())]

    def children(self, parent: NodeView) -> list[NodeView]:
        nodes = self.trace.children(parent.node) if self.has_children(parent) else []
        return [self._entry(node, (*parent.path, index)) for index, node in enumerate(nodes)]

    def twin(self) -> Position | None:
        position = self.tree.position(self.path[0].node)
        if position is None or self.step != self.trace.twin_step:
            return None
        return position._replace(x=position.o, o=position.x, turn=Player.X)

    def stored(self, count: int) -> list[NodeView]:
        entries = self.trace.entries[max(0, self.step - count) : self.step]
        return [self._entry(node, ()) for node, _ in reversed(entries)]

    def narration(self) -> str:
        if self.twin():
            return (
                "O to move here has just the choices of X to move in the flipped twin, "
                "so the engine keeps both as one entry"
            )
        top, line = self.path[0], self.chosen_line()
        move = f", by {self.tree.move_words(top.node, line[1].node)}" if line[1:] else ""
        return f"{self.finding(top)}{move}; that goes into the table"

    def running_line(self) -> tuple[str, str]:
        top, words = self.path[0], self.tree.value_words
        if not self.has_children(top):
            return "table[node] = game.value", words(top.value or 0)
        stored = ", ".join(words(child.value or 0) for child in self.children(top))
        return "table[node] = best", f"{top.side}({stored})"

    def questions(self) -> list[Question]:
        return self.value_question(self.path[0])

    def progress(self) -> str:
        ply = self.tree.depth(self.path[0].node)
        layer = self.trace.layers[ply]
        place = f"{self.step + 1 - layer.start:,} of {len(layer):,} at depth {ply}"
        return f"entry {self.step + 1:,} of {self.trace.nodes:,} · {place}"

    def _entry(self, node: Node, path: Path) -> NodeView:
        step = self.trace.step_of[node]
        if step > self.step:
            return self.view(node, path, State.WAITING)
        return self.view(node, path, State.DONE)._replace(
            value=self.trace.entries[step][1], visit=step
        )


TRACE = TableTrace
