"""The Learn tab's explorer: a search step by step, forwards and back, or as a quiz."""

import asyncio
import random
from contextlib import suppress
from math import inf
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.reactive import var

from ttt_tui.console.charset import Charset
from ttt_tui.engine.solver import Stop, StoppedError
from ttt_tui.explorer.comparison import Count, compare, in_every_order, searches
from ttt_tui.explorer.diagram import Viewing
from ttt_tui.explorer.methods import new_trace
from ttt_tui.explorer.moment import Moment, Path
from ttt_tui.explorer.names import ORDER_WORDS, comparison_lines, node_sentence, search_words
from ttt_tui.explorer.quiz import Quiz
from ttt_tui.explorer.quiz_words import question_lines, verdict_line
from ttt_tui.explorer.solution import Order, Solution, TooLargeError
from ttt_tui.explorer.trace import Search
from ttt_tui.explorer.trees import BoardTree, NumberTree, Tree, random_numbers
from ttt_tui.game.game import Game
from ttt_tui.game.position import Position
from ttt_tui.game.tree import GameTree
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import sentence
from ttt_tui.ui.screens.tab import Subject, TabScreen
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.bars import KeyBar, LearnBar, StatusBar
from ttt_tui.ui.widgets.text import Text
from ttt_tui.ui.widgets.tree import SourceView, TreeView

_DEPTHS = (*range(1, 13), inf)
_HOW_TO_ANSWER = "Choose with ← and →, and answer with Enter."
_STEP, _SKIP = "Step back or forth", "Skip a subtree or a layer"


