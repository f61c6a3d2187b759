"""The Learn tab's explorer: a search step by step, forwards and back, or as a quiz."""

import asyncio
from functools import partial
from math import inf
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ttt_tui.explorer.methods import BACKWARD_INDUCTION, METHODS, NodeCount
from ttt_tui.explorer.model import Explorer, ExplorerMode
from ttt_tui.explorer.solution import Order
from ttt_tui.explorer.trace import SearchMethod
from ttt_tui.explorer.trees import Tree
from ttt_tui.text.spans import Line
from ttt_tui.ui.frames.tab import TabScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.learn.search_view import SearchView
from ttt_tui.ui.learn.setting import Setting
from ttt_tui.ui.session import Session
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.controls import Control, Controls
from ttt_tui.ui.widgets.text import Text

_STEP = "Step back or forth"
_SKIP = "Skip a subtree or a layer"
_ENDS = "The first or the last step"
_DEPTH = "Search deeper or less deep"
_NODE = "Go to another node"
_ANSWER = "Choose an answer"
_SECONDS_BETWEEN_LOOKS = 0.05
"""How often the screen looks whether the recording has come as far as the step."""


class ExplorerScreen(TabScreen):
    TAB = "search"
    HAS_A_STATUS = False
    CSS = stylesheet(__file__, "explorer")
    BINDINGS: ClassVar[list[BindingType]] = [
        # While stepping.
        bind("left", "step(-1)", about=_STEP),
        bind("right", "step(1)", "step", _STEP, shown_as="←→"),
        bind("up", "skip(-1)", about=_SKIP),
        bind("down", "skip(1)", "skip", _SKIP, shown_as="↑↓"),
        Binding("space", "run", "run", tooltip="Run the search"),
        Binding("space", "pause", "pause", tooltip="Pause the search"),
        Binding("enter", "choose", "nodes", tooltip="Look at the nodes"),
        Binding("home", "jump(False)", show=False, tooltip=_ENDS),
        Binding("end", "jump(True)", show=False, tooltip=_ENDS),
        Binding("plus,equals_sign", "deepen(1)", show=False, tooltip=_DEPTH),
        Binding("minus", "deepen(-1)", show=False, tooltip=_DEPTH),
        # While a node is chosen.
        bind("left", "move(-1, 0)", about=_NODE),
        bind("up", "move(0, -1)", about=_NODE),
        bind("down", "move(0, 1)", about=_NODE),
        bind("right", "move(1, 0)", "node", _NODE, shown_as="←↑↓→"),
        Binding("enter", "analyze", "analyze", tooltip="Analyze this board"),
        # In a quiz.
        bind("left", "highlight(-1)", about=_ANSWER),
        bind("right", "highlight(1)", "choose", _ANSWER, shown_as="←→"),
        Binding("enter,space", "answer", "answer", key_display="enter", tooltip="Answer"),
        Binding("enter,space", "go_on", "go on", key_display="enter", tooltip="Go on"),
        Binding("enter", "another_quiz", "another quiz", tooltip="Another quiz"),
        Binding("escape", "end_quiz", "stop", tooltip="End the quiz, with a score"),
        Binding("escape", "go_back", "back", tooltip="Back to the steps"),
    ]

    def __init__(self, explorer: Explorer, session: Session) -> None:
        super().__init__(session)
        self.explorer = explorer
        self._method: Setting[SearchMethod] = Setting("Method")
        self._order: Setting[Order] = Setting("Order")
        self._depth: Setting[float] = Setting("Depth")
        self._tree: Setting[Tree] = Setting("Tree")
        self._modes = {
            ExplorerMode.STEPPING: Control("Steps", "steps"),
            ExplorerMode.QUIZ: Control("Quiz", "quiz"),
            ExplorerMode.COUNTS: Control("Counts", "counts"),
        }
        self._code_switch = Control("Hide code", "switch_code", id="code-switch")
        self._view = SearchView(session.charset)

    def compose_body(self) -> ComposeResult:
        yield Controls(self._method, self._order, self._depth, id="settings")
        yield self._view
        with Controls(id="actions"):
            yield from self._modes.values()
            yield self._tree
            yield Control("Random tree", "random_tree")
            yield self._code_switch

    def on_mount(self) -> None:
        self._timer = self.set_interval(self.session.pace or 0.001, self._tick, pause=True)

    def on_screen_suspend(self) -> None:
        self.explorer.is_running = False

    # What is shown.

    def show(self) -> None:
        explorer = self.explorer
        self.set_class(explorer.mode is ExplorerMode.COUNTS, "-counts")
        self.set_class(explorer.mode is ExplorerMode.QUIZ, "-quiz")
        self.set_class(explorer.options.method is BACKWARD_INDUCTION, "-table")
        self._show_controls()
        self._view.show(explorer)
        if explorer.is_running:
            self._timer.resume()
        else:
            self._timer.pause()

    def _show_controls(self) -> None:
        explorer = self.explorer
        options = explorer.options
        depths = {"all" if depth == inf else str(depth): depth for depth in explorer.depths()}
        self._method.show({method.title: method for method in METHODS}, options.method)
        self._order.show({order.words: order for order in Order}, options.order)
        self._depth.show(depths, options.depth)
        self._tree.show(explorer.trees, explorer.trace.tree)
        for mode, button in self._modes.items():
            button.set_class(mode is explorer.mode, "-current")
        self._code_switch.set_label("Show code" if self.has_class("-no-code") else "Hide code")

    def legend(self) -> list[Line]:
        moment = self.explorer.moment
        return self._view.legend(moment) if moment and self.explorer.counts is None else []

    # The long work.

    def start_work(self) -> None:
        self.workers.cancel_node(self)
        if self.explorer.needs_counting:
            self._count()
        elif self.explorer.needs_recording:
            self._record()

    @work(exit_on_error=False)
    async def _record(self) -> None:
        explorer = self.explorer
        job = partial(explorer.record, explorer.fresh_trace())
        recording = asyncio.ensure_future(self.session.thinker.run(job))
        try:
            while not recording.done():
                was_waiting = explorer.is_waiting
                await asyncio.wait([recording], timeout=_SECONDS_BETWEEN_LOOKS)
                explorer.catch_up()
                if was_waiting or recording.done():
                    self.update()
            await recording
        finally:
            recording.cancel()

    @work(exit_on_error=False)
    async def _count(self) -> None:
        counts = self.explorer.fresh_counts()

        def receive(more: list[NodeCount]) -> None:
            counts.extend(more)
            self.update()

        await self.session.thinker.stream(self.explorer.count, receive)

    def _tick(self) -> None:
        self.explorer.tick()
        self.update()

    # Messages and actions. Those that keep the search call `update`, so its recording goes on.

    def on_setting_chosen(self, message: Setting.Chosen) -> None:
        explorer = self.explorer
        if message.setting is self._tree:
            self.workspace.do(partial(self.workspace.open_tree, message.value))
        else:
            fields = {self._method: "method", self._order: "order", self._depth: "depth"}
            explorer.change(explorer.options._replace(**{fields[message.setting]: message.value}))
        self.focus_body()
        self.restart()

    def on_text_clicked(self, message: Text.Clicked) -> None:
        if message.text is self._view.diagram:
            self.explorer.choose(message.target)
        elif self.explorer.quiz:
            self.explorer.quiz.pick(message.target[0])
        self.update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """A key has an action for each mode, and only that of the present mode is on."""
        explorer = self.explorer
        mode = explorer.mode
        quiz = explorer.quiz
        is_stepping = mode is ExplorerMode.STEPPING
        is_asking = quiz is not None and not quiz.is_over
        is_answered = quiz is not None and quiz.given is not None
        match action:
            case "step" | "skip" | "jump" | "choose":
                return is_stepping
            case "run" | "pause":
                return is_stepping and explorer.is_running == (action == "pause")
            case "move":
                return mode is ExplorerMode.CHOOSING
            case "analyze":
                return explorer.chosen_position() is not None
            case "highlight" | "answer":
                return is_asking and not is_answered
            case "go_on" | "end_quiz":
                return is_asking
            case "another_quiz":
                return quiz is not None
            case "go_back":  # While stepping, Escape belongs to the app.
                return not is_stepping
            case "deepen":
                return quiz is None
            case "next_control":
                return not self.has_class("-short")
            case "switch_code":
                return mode in (ExplorerMode.STEPPING, ExplorerMode.CHOOSING)
        return super().check_action(action, parameters)

    def action_step(self, direction: int) -> None:
        self.explorer.go(direction)
        self.update()

    def action_skip(self, direction: int) -> None:
        self.explorer.skip(direction)
        self.update()

    def action_jump(self, to_the_end: bool) -> None:
        if to_the_end:
            self.explorer.go_to_end()
        else:
            self.explorer.go_to_start()
        self.update()

    def action_run(self) -> None:
        self.explorer.run_or_pause()
        self.update()

    def action_deepen(self, direction: int) -> None:
        self.change(partial(self.explorer.deepen, direction))

    def action_choose(self) -> None:
        self.explorer.choose()
        self.update()

    def action_move(self, across: int, down: int) -> None:
        self.explorer.choose_neighbour(across, down)
        self.update()

    def action_analyze(self) -> None:
        self.change(partial(self.workspace.open_tab, "analyze"))

    def action_quiz(self) -> None:
        self.focus_body()
        self.change(self.explorer.start_quiz)

    def action_highlight(self, direction: int) -> None:
        if self.explorer.quiz:
            self.explorer.quiz.highlight(direction)
        self.update()

    def action_go_on(self) -> None:
        if self.explorer.quiz:
            self.explorer.quiz.go_on()
        self.update()

    def action_go_back(self) -> None:
        self.change(self.explorer.go_back)

    def action_steps(self) -> None:
        self.focus_body()
        self.change(self.explorer.show_steps)

    def action_counts(self) -> None:
        self.focus_body()
        self.change(self.explorer.show_counts)

    def action_random_tree(self) -> None:
        self.change(self.explorer.open_random_tree)

    def action_switch_code(self) -> None:
        self.toggle_class("-no-code")
        self.update()

    # The footer has other words for these.
    action_pause = action_run
    action_answer = action_go_on
    action_another_quiz = action_quiz
    action_end_quiz = action_go_back
