"""The explorer: which search is shown, at which step, and what can be done from there.

Long work is left to the front end, which runs the `new_job` wherever it likes, and calls `catch_up`
from time to time while that runs.
"""

import random
import sys
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from math import inf

from ttt_tui.engine.solver import Stop, StoppedError, never
from ttt_tui.explorer.counts import COUNTS_TITLE
from ttt_tui.explorer.diagram import Viewing
from ttt_tui.explorer.methods import ALPHABETA, EVERY_SEARCH, NodeCount, count_nodes, random_tree
from ttt_tui.explorer.moment import Moment
from ttt_tui.explorer.quiz import Quiz, new_quiz
from ttt_tui.explorer.solution import USUAL_LIMITS, Order, SizeLimits, TooLargeError
from ttt_tui.explorer.trace import SearchOptions, Trace
from ttt_tui.explorer.trees import BoardTree, NumberTree, Path, Tree
from ttt_tui.game import Position
from ttt_tui.text.spans import Lines, bad, faint, paragraph

FIRST_TREE = NumberTree([[[4, 6], [7, 9]], [[1, 2], [8, 5]]])
"""It fits any window, and each player makes one cut in it."""
_ENDGAME = Position(x=0b010_000_101, o=0b000_011_010)
"""XOX/OO./.X., whose whole tree fits a window of 80 by 24."""

_RANDOM_SHAPES = ((2, 3), (3, 2), (3, 2), (3, 3), (4, 2))
_MOST_EMPTY_CELLS_IN_FULL = 12
_DEPTH_ON_A_LARGE_BOARD = 4
_DEEPEST_LIMIT = 12


class ExplorerMode(Enum):
    STEPPING = auto()
    CHOOSING = auto()  # The arrows lead from node to node.
    QUIZ = auto()
    COUNTS = auto()


