"""What a search knew at one step of its trace. This is all that a drawing needs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ttt_tui.explorer.trace import Trace
from ttt_tui.explorer.trees import Node, maximizes
from ttt_tui.game.position import Position

Path = tuple[int, ...]
"""Which child to take at each level, from the top of the drawing."""


class State(Enum):
    WAITING = auto()
    OPEN = auto()  # The search has entered the node, and not yet left it.
    DONE = auto()
    CUT = auto()


class NodeView(NamedTuple):
    """One node of the tree at one step. An open node's value is the best so far."""

    node: Node
    path: Path
    maximizing: bool
    state: State
    value: float | None = None
    visit: int | None = None

    @property
    def side(self) -> str:
        return "max" if self.maximizing else "min"


class Question(NamedTuple):
    """One question of a quiz, about the node at a path."""

    path: Path
    text: str
    choices: tuple[str, ...]
    answer: str
    explanation: str


class Moment(ABC):
    def __init__(self, trace: Trace, step: int) -> None:
        self.trace, self.tree, self.step = trace, trace.tree, step

    @property
    @abstractmethod
    def root(self) -> NodeView: ...

    @property
    @abstractmethod
    def path(self) -> list[NodeView]:
        """From the top of the drawing to the node that the search is at."""

    @abstractmethod
    def children(self, parent: NodeView) -> list[NodeView]: ...

    @abstractmethod
    def narration(self) -> str:
        """What has just happened, without a capital or a full stop."""

    @abstractmethod
    def running_line(self) -> tuple[str, str]:
        """How the running line of the function's source begins, and the values in that line."""

    @abstractmethod
    def questions(self) -> list[Question]:
        """What a student should be able to say before this step is shown."""

    @abstractmethod
    def progress(self) -> str: ...

    def bound(self, view: NodeView) -> str:
        """`≥` or `≤` where only a bound on a node's value is known, or else nothing."""
        return ""

    def window(self, view: NodeView) -> tuple[float, float] | None:
        """A node's α and β, for a method that has them."""
        return None

    def twin(self) -> Position | None:
        """Another position to draw beside the top one, as its equal."""
        return None

    def stored(self, count: int) -> list[NodeView]:
        """For a method with a table: up to so many of its earlier entries, the latest first."""
        return []

    @property
    def is_last(self) -> bool:
        return self.trace.value is not None and self.step == self.trace.steps - 1

    def has_children(self, view: NodeView) -> bool:
        within = self.tree.depth(view.node) < self.trace.search.depth
        return within and bool(self.tree.children(view.node))

    def chosen_line(self) -> list[NodeView]:
        """The best line from the top node, once that has its value. The first best move counts."""
        line = [self.path[0]] if self.path[0].state is State.DONE else []
        while line and (children := self.children(line[-1])):
            line.append(next(child for child in children if child.value == line[-1].value))
        return line

    def view_at(self, path: Path) -> NodeView:
        """The node at a path, or the last one on the way there."""
        view = self.path[0]
        for index in path:
            view = next(iter(self.children(view)[index:]), view)
        return view

    def descendants(self, view: NodeView) -> Iterator[NodeView]:
        """The node and all below it, level by level."""
        level = [view]
        while level:
            yield from level
            level = [child for parent in level for child in self.children(parent)]

    def view(self, node: Node, path: Path, state: State) -> NodeView:
        return NodeView(node, path, maximizes(self.tree, self.tree.depth(node)), state)

    def finding(self, view: NodeView) -> str:
        """How a finished node came by its value."""
        if self.has_children(view):
            bound = {"": "", "≥": "at least ", "≤": "at most "}[self.bound(view)]
            return f"{view.side} can get {bound}{self.tree.value_words(view.value or 0)} here"
        if self.tree.children(view.node):
            return "the depth limit is reached, so this counts as 0"
        return self.tree.leaf_words(view.node)

    def value_question(self, view: NodeView) -> list[Question]:
        """There is nothing to ask of a node with fewer than two children."""
        children, words = self.children(view), self.tree.value_words
        found = [child.value for child in children if child.value is not None]
        if len(children) < 2 or view.value is None:
            return []
        others = [self.tree.value(c.node) for c in children if not self.has_children(c)]
        choices = (-1, 0, 1) if self.tree.highest == 1 else sorted({*found, *others})
        extreme = "highest" if view.maximizing else "lowest"
        reason = f"{view.side} takes the {extreme} of {', '.join(map(words, found))}"
        text = f"Which value does {view.side} back up here?"
        return [Question(view.path, text, tuple(map(words, choices)), words(view.value), reason)]
