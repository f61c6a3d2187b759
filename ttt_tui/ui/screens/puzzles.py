"""The Puzzles tab: the kinds of puzzle, and the ladder."""

import asyncio
from functools import partial
from typing import ClassVar, Literal

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.events import Mount
from textual.widgets import OptionList

from ttt_tui.game.position import Position
from ttt_tui.play.ladder import CHALLENGES, begin_challenge
from ttt_tui.play.ladder_words import challenge_lines, ladder_row
from ttt_tui.play.settings import Setup
from ttt_tui.puzzles.maker import DAILY_RULES
from ttt_tui.puzzles.practice import Practice, latest_rules
from ttt_tui.puzzles.puzzle import Theme
from ttt_tui.puzzles.words import Kind, kind_lines, kind_row
from ttt_tui.text.spans import Span
from ttt_tui.text.words import rules_words
from ttt_tui.ui.dialogs.new_game import PuzzleBoardDialog
from ttt_tui.ui.screens.puzzle import PuzzleScreen
from ttt_tui.ui.screens.tab import TabScreen
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.bars import KeyBar, StatusBar, TabBar
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.menu import Menu
from ttt_tui.ui.widgets.text import Text

_KINDS: tuple[Kind | Literal["board"], ...] = ("next", "daily", "mistakes", "board", *Theme)


class StartMenu(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "start", tooltip="Start"),
        Binding(
            "left,h,right,l",
            "app.focus_next",
            "puzzles or ladder",
            key_display="←→",
            tooltip="The other list",
        ),
    ]


class PuzzlesScreen(TabScreen):
    TAB = "puzzles"
    CSS = stylesheet("puzzles")

    def __init__(self, start: Position | None = None, kind: Kind | None = None) -> None:
        """A `kind` of puzzle is begun at once."""
        super().__init__()
        self._start, self._begins_with = start, kind
        self.practice, self._met = Practice(start or Position(), {}), set[str]()
        self._kinds, self._ladder = StartMenu(classes="panel"), StartMenu(classes="panel")
        self._about, self._preview = Text(id="about", title="About"), Board(preview=True)
        self._status = StatusBar()

    def compose(self) -> ComposeResult:
        self._preview.add_class("panel")
        yield TabBar(self.TAB)
        yield Horizontal(self._kinds, self._ladder, id="menus")
        yield Horizontal(self._about, self._preview, id="body")
        yield self._status
        yield KeyBar()

    @on(Mount)
    async def _read_the_results(self) -> None:
        """Keys wait for this, so that a puzzle is never chosen without the earlier results."""
        reading = asyncio.wrap_future(self.app.session.store.results())
        await asyncio.wait([reading], timeout=1)
        results = reading.result() if reading.done() else {}
        start = self._start or Position(latest_rules(results))
        self.practice = Practice(start, results, self.app.session.seed)
        self._show_lists()
        self._kinds.highlighted = 0
        if self._begins_with:
            self.app.push_screen(PuzzleScreen(self.practice, self._begins_with, start))

    def on_screen_resume(self) -> None:
        self._show_lists()
        self._read_and_prepare()

    @work(exclusive=True, exit_on_error=False)
    async def _read_and_prepare(self) -> None:
        met, self._met = self._met, await asyncio.wrap_future(self.app.session.store.challenges())
        self._show_lists()
        if met != self._met or self._ladder.highlighted is None:
            self._ladder.highlighted = next(
                (n for n, key in enumerate(CHALLENGES) if key not in self._met), 0
            )
        await self.app.session.thinker.run(partial(self.practice.prepare, None))

    def _show_lists(self) -> None:
        self._kinds.border_title = "Puzzles"
        self._ladder.border_title = (
            f"Ladder: {len(self._met & set(CHALLENGES))} of {len(CHALLENGES)}"
        )
        self._kinds.show([[kind_row(kind, self.practice)] for kind in _KINDS])
        self._ladder.show([[ladder_row(key, key in self._met)] for key in CHALLENGES])
        self._describe()

    def on_descendant_focus(self) -> None:
        self._describe()

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def _describe(self) -> None:
        if self.focused is self._ladder:
            key = list(CHALLENGES)[self._ladder.highlighted or 0]
            lines, position = challenge_lines(key), CHALLENGES[key].start
        else:
            kind = _KINDS[self._kinds.highlighted or 0]
            lines = kind_lines(kind)
            position = Position(DAILY_RULES) if kind == "daily" else self.practice.start
        self._about.lines, self._preview.shown = lines, Tiles.of(position)
        self._preview.border_title = rules_words(position.rules)
        self._status.status = [Span("Enter, or a click on the marked row, starts it.")]

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if message.option_list is self._ladder:
            self.app.play(begin_challenge(self.app.match, list(CHALLENGES)[message.option_index]))
        elif (kind := _KINDS[message.option_index]) == "board":
            self.app.push_screen(PuzzleBoardDialog(Setup(self.practice.start)), self._use_board)
        else:
            self.app.push_screen(PuzzleScreen(self.practice, kind, Position(DAILY_RULES)))

    def _use_board(self, setup: Setup | None) -> None:
        if setup:
            self.practice = Practice(setup.start, self.practice.results, self.app.session.seed)
            self._kinds.highlighted = 0
            self.on_screen_resume()
