"""The Learn tab's explorer: a search step by step, forwards and back, or as a quiz."""

import asyncio
from functools import partial
from math import inf
from operator import attrgetter

from textual.app import ComposeResult

from ttt_tui.explorer.methods import BACKWARD_INDUCTION, METHODS
from ttt_tui.explorer.model import Explorer, ExplorerMode
from ttt_tui.explorer.solution import Order
from ttt_tui.explorer.trace import SearchMethod
from ttt_tui.explorer.trees import Tree
from ttt_tui.text.spans import Lines
from ttt_tui.ui.drawing.legend import legend_lines
from ttt_tui.ui.frames.tab import TabScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.learn.search_view import SearchView
from ttt_tui.ui.learn.setting import Setting
from ttt_tui.ui.learn.tree_signs import tree_signs, value_note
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


class ExplorerScreen(TabScreen[Explorer]):
    HAS_A_STATUS = False
    CSS = stylesheet(__file__, "explorer")
    BINDINGS = [
        # While stepping.
        bind("left", "request('go', -1)", about=_STEP),
        bind("right", "request('go', 1)", "step", _STEP, shown_as="←→"),
        bind("up", "request('skip', -1)", about=_SKIP),
        bind("down", "request('skip', 1)", "skip", _SKIP, shown_as="↑↓"),
        bind("space", "request('run_or_pause')", "run/pause", "Run the search, or pause it"),
        bind("enter", "request('choose')", "nodes", "Look at the nodes"),
        bind("home", "request('go_to_start')", about=_ENDS),
        bind("end", "request('go_to_end')", about=_ENDS),
        bind("plus,equals_sign", "request('deepen', 1)", about=_DEPTH),
        bind("minus", "request('deepen', -1)", about=_DEPTH),
        # While a node is chosen.
        bind("left", "request('choose_sibling', -1)", about=_NODE),
        bind("up", "request('choose_level', -1)", about=_NODE),
        bind("down", "request('choose_level', 1)", about=_NODE),
        bind("right", "request('choose_sibling', 1)", "node", _NODE, shown_as="←↑↓→"),
        # In a quiz.
        bind("left", "request('quiz.highlight', -1)", about=_ANSWER),
        bind("right", "request('quiz.highlight', 1)", "choose", _ANSWER, shown_as="←→"),
        bind("enter,space", "request('quiz.answer')", "answer", "Answer", shown_as="enter"),
        bind("enter,space", "request('quiz.go_on')", "go on", "Go on", shown_as="enter"),
        bind("enter", "another_quiz", "another quiz", "Another quiz"),
        bind("escape", "request('go_back')", "back", "End a quiz, or go back to the steps"),
    ]

    def compose_body(self) -> ComposeResult:
        self._method: Setting[SearchMethod] = Setting("Method")
        self._order: Setting[Order] = Setting("Order")
        self._depth: Setting[float] = Setting("Depth")
        self._tree: Setting[Tree] = Setting("Tree")
        self._modes = {
            ExplorerMode.STEPPING: Control("Steps", "request('show_steps')"),
            ExplorerMode.QUIZ: Control("Quiz", "request('start_quiz')"),
            ExplorerMode.COUNTS: Control("Counts", "request('show_counts')"),
        }
        self._code_switch = Control("Hide code", "switch_code", id="code-switch")
        self._view = SearchView(id="body")
        yield Controls(self._method, self._order, self._depth, id="settings")
        yield self._view
        with Controls(id="actions"):
            yield from self._modes.values()
            yield self._tree
            yield Control("Random tree", "request('open_random_tree')")
            yield self._code_switch

    def on_mount(self) -> None:
        self._timer = self.set_interval(
            self.session.pace or 0.001, partial(self.action_request, "tick"), pause=True
        )

    def on_screen_suspend(self) -> None:
        self.model.is_running = False

    # What is shown.

    def show(self) -> None:
        explorer = self.model
        self.set_class(explorer.mode is ExplorerMode.COUNTS, "-counts")
        self.set_class(explorer.mode is ExplorerMode.QUIZ, "-quiz")
        self.set_class(explorer.options.method is BACKWARD_INDUCTION, "-table")
        self._progress = explorer.progress
        self._show_controls()
        self._view.show(explorer)
        (self._timer.resume if explorer.is_running else self._timer.pause)()

    def _show_controls(self) -> None:
        explorer = self.model
        options = explorer.options
        depths = {"all" if depth == inf else str(depth): depth for depth in explorer.depths()}
        self._method.show({method.title: method for method in METHODS}, options.method)
        self._order.show({order.words: order for order in Order}, options.order)
        self._depth.show(depths, options.depth)
        self._tree.show(explorer.trees, explorer.trace.tree)
        for mode, button in self._modes.items():
            button.set_class(mode is explorer.mode, "-current")
        self._code_switch.set_label("Show code" if self.has_class("-no-code") else "Hide code")

    def legend(self) -> Lines:
        trace = self.model.trace
        return legend_lines(tree_signs(trace, self._view.viewing), [value_note(trace)])

    # The long work.

    async def do_work(self) -> None:
        if not (job := self.model.new_job()):
            return
        running = asyncio.ensure_future(self.session.thinker.run(job))
        try:
            while not running.done():
                await asyncio.wait([running], timeout=_SECONDS_BETWEEN_LOOKS)
                self.model.catch_up()
                if running.done() or self.model.progress != self._progress:
                    self.update()
            await running
        finally:
            running.cancel()

    # Messages and actions.

    def on_setting_chosen(self, message: Setting.Chosen) -> None:
        explorer = self.model
        if message.setting is self._tree:
            self.workspace.do(partial(self.workspace.open_tree, message.value))
        else:
            fields = {self._method: "method", self._order: "order", self._depth: "depth"}
            explorer.change(explorer.options._replace(**{fields[message.setting]: message.value}))
        self.action_focus_body()
        self.restart()

    def on_text_clicked(self, message: Text.Clicked) -> None:
        if message.text is self._view.diagram:
            self.model.choose(message.target)
        elif self.model.quiz:
            self.model.quiz.pick(message.target[0])
        self.update()

    def conditions(self) -> dict[str, bool]:
        """A key has an action for each mode. While stepping, Escape belongs to the app."""
        explorer = self.model
        quiz = explorer.quiz
        is_stepping = explorer.mode is ExplorerMode.STEPPING
        is_choosing = explorer.mode is ExplorerMode.CHOOSING
        is_asking = quiz is not None and not quiz.is_over
        is_answered = quiz is not None and quiz.given is not None
        return {
            **dict.fromkeys(["go", "skip", "go_to_start", "go_to_end", "choose"], is_stepping),
            **dict.fromkeys(["quiz.highlight", "quiz.answer"], is_asking and not is_answered),
            "run_or_pause": is_stepping,
            **dict.fromkeys(["choose_level", "choose_sibling"], is_choosing),
            "quiz.go_on": is_asking and is_answered,
            "another_quiz": quiz is not None,
            "go_back": not is_stepping,
            "deepen": quiz is None,
            "next_control": not self.has_class("-short"),
            "switch_code": is_stepping or is_choosing,
        }

    def action_request(self, name: str, *arguments: object) -> None:
        """A recording goes on for as long as its search is the one in view."""
        explorer = self.model
        before = explorer.trace, explorer.counts is None
        attrgetter(name)(explorer)(*arguments)
        if name != "tick":
            self.action_focus_body()
        (self.update if before == (explorer.trace, explorer.counts is None) else self.restart)()

    def action_another_quiz(self) -> None:
        self.action_request("start_quiz")

    def action_switch_code(self) -> None:
        self.toggle_class("-no-code")
        self.update()
