"""What a search knew at one step of its trace, and what can be said or asked about it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from ttt_tui.explorer.trace import Trace
from ttt_tui.explorer.trees import Node, Path, maximizes
from ttt_tui.game import Position
from ttt_tui.text.spans import Role, Span, score_role

_MOST_CHOICES = 5


class NodeState(Enum):
    WAITING = auto()
    OPEN = auto()  # The search has entered the node, and not yet left it.
    DONE = auto()
    CUT = auto()


class NodeView(NamedTuple):
    """One node of the tree at one step. An open node's value is the best so far."""

    trace: Trace
    node: Node
    path: Path = ()
    """The way to it from the top of the drawing."""
    parent: Node = None
    state: NodeState = NodeState.WAITING
    value: float | None = None
    visit: int | None = None
    """The step at which the search came to it."""
    given_window: tuple[float, ...] = ()
    """The α and β with which it was called, for a method that has them."""

    @property
    def has_children(self) -> bool:
        """False at the end of a game, and at the depth where the search stops."""
        tree = self.trace.tree
        return tree.depth(self.node) < self.trace.options.depth and bool(tree.children(self.node))

    @property
    def maximizing(self) -> bool:
        return maximizes(self.trace.tree, self.node)

    @property
    def side(self) -> str:
        return "max" if self.maximizing else "min"

    @property
    def aim(self) -> str:
        """Which value the player who chooses here wants."""
        return "highest" if self.maximizing else "lowest"

    @property
    def position(self) -> Position | None:
        return self.trace.tree.position(self.node)

    @property
    def name(self) -> str:
        return self.trace.tree.names.get(self.node, "")

    @property
    def move(self) -> str:
        """The move that leads to it, in words."""
        move = self.trace.tree.move(self.parent, self.node)
        return f"{self.parent.turn} {move}" if self.position else self.name or f"branch {move}"

    @property
    def value_words(self) -> str:
        return self.trace.tree.value_words(self.value or 0)

    @property
    def worth(self) -> str:
        """What it is worth without looking further, in words."""
        return self.trace.tree.value_words(self.trace.tree.value(self.node))

    @property
    def given(self) -> str:
        """The number at a leaf of a tree of numbers, which is known before any search."""
        return "" if self.position or self.has_children else self.worth

    @property
    def window(self) -> tuple[float, ...]:
        """Its α and β as they stand now."""
        if not self.given_window or self.value is None or not self.has_children:
            return self.given_window
        alpha, beta = self.given_window
        return (max(alpha, self.value), beta) if self.maximizing else (alpha, min(beta, self.value))

    @property
    def window_words(self) -> list[str]:
        """As in `["α 3", "β +∞"]`, or nothing where there are no such bounds."""
        bounds = zip("αβ", self.window, strict=False)
        return [f"{letter} {self.trace.tree.value_words(bound)}" for letter, bound in bounds]


class Statement(Enum):
    """The statements of a textbook function at which a step can be.

    Each is the first or the last line that has some text, so the variables' names don't matter.
    """

    RETURN_LEAF = "return ", 0
    LOOP = "for ", 0
    TAKE_MAX = "= max(", 0
    TAKE_MIN = "= min(", 0
    CUT = " >", 0
    RETURN_BEST = "return ", -1
    STORE_LEAF = "] = ", 0
    STORE_BEST = "] = ", -1


class QuestionKind(StrEnum):
    ALPHA = auto()
    BETA = auto()
    CUT = auto()
    VALUE = auto()


class Question(NamedTuple):
    """A question about the node at a path. Only one about α or β uses those letters."""

    kind: QuestionKind
    path: Path
    text: str
    choices: tuple[str, ...]
    answer: str
    explanation: str


