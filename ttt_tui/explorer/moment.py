"""What a search knew at one step of its trace, and what can be said or asked about it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from ttt_tui.explorer.trace import Trace
from ttt_tui.explorer.trees import Node, Path, maximizes
from ttt_tui.text.spans import Role, Span, score_role
from ttt_tui.text.words import sentence

_MOST_CHOICES = 5


class NodeState(Enum):
    WAITING = auto()
    OPEN = auto()  # The search has entered the node, and not yet left it.
    DONE = auto()
    CUT = auto()


class NodeView(NamedTuple):
    """One node of the tree at one step. An open node's value is the best so far."""

    node: Node
    path: Path
    """The way to it from the top of the drawing."""
    maximizing: bool
    state: NodeState
    value: float | None = None
    visit: int | None = None

    @property
    def side(self) -> str:
        return "max" if self.maximizing else "min"

    @property
    def aim(self) -> str:
        """Which value the player who chooses here wants."""
        return "highest" if self.maximizing else "lowest"


class Statement(Enum):
    """The statements of a textbook function at which a step can be."""

    RETURN_LEAF = auto()
    LOOP = auto()
    TAKE_MAX = auto()
    TAKE_MIN = auto()
    CUT = auto()
    RETURN_BEST = auto()
    STORE_LEAF = auto()
    STORE_BEST = auto()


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
    def children(self, parent: NodeView) -> list[NodeView]: ...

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

    def bound(self, view: NodeView) -> str | None:
        """`≥` or `≤` if a node's value is a bound, nothing if it is exact, `None` if neither."""
        return None if view.value is None else ""

    def window(self, view: NodeView) -> tuple[float, float] | None:
        """A node's α and β, for a method that has them."""
        return None

    def stored(self, count: int) -> list[NodeView]:
        """For a method with a table: up to so many of its earlier entries, the latest first."""
        return []

    @property
    def is_last(self) -> bool:
        return self.trace.value is not None and self.step == self.trace.steps - 1

    def has_children(self, view: NodeView) -> bool:
        """False at the end of a game, and at the depth where the search stops."""
        within = self.tree.depth(view.node) < self.trace.options.depth
        return within and bool(self.tree.children(view.node))

    def best_line(self) -> list[NodeView]:
        """The best line from the top node, once that has its value. The first best move counts."""
        line = [self.path[0]] if self.path[0].state is NodeState.DONE else []
        while line and (children := self.children(line[-1])):
            line.append(next(child for child in children if child.value == line[-1].value))
        return line

    def way_to(self, path: Path) -> list[NodeView]:
        """The nodes from the top of the drawing along a path, for as far as that leads."""
        way = [self.path[0]]
        for index in path:
            way += self.children(way[-1])[index : index + 1]
        return way

    def descendants(self, view: NodeView) -> Iterator[NodeView]:
        """The node and all below it, level by level."""
        level = [view]
        while level:
            yield from level
            level = [child for parent in level for child in self.children(parent)]

    def view(self, node: Node, path: Path, state: NodeState) -> NodeView:
        return NodeView(node, path, maximizes(self.tree, self.tree.depth(node)), state)

    def value_span(self, view: NodeView) -> Span:
        """A node's value with its bound, as in `≥3`, or nothing if none is proven yet."""
        bound = self.bound(view)
        if view.value is None or bound is None:
            return Span("")
        role = score_role(int(view.value)) if self.tree.highest == 1 else Role.STRONG
        text = bound + self.tree.value_words(view.value)
        return Span(text, Role.ACCENT if view.state is NodeState.OPEN else role)

    def window_words(self, view: NodeView) -> list[str]:
        """As in `["α 3", "β +∞"]`, or nothing for a method that has no such bounds."""
        bounds = zip("αβ", self.window(view) or (), strict=False)
        return [f"{letter} {self.tree.value_words(bound)}" for letter, bound in bounds]

    def finding(self, view: NodeView) -> str:
        """A sentence on how a finished node came by its value."""
        if not self.tree.children(view.node):
            return sentence(self.tree.leaf_words(view.node))
        if not self.has_children(view):
            return "The search goes no deeper, so this counts as 0."
        subject = self.tree.name(view.node) or ("This node" if view.path else "The root")
        value = self.tree.value_words(view.value or 0)
        if bound := self.bound(view):
            return f"{subject} is worth {value} {'or more' if bound == '≥' else 'or less'}."
        return f"{subject} is worth {value}, the {view.aim} that {view.side} found."

    def node_sentence(self, view: NodeView) -> str:
        """What is known of any node."""
        if view.state is NodeState.CUT:
            return "The search skipped this, since it can't change the value at the root."
        if view.state is NodeState.WAITING:
            return "The search has not come here yet."
        known = sentence(f"{view.side} is still searching here")
        if view.state is NodeState.DONE or not self.has_children(view):
            known = self.finding(view)
        window = " and ".join(words.replace(" ", " = ") for words in self.window_words(view))
        return f"{known} Here {window}." if window else known

    def value_question(self, view: NodeView) -> list[Question]:
        """For a node whose search is over. There is nothing to ask if it has just one child."""
        children = self.children(view)
        if len(children) < 2 or view.value is None:
            return []
        words = self.tree.value_words
        found = [child.value for child in children if child.value is not None]
        leaves = [self.tree.value(child.node) for child in children if not self.has_children(child)]
        reason = f"{view.side} takes the {view.aim} of {', '.join(map(words, found))}"
        if len(found) == 1:
            reason = f"{view.side} looked at {words(found[0])} alone, and skipped the rest"
        question = Question(
            QuestionKind.VALUE,
            view.path,
            f"Which value does {view.side} take here?",
            self.choices(view.value, [*found, *leaves]),
            words(view.value),
            sentence(reason),
        )
        return [question]

    def choices(self, answer: float, likely: Iterable[float]) -> tuple[str, ...]:
        """The answer among a few likely mistakes, from the lowest to the highest."""
        scores = [-1, 0, 1] if self.tree.highest == 1 else []
        values = list(dict.fromkeys([answer, *scores, *likely]))[:_MOST_CHOICES]
        if len(values) == 1:
            values.append(0 if answer else 1)
        return tuple(map(self.tree.value_words, sorted(values)))
