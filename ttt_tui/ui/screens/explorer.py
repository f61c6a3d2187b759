"""The Learn tab's explorer: a search step by step, forwards and back, or as a quiz."""

import asyncio
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from ttt_tui.console.charset import Charset
from ttt_tui.explorer.code import code_lines, stack_lines, stack_title
from ttt_tui.explorer.diagram import Diagram
from ttt_tui.explorer.methods import METHODS, NodeCount, count_lines
from ttt_tui.explorer.model import Explorer, ExplorerMode
from ttt_tui.explorer.solution import GUEST_LIMITS, Order
from ttt_tui.game.game import Game
from ttt_tui.game.tree import GameTree
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.ui.screens.tab import Subject, TabScreen
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.text import FittedText, Text

_STEP, _SKIP = "Step back or forth", "Skip a subtree or a layer"
_MODE_OF = {
    "step": ExplorerMode.STEPPING,
    "skip": ExplorerMode.STEPPING,
    "run": ExplorerMode.STEPPING,
    "jump": ExplorerMode.STEPPING,
    "choose_node": ExplorerMode.CHOOSING,
    "highlight": ExplorerMode.QUIZ,
    "go_on": ExplorerMode.QUIZ,
}


class ExplorerScreen(TabScreen):
    TAB = "search"
    CSS = stylesheet("learn")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "highlight(-1)", show=False),
        Binding("right,l", "highlight(1)", "choose", key_display="←→"),
        Binding("enter,space", "go_on", "answer"),
        Binding("left,h", "choose_node(-1, 0)", show=False),
        Binding("up,k", "choose_node(0, -1)", show=False),
        Binding("down,j", "choose_node(0, 1)", show=False),
        Binding("right,l", "choose_node(1, 0)", "choose", key_display="←↑↓→"),
        Binding("escape", "go_back", "back"),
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
    ]

    def __init__(self, explorer: Explorer | None = None) -> None:
        super().__init__()
        self.explorer = explorer or Explorer()
        self._diagram = FittedText(id="tree", title="Tree")
        self._code = FittedText(id="code", title="Code")
        self._calls = FittedText(id="calls", title="Calls")
        self._words = Text(id="words", title="Step")

    def compose_body(self) -> ComposeResult:
        with Container(id="search"):
            yield self._diagram
            yield Container(self._code, self._calls, id="program")
        yield self._words

    def on_mount(self) -> None:
        if self.app.session.guest:
            self.explorer.limits = GUEST_LIMITS
        self._timer = self.set_interval(self.app.session.pace or 0.001, self._tick, pause=True)

    def on_screen_resume(self) -> None:
        if self.app.studied and (notice := self.explorer.open(self.app.studied)):
            self.app.notice = notice
        self._restart()

    def on_screen_suspend(self) -> None:
        self.explorer.is_running = False

    def _restart(self) -> None:
        if self.explorer.needs_recording:
            self.explorer.fresh_trace()
            self._record()
        if self.explorer.counts is not None:
            self.explorer.counts = []
            self._count()
        self._show()

    def _show(self) -> None:
        explorer = self.explorer
        moment = explorer.moment
        counts = explorer.counts
        viewing = explorer.viewing._replace(ascii_only=self.app.session.charset is Charset.ASCII)
        self._diagram.border_title = explorer.title()
        self._diagram.border_subtitle = explorer.progress()
        self.set_class(counts is not None, "-counts")
        if counts is not None:
            self._diagram.draw = lambda *_: count_lines(counts, list(Order))
        elif moment:
            self._diagram.draw = lambda *size: Diagram(moment, viewing, *size).lines()
            self._code.draw = lambda *size: code_lines(moment, viewing, *size)
            self._calls.draw = lambda *size: stack_lines(moment, viewing, *size)
            self._calls.border_title = stack_title(moment)
        self._words.border_title, self._words.lines = explorer.words()
        (self._timer.resume if explorer.is_running else self._timer.pause)()
        self.refresh_bindings()

    @work(exclusive=True, exit_on_error=False)
    async def _record(self) -> None:
        explorer = self.explorer
        trace = explorer.trace
        job = self.app.session.thinker.run(lambda stop: explorer.record(trace, stop))
        recording = asyncio.ensure_future(job)
        try:
            while not recording.done():
                was_waiting = explorer.is_waiting
                await asyncio.wait([recording], timeout=0.05)
                explorer.catch_up()
                if was_waiting or recording.done():
                    self._show()
            await recording
        finally:
            recording.cancel()

    @work(exclusive=True, group="counts", exit_on_error=False)
    async def _count(self) -> None:
        counts = self.explorer.counts

        def receive(more: list[NodeCount]) -> None:
            if counts is not None:
                counts.extend(more)
                self._show()

        await self.app.session.thinker.stream(self.explorer.count, receive)

    def _tick(self) -> None:
        self.explorer.tick()
        self._show()

    def on_text_clicked(self, message: Text.Clicked) -> None:
        quiz = self.explorer.quiz
        if message.text is self._diagram:
            self.explorer.choose(message.target)
        elif quiz and quiz.question:
            quiz.answer(quiz.question.choices[message.target[0]])
        self._show()

    def ask_for_a_subject(self) -> Subject | None:
        if position := self.explorer.chosen_position():
            return Subject(Match(GameTree(Game(position)), Seats(Side.BOTH), practice=True), ())
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        mode = self.explorer.mode
        if action == "go_back":  # While there is nothing to go back from, Escape is the app's.
            return mode is not ExplorerMode.STEPPING
        return _MODE_OF.get(action, mode) is mode

    def action_go_back(self) -> None:
        self.explorer.go_back()
        self.workers.cancel_group(self, "counts")
        self._show()

    def action_highlight(self, direction: int) -> None:
        if self.explorer.quiz:
            self.explorer.quiz.highlight(direction)
        self._show()

    def action_go_on(self) -> None:
        if self.explorer.quiz:
            self.explorer.quiz.go_on()
        self._show()

    def action_choose_node(self, across: int, down: int) -> None:
        self.explorer.choose_neighbour(across, down)
        self._show()

    def action_step(self, direction: int) -> None:
        self.explorer.go(direction)
        self._show()

    def action_skip(self, direction: int) -> None:
        self.explorer.skip(direction)
        self._show()

    def action_run(self) -> None:
        self.explorer.run_or_pause()
        self._show()

    def action_jump(self, to_the_end: bool) -> None:
        (self.explorer.go_to_end if to_the_end else self.explorer.go_to_start)()
        self._show()

    def action_inspect(self) -> None:
        self.explorer.choose()
        self._show()

    def action_quiz(self) -> None:
        self.explorer.start_quiz()
        self._show()

    def action_counts(self) -> None:
        self.explorer.show_counts()
        self._restart()

    def action_method(self) -> None:
        options = self.explorer.options
        method = METHODS[(METHODS.index(options.method) + 1) % len(METHODS)]
        self.explorer.change(options._replace(method=method))
        self._restart()

    def action_order(self) -> None:
        options = self.explorer.options
        orders = list(Order)
        self.explorer.change(options._replace(order=orders[orders.index(options.order) - 2]))
        self._restart()

    def action_depth(self, change: int) -> None:
        options = self.explorer.options
        depths = self.explorer.depths()
        place = max(0, min(depths.index(options.depth) + change, len(depths) - 1))
        self.explorer.change(options._replace(depth=depths[place]))
        self._restart()

    def action_random_tree(self) -> None:
        self.explorer.open_random_tree()
        self._restart()