class Moment(ABC):
    def __init__(self, trace: Trace, step: int) -> None:
        self.trace = trace
        self.tree = trace.tree
        self.step = step

    @property
    @abstractmethod
    def root(self) -> NodeView: ...

    @property
    @abstractmethod
    def path(self) -> list[NodeView]:
        """From the top of the drawing to the node that the search is at."""

    @abstractmethod
    def narration(self) -> str:
        """What has just happened and why, in plain sentences."""

    @abstractmethod
    def statement(self) -> tuple[Statement, str]:
        """The statement of the function that is running, and the values in it."""

    @abstractmethod
    def questions(self) -> list[Question]:
        """What a student should be able to say at this step. All are about one node."""

    @abstractmethod
    def progress(self) -> str:
        """How far the search has come, as in "node 4 of 6"."""

    def children(self, parent: NodeView) -> list[NodeView]:
        """A subclass adds what its search knows of each."""
        nodes = self.trace.children(parent.node) if parent.has_children else []
        return [
            NodeView(self.trace, node, (*parent.path, index), parent.node)
            for index, node in enumerate(nodes)
        ]

    def bound(self, view: NodeView) -> str | None:
        """`≥` or `≤` if a node's value is a bound, nothing if it is exact, `None` if neither."""
        return None if view.value is None else ""

    @property
    def is_last(self) -> bool:
        return self.trace.value is not None and self.step == self.trace.steps - 1

    def best_line(self) -> list[NodeView]:
        """The best line from the top node, once that has its value. The first best move counts."""
        line = [self.path[0]] if self.path[0].state is NodeState.DONE else []
        while line and (children := self.children(line[-1])):
            line.append(next(child for child in children if child.value == line[-1].value))
        return line

    def best_move(self) -> str:
        """The first move of the best line, in words, or nothing if there is none."""
        line = self.best_line()
        return line[1].move if len(line) > 1 else ""

    def way_to(self, path: Path) -> list[NodeView]:
        """The nodes from the top of the drawing along a path, or as near to it as there are any."""
        way = [self.path[0]]
        for index in path:
            way += self.children(way[-1])[: max(0, index) + 1][-1:]
        return way

    def descendants(self, view: NodeView) -> Iterator[NodeView]:
        """The node and all below it, level by level."""
        views = [view]
        for each in views:
            yield each
            views += self.children(each)

    def value_span(self, view: NodeView) -> Span:
        """A node's value with its bound, as in `≥3`, or nothing if none is proven yet."""
        bound = self.bound(view)
        if view.value is None or bound is None:
            return Span("")
        role = score_role(int(view.value)) if self.tree.highest == 1 else Role.STRONG
        return Span(bound + view.value_words, Role.ACCENT if view.state is NodeState.OPEN else role)

    def finding(self, view: NodeView) -> str:
        """A sentence on how a finished node came by its value."""
        if not self.tree.children(view.node):
            if not view.position:
                return f"This leaf is worth {view.worth}."
            result = f"{view.position.winner} has won" if view.position.winner else "It is a draw"
            return f"{result}, which is worth {view.worth}."
        if not view.has_children:
            return "The search goes no deeper, so this counts as 0."
        subject = view.name or ("This node" if view.path else "The root")
        if bound := self.bound(view):
            return f"{subject} is worth {view.value_words} or {'more' if bound == '≥' else 'less'}."
        return f"{subject} is worth {view.value_words}, the {view.aim} that {view.side} found."

    def node_sentence(self, view: NodeView) -> str:
        """What is known of any node."""
        if view.state is NodeState.CUT:
            return "The search skipped this, since it can't change the value at the root."
        if view.state is NodeState.WAITING:
            return "The search has not come here yet."
        known = f"{view.side.title()} is still searching here."
        if view.state is NodeState.DONE or not view.has_children:
            known = self.finding(view)
        window = " and ".join(words.replace(" ", " = ") for words in view.window_words)
        return f"{known} Here {window}." if window else known

    def value_question(self, view: NodeView) -> list[Question]:
        """For a node whose search is over. There is nothing to ask if it has just one child."""
        children = self.children(view)
        if len(children) < 2 or view.value is None:
            return []
        found = [child.value for child in children if child.value is not None]
        leaves = [self.tree.value(child.node) for child in children if not child.has_children]
        listed = ", ".join(map(self.tree.value_words, found))
        reason = f"{view.side.title()} takes the {view.aim} of {listed}."
        if len(found) == 1:
            reason = f"{view.side.title()} looked at {listed} alone, and skipped the rest."
        text = f"Which value does {view.side} take here?"
        choices = self.choices(view.value, found + leaves)
        return [Question(QuestionKind.VALUE, view.path, text, choices, view.value_words, reason)]

    def choices(self, answer: float, likely: Iterable[float]) -> tuple[str, ...]:
        """The answer among a few likely mistakes, from the lowest to the highest."""
        scores = [-1, 0, 1] if self.tree.highest == 1 else []
        values = list(dict.fromkeys([answer, *scores, *likely]))[:_MOST_CHOICES]
        if len(values) == 1:
            values.append(0 if answer else 1)
        return tuple(map(self.tree.value_words, sorted(values)))