class Explorer:
    def __init__(
        self,
        tree: Tree = FIRST_TREE,
        options: SearchOptions = SearchOptions(ALPHABETA),
        limits: SizeLimits = USUAL_LIMITS,
        dice: random.Random | None = None,
    ) -> None:
        self.limits = limits
        self._dice = dice or random.Random()
        self.trees: dict[str, Tree] = {
            "numbers": FIRST_TREE,
            "endgame": BoardTree(_ENDGAME),
            "empty board": BoardTree(Position()),
        }
        """The trees to choose from, each under its name. The one in view is among them."""
        if tree is not FIRST_TREE:
            self.trees["your own"] = tree
        self._opened: Position | None = None
        self.quiz: Quiz | None = None
        self.counts: list[NodeCount] | None = None
        """The counts that have come so far, while they are shown."""
        self._begin(tree, options)

    def _begin(self, tree: Tree, options: SearchOptions) -> None:
        """Start on another search. A quiz or the counts start afresh with it."""
        self.trace = options.new_trace(tree, self.limits)
        self.step = 0
        self.chosen: Path | None = None
        self.is_running = False
        self._awaited: tuple[int, int] | None = None
        """A skip that ends beyond what is recorded: its step and its direction."""
        if self.quiz:
            self.start_quiz()
        if self.counts is not None:
            self.counts = []

    # What is searched.

    @property
    def options(self) -> SearchOptions:
        return self.trace.options

    def depths(self) -> list[float]:
        """The depths that make a difference on this tree, and the present one."""
        limits = range(1, min(self.trace.tree.height, _DEEPEST_LIMIT + 1))
        return sorted({*limits, self.options.depth, inf})

    def change(self, options: SearchOptions) -> None:
        """Search the same tree in another way."""
        if options != self.options:
            self._begin(self.trace.tree, options)

    def deepen(self, direction: int) -> None:
        """Go to the next of the `depths`, or to the one before."""
        depths = self.depths()
        place = max(0, min(depths.index(self.options.depth) + direction, len(depths) - 1))
        self.change(self.options._replace(depth=depths[place]))

    def open_tree(self, tree: Tree) -> str:
        """Search one of the `trees`, to its end if that can be done. Returns any notice."""
        if isinstance(tree, NumberTree) or tree.height <= _MOST_EMPTY_CELLS_IN_FULL:
            self._begin(tree, self.options._replace(depth=inf))
            return ""
        self._begin(tree, self.options._replace(depth=_DEPTH_ON_A_LARGE_BOARD))
        return (
            "This board's whole tree is too large, "
            f"so the search stops at depth {_DEPTH_ON_A_LARGE_BOARD}."
        )

    def open(self, position: Position) -> str:
        """Go to a game's position, unless it was the last one opened. Returns any notice."""
        if position == self._opened:
            return ""
        self._opened = position
        self.show_steps()
        self.trees["your game"] = tree = BoardTree(position)
        return self.open_tree(tree)

    def open_random_tree(self) -> None:
        """A tree of numbers in which alpha-beta has something to cut."""
        shape = self._dice.choice(_RANDOM_SHAPES)
        tree = random_tree(shape, self._dice, 1, SearchOptions(self.options.method))
        self.trees["random"] = tree
        self.open_tree(tree)

    # The long work.

    @property
    def needs_recording(self) -> bool:
        return self.trace.value is None and not self.trace.failure

    def new_job(self) -> Callable[[Stop], None] | None:
        """The counting or the recording that is still to be done, if there is any."""
        if self.counts is not None and len(self.counts) < len(EVERY_SEARCH):
            self.counts = []
            return partial(self._count, self._fresh_trace(), self.counts)
        return partial(self.record, self._fresh_trace()) if self.needs_recording else None

    def _fresh_trace(self) -> Trace:
        """Each job drops the trace: a stopped one can't go on, and memory holds only one search."""
        self.trace = self.options.new_trace(self.trace.tree, self.limits)
        return self.trace

    def _count(self, trace: Trace, counts: list[NodeCount], stop: Stop) -> None:
        counts.extend(count_nodes(trace.tree, trace.options.depth, list(Order), self.limits, stop))

    def record(self, trace: Trace, stop: Stop = never) -> None:
        """Record a trace. Another thread may do this, and the explorer may have left that trace."""
        try:
            trace.record(stop)
            if trace.method.cuts:
                trace.minimax_nodes = trace.solution.size(trace.tree.root)
        except TooLargeError as error:
            if trace.value is None:
                trace.failure = error.cause
        except StoppedError:
            pass

    def catch_up(self) -> None:
        """Make the skip that was waiting for the trace, if that has now come far enough."""
        if self._awaited:
            is_recorded = not self.needs_recording
            step, direction = self._awaited
            if step < self.trace.steps:
                step = self.trace.skip(step, direction)
            if step < self.trace.steps or is_recorded:
                self._go_to(step)

    # Stepping.

    def go(self, direction: int) -> None:
        """One step forwards or back."""
        self.is_running = False
        self._go_to(self.step + direction)

    def skip(self, direction: int) -> None:
        """Over a subtree, or over a layer of a table."""
        self._await(self.step, direction)

    def go_to_start(self) -> None:
        self.go(-self.step)

    def go_to_end(self) -> None:
        self._await(sys.maxsize, 1)

    def run_or_pause(self) -> None:
        """A run from the last step begins again at the first."""
        if not self.is_running and self._is_at_the_end:
            self.go_to_start()
        self.is_running = not self.is_running

    def tick(self) -> None:
        """The next step of a run."""
        if self.is_running:
            self._go_to(self.step + 1)
            self.is_running = not self._is_at_the_end

    @property
    def _is_at_the_end(self) -> bool:
        return not self.needs_recording and self.step >= self.trace.steps - 1

    def _await(self, step: int, direction: int) -> None:
        self.is_running = False
        self._awaited = (step, direction)
        self.catch_up()

    def _go_to(self, step: int) -> None:
        self._awaited = None
        self.step = max(0, min(step, self.trace.steps - 1))

    # The other modes.

    @property
    def mode(self) -> ExplorerMode:
        if self.quiz:
            return ExplorerMode.QUIZ
        if self.counts is not None:
            return ExplorerMode.COUNTS
        return ExplorerMode.STEPPING if self.chosen is None else ExplorerMode.CHOOSING

    def choose(self, path: Path | None = None) -> None:
        """Look at a node, or at the one that the search is at. In a quiz that would be cheating."""
        if (moment := self.moment) and not self.quiz:
            self.show_steps()
            self.chosen = (moment.path if path is None else moment.way_to(path))[-1].path

    def choose_level(self, down: int) -> None:
        """The first child of the chosen node, or its parent."""
        chosen = self.chosen or ()
        self.choose((*chosen, 0) if down > 0 else chosen[:-1])

    def choose_sibling(self, across: int) -> None:
        if self.chosen:
            self.choose((*self.chosen[:-1], self.chosen[-1] + across))

    def chosen_position(self) -> Position | None:
        """The board of the chosen node, for another tab to open."""
        if self.chosen is None or self.moment is None:
            return None
        return self.moment.way_to(self.chosen)[-1].position

    def start_quiz(self) -> None:
        """The quiz has a trace of its own, so this search is still there after it."""
        self.show_steps()
        self.quiz = new_quiz(self.trace.tree, self.options, self._dice)

    def show_counts(self) -> None:
        if self.counts is None:
            self.show_steps()
            self.counts = []

    def go_back(self) -> None:
        """Back to stepping, though a quiz first ends and gives its score."""
        if self.quiz and not self.quiz.is_over:
            self.quiz.end()
        else:
            self.show_steps()

    def show_steps(self) -> None:
        self.quiz = None
        self.counts = None
        self.chosen = None
        self.is_running = False

    # What is shown.

    @property
    def moment(self) -> Moment | None:
        """`None` until the trace has come as far as the step."""
        if self.quiz:
            return self.quiz.moment
        return self.trace.moment(self.step) if self.step < self.trace.steps else None

    @property
    def progress(self) -> tuple[bool, int]:
        """This changes when a job has come far enough for there to be something new to show."""
        return bool(self._awaited) or self.step >= self.trace.steps, len(self.counts or ())

    @property
    def viewing(self) -> Viewing:
        if self.quiz:
            return Viewing(question=self.quiz.question, given=self.quiz.given)
        return Viewing(marked=self.chosen)

    def title(self) -> str:
        """What the drawing is of."""
        if self.mode is ExplorerMode.COUNTS:
            return COUNTS_TITLE
        if self.quiz and self.quiz.trace.tree is not self.trace.tree:
            return f"{self.quiz.trace.method.title}, on a tree for the quiz"
        return self.options.method.title

    def words(self) -> tuple[str, Lines]:
        """A title, and what there is to say now."""
        moment = self.moment
        if self.quiz:
            return self.quiz.title(), self.quiz.lines()
        if self.mode is ExplorerMode.COUNTS:
            lesson = (
                "Every method finds the same value. Alpha-beta skips the most when the best move "
                "is tried first. Backward induction visits each position once."
            )
            return "Why they differ", paragraph(lesson)
        if self.trace.failure and self._is_at_the_end:
            return "Too large", [[bad(f"{self.trace.failure.capitalize()}.")]]
        if moment is None or self._awaited:
            return "Searching…", [[faint("The search has not come this far yet.")]]
        if self.chosen is not None:
            return "This node", paragraph(moment.node_sentence(moment.way_to(self.chosen)[-1]))
        nodes = self.trace.minimax_nodes
        needs = f" · minimax needs {nodes:,}" if nodes else ""
        return moment.progress().capitalize() + needs, paragraph(moment.narration())