class ExplorerScreen(TabScreen):
    TAB = "learn"
    CSS = stylesheet("learn")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "choose_answer(-1)", show=False),
        Binding("right,l", "choose_answer(1)", "choose", key_display="←→"),
        Binding("enter,space", "answer", "answer"),
        Binding(",".join([*"0123456789yn", "plus", "minus"]), "type_answer", show=False),
        Binding("left,h", "choose_node(-1, 0)", show=False),
        Binding("up,k", "choose_node(0, -1)", show=False),
        Binding("down,j", "choose_node(0, 1)", show=False),
        Binding("right,l", "choose_node(1, 0)", "choose", key_display="←↑↓→"),
        Binding("enter,space", "open_node", "open or fold"),
        Binding("escape", "watch", "back"),
        Binding("left,h", "step(-1)", "back", tooltip=_STEP),
        Binding("right,l", "step(1)", "step", tooltip=_STEP),
        Binding("up,k", "skip(-1)", show=False, tooltip=_SKIP),
        Binding("down,j", "skip(1)", show=False, tooltip=_SKIP),
        Binding("space,enter", "run", "run", tooltip="Run or pause"),
        Binding("home", "jump(False)", show=False, tooltip="The first step"),
        Binding("end", "jump(True)", show=False, tooltip="The last step"),
        Binding("m", "method", "method", tooltip="The next method"),
        Binding("z", "quiz", "quiz", tooltip="A quiz on this tree"),
        Binding("r", "order", "order", tooltip="The next order of moves"),
        Binding("i", "inspect", "nodes", tooltip="Choose a node, by the arrows"),
        Binding("s", "counts", "counts", tooltip="Nodes visited by each method"),
        Binding("u", "random_tree", "random", tooltip="A random tree of numbers"),
        Binding("plus,equals_sign", "depth(1)", show=False, tooltip="Search deeper"),
        Binding("minus", "depth(-1)", show=False, tooltip="Search less deep"),
        Binding("t", "app.tab('approximate')", show=False, tooltip="The approximations"),
    ]

    step = var(0, init=False)
    viewing = var(Viewing(), init=False)
    quiz: var[Quiz | None] = var(None, init=False)
    choice = var(0, init=False)
    """Which answer of the quiz's question is highlighted."""
    counts: var[list[Count] | None] = var(None, init=False)

    def __init__(
        self, tree: Tree | None = None, search: Search = Search(), quiz: bool = False
    ) -> None:
        super().__init__()
        self.trace = new_trace(tree or BoardTree(Position()), search)
        self._wants_a_quiz = quiz
        self._studied: Position | None = None
        self._playing, self._too_large, self._minimax_nodes = False, "", 0
        self._verdict: Line = []
        self._awaited: tuple[int, int] | None = None
        """A skip whose end is not yet recorded, as a step and a direction. Step -1 is the end."""
        self._tree_view, self._source = TreeView(classes="panel"), SourceView(classes="panel")
        self._status, self._answers = (
            StatusBar(classes="panel"),
            Text(id="answers", title="Your answer"),
        )

    def compose(self) -> ComposeResult:
        self._source.border_title = "Code"
        yield LearnBar("learn")
        with Container(id="body"):
            yield self._tree_view
            yield Container(self._source, self._answers, self._status, id="notes")
        yield KeyBar()

    def on_mount(self) -> None:
        self._timer = self.set_interval(self.app.session.pace / 2 or 0.001, self._tick, pause=True)
        for name in ("step", "viewing", "quiz", "choice", "counts"):
            self.watch(self, name, self._show, init=False)

    def on_screen_resume(self) -> None:
        position = self.app.studied
        if position and position != self._studied:
            self._studied, is_large = position, position.empty.bit_count() > 12
            self._begin(
                BoardTree(position), self.trace.search._replace(depth=4 if is_large else inf)
            )
            if is_large:
                self.app.notice = (
                    "This board's whole tree is too large, so the search stops at depth 4."
                )
        elif self.trace.value is None and not self._too_large:
            self._begin(self.trace.tree, self.trace.search, self.step)
        elif self.counts is not None:
            self._count()

    def on_screen_suspend(self) -> None:
        self._play(False)

    @property
    def moment(self) -> Moment | None:
        step = self.quiz.step if self.quiz else self.step
        return self.trace.moment(step) if step < self.trace.steps else None

    def _show(self) -> None:
        moment, search, view = self.moment, self.trace.search, self._tree_view
        question = self.quiz.question if self.quiz else None
        depth = f" · depth {search.depth}" if search.depth < inf else ""
        view.border_title = f"{search_words(search)} · {ORDER_WORDS[search.order]}{depth}"
        needs = f" · minimax needs {self._minimax_nodes:,}" if self._minimax_nodes else ""
        # The counts would tell a quiz's student whether anything is cut.
        view.border_subtitle = moment.progress() + needs if moment and not question else ""
        if self.counts is not None:
            view.shown = comparison_lines(self.counts, search.depth, list(Order))
        elif moment:
            ascii_only = self.app.session.charset is Charset.ASCII
            view.shown = (moment, self.viewing._replace(question=question, ascii_only=ascii_only))
        self._source.moment, self._source.asking = moment, question is not None
        self.set_class(question is not None, "-asking")
        self._answers.lines = question_lines(question, self.choice) if question else []
        self._status.border_title, self._status.status = self._words(moment)
        self.refresh_bindings()

    def _words(self, moment: Moment | None) -> tuple[str, Line]:
        if self.counts is not None:
            return "Counts", [Span("With the best move first, alpha-beta cuts the most.")]
        if self._too_large and self.step + 1 >= self.trace.steps:
            return "Step", [Span(self._too_large, Role.LOSS)]
        if moment is None or self._awaited or self._wants_a_quiz:
            return "Step", [Span("Searching…")]
        if quiz := self.quiz:
            ending = [] if quiz.question else [Span(" That was the last question.", Role.STRONG)]
            start = [Span(_HOW_TO_ANSWER)] * bool(quiz.question)
            return f"Quiz: {quiz.right} right, {quiz.wrong} wrong", (
                self._verdict or start
            ) + ending
        if self.viewing.chosen is not None:
            words = node_sentence(moment, moment.view_at(self.viewing.chosen))
            return "Node", [Span(words)]
        return "Step", [Span(sentence(moment.narration()))]

    def _begin(self, tree: Tree, search: Search, step: int = 0) -> None:
        self._play(False)
        self._wants_a_quiz = self._wants_a_quiz or self.quiz is not None
        self.trace, self._too_large, self._awaited = new_trace(tree, search), "", None
        self.set_reactive(ExplorerScreen.quiz, None)
        self.step, self.viewing, self._minimax_nodes = step, Viewing(), 0
        self._tree_view.shown = []
        self._show()
        self._record()
        if self.counts is not None:
            self._count()

    @work(exclusive=True, exit_on_error=False)
    async def _record(self) -> None:
        trace = self.trace

        def job(stop: Stop) -> list[int]:
            if trace.record(stop) and trace.CUTS:
                with suppress(TooLargeError, StoppedError):
                    return [Solution(trace.tree, trace.search.depth, stop).size(trace.tree.root)]
            return []

        def receive(sizes: list[int]) -> None:
            self._minimax_nodes = sizes[0]

        recording = asyncio.ensure_future(self.app.session.thinker.stream(job, receive))
        try:
            while not recording.done():
                was_waiting = self.moment is None or self._awaited
                await asyncio.wait([recording], timeout=0.05)
                if was_waiting and (not self._awaited or self._awaited_step() is not None):
                    self._catch_up()
            await recording
        except TooLargeError as error:
            self._too_large, self._wants_a_quiz = (
                f"{sentence(error.cause)} - lowers the depth.",
                False,
            )
        finally:
            recording.cancel()
        self._catch_up()

    @work(exclusive=True, group="counts", exit_on_error=False)
    async def _count(self) -> None:
        tree, wanted = self.trace.tree, in_every_order(self.trace.search.depth)
        self.counts = []

        def receive(counts: list[Count]) -> None:
            self.counts = None if self.counts is None else self.counts + counts

        await self.app.session.thinker.stream(
            lambda stop: compare(tree, wanted[::-1], stop), receive
        )

    def _catch_up(self) -> None:
        """Make the moves that were waiting for the trace."""
        if self._wants_a_quiz and self.trace.value is not None:
            self._wants_a_quiz, self._verdict, self.choice = False, [], 0
            self.quiz = Quiz.begin(self.trace)
        if (step := self._awaited_step()) is not None:
            self._go_to(step)
        self._show()

    def _awaited_step(self) -> int | None:
        """Where the awaited skip ends, if there is one and the trace has come that far."""
        if not self._awaited:
            return None
        step, direction = self._awaited
        target = self.trace.skip(step, direction) if step >= 0 else None
        is_recorded = self.trace.value is not None or self._too_large
        return self.trace.steps - 1 if target is None and is_recorded else target

    def _go_to(self, step: int) -> None:
        self._awaited, self.step = None, max(0, min(step, self.trace.steps - 1))

    def _tick(self) -> None:
        self._play(not (self.moment and self.moment.is_last))
        self._go_to(self.step + 1)

    def _play(self, playing: bool) -> None:
        self._playing = playing
        (self._timer.resume if playing else self._timer.pause)()

    def _choose(self, path: Path, toggle: bool = False) -> None:
        if self.moment:
            path, opened = self.moment.view_at(path).path, set(self.viewing.opened)
            self._play(False)
            self.viewing = Viewing(path, opened ^ {path} if toggle else opened)

    def action_answer(self, choice: int | None = None) -> None:
        choice = self.choice if choice is None else choice
        if self.quiz and (question := self.quiz.question):
            self._verdict = verdict_line(question, question.choices[choice])
            self.set_reactive(ExplorerScreen.choice, 0)
            self.quiz = self.quiz.answer(question.choices[choice])

    def on_text_clicked(self, message: Text.Clicked) -> None:
        if message.text is self._answers and message.chain == 1:
            self.action_answer(message.target[0])
        elif not self.quiz:
            self._choose(message.target, toggle=message.chain == 1)

    def subject(self) -> Subject | None:
        moment = self.moment
        view = moment.view_at(self.viewing.chosen or ()) if moment else None
        if (
            view
            and self.viewing.chosen is not None
            and (position := self.trace.tree.position(view.node))
        ):
            return Subject(Match(GameTree(Game(position)), Seats(Side.BOTH), practice=True), ())
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "watch":  # While there is nothing to go back from, Escape belongs to the app.
            return bool(self.quiz or self.viewing.chosen is not None or self.counts is not None)
        if action in ("choose_answer", "answer", "type_answer"):
            return bool(self.quiz and self.quiz.question)
        if action in ("choose_node", "open_node"):
            return self.viewing.chosen is not None
        return super().check_action(action, parameters)

    def refusal(self, action: str) -> str | None:
        if self.quiz and action in ("step", "skip", "run", "jump", "inspect", "counts"):
            return "That is off during the quiz. Escape ends it."
        return None

    def action_watch(self) -> None:
        self.step = self.quiz.step if self.quiz else self.step
        self.quiz, self.counts, self.viewing = None, None, self.viewing._replace(chosen=None)
        self.workers.cancel_group(self, "counts")

    def action_choose_answer(self, direction: int) -> None:
        if self.quiz and self.quiz.question:
            self.choice = (self.choice + direction) % len(self.quiz.question.choices)

    def action_type_answer(self) -> None:
        self.app.notice = f"An answer is not typed. {_HOW_TO_ANSWER}"

    def action_choose_node(self, across: int, down: int) -> None:
        chosen, moment = self.viewing.chosen or (), self.moment
        if down:
            self._choose((*chosen, 0) if down > 0 else chosen[:-1])
        elif chosen and moment:
            last = len(moment.children(moment.view_at(chosen[:-1]))) - 1
            self._choose((*chosen[:-1], max(0, min(chosen[-1] + across, last))))

    def action_open_node(self) -> None:
        self._choose(self.viewing.chosen or (), toggle=True)

    def action_step(self, direction: int) -> None:
        self._play(False)
        self._go_to(self.step + direction)

    def action_skip(self, direction: int) -> None:
        self._play(False)
        self._awaited = (self.step, direction)
        self._catch_up()

    def action_run(self) -> None:
        self._play(not self._playing)

    def action_jump(self, to_the_end: bool) -> None:
        self._play(False)
        self._go_to(self.step if to_the_end else 0)
        self._awaited = (-1, 1) if to_the_end else None
        self._catch_up()

    def action_inspect(self) -> None:
        if self.viewing.chosen is not None:
            self.action_watch()
        elif self.moment:
            self._choose(self.moment.path[-1].path)

    def action_quiz(self) -> None:
        self._wants_a_quiz = self.quiz is None
        self._play(False)
        self.action_watch()
        self._catch_up()

    def action_counts(self) -> None:
        if self.counts is None:
            self._play(False)
            self.counts = []
            self._count()
        else:
            self.action_watch()

    def action_method(self) -> None:
        search = self.trace.search
        choices = searches(search.depth, search.order)
        place = list(map(search_words, choices)).index(search_words(search))
        self._begin(self.trace.tree, choices[(place + 1) % len(choices)])

    def action_order(self) -> None:
        search, orders = self.trace.search, list(Order)
        self._begin(self.trace.tree, search._replace(order=orders[orders.index(search.order) - 2]))

    def action_depth(self, change: int) -> None:
        search, tree = self.trace.search, self.trace.tree
        depths = [depth for depth in _DEPTHS if depth < tree.height or depth == inf]
        further = [depth for depth in depths[::change] if change * depth > change * search.depth]
        self._begin(tree, search._replace(depth=next(iter(further), search.depth)))

    def action_random_tree(self) -> None:
        dice = random.Random()
        lists = random_numbers(*dice.choice([(2, 3), (3, 2), (3, 3), (4, 2)]), dice)
        self._studied = self.app.studied = None
        self._begin(NumberTree(lists), self.trace.search._replace(depth=inf))
