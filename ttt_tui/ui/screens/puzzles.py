"""The Puzzles tab: the series of puzzles and the ladder, with a preview of the chosen row."""

import asyncio
from functools import partial
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.events import Mount
from textual.widgets import OptionList

from ttt_tui.game.position import Position
from ttt_tui.play.ladder import LADDER, challenge_lines, ladder_row
from ttt_tui.play.settings import Setup
from ttt_tui.puzzles.daily import DAILY_START
from ttt_tui.puzzles.maker import NoPuzzleError
from ttt_tui.puzzles.practice import Practice, Progress, usual_board
from ttt_tui.puzzles.puzzle import Puzzle
from ttt_tui.puzzles.solving import BY_LEVEL, DAILY, OWN_MISTAKES, Series, Solving
from ttt_tui.puzzles.themes import THEMES
from ttt_tui.puzzles.words import progress_line, task_words
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import rules_words, sentence, size_words
from ttt_tui.ui.dialogs.new_game import PuzzleBoardDialog
from ttt_tui.ui.drawing.legend import Sign, legend_lines
from ttt_tui.ui.keys import bind
from ttt_tui.ui.screens.puzzle import PuzzleScreen, find_puzzle
from ttt_tui.ui.screens.tab import TabScreen
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.menu import Menu
from ttt_tui.ui.widgets.text import Text

_BOARD = Series("Board…", "Puzzles are made fresh, so any board will do, misère included.")
"""This row opens a dialog."""
_ROWS = (BY_LEVEL, DAILY, OWN_MISTAKES, _BOARD, *map(Series.of, THEMES.values()))
_SECONDS_FOR_THE_STORE = 1


class StartMenu(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "start", tooltip="Start"),
        bind("left", "app.focus_next", about="The other list"),
        bind("right", "app.focus_next", "other list", "The other list", shown_as="←→"),
    ]


class PuzzlesScreen(TabScreen):
    TAB = "puzzles"
    CSS = stylesheet("puzzles")
    AUTO_FOCUS = "#series"

    def __init__(self, start: Position | None = None, series: Series | None = None) -> None:
        """A `series` is begun at once."""
        super().__init__()
        self.practice = Practice(start or Position(), Progress())
        self._start = start
        self._begins_with = series
        self._met: set[str] = set()
        self._previews: dict[Series, Puzzle | NoPuzzleError] = {}
        self._series = StartMenu(id="series", classes="panel")
        self._ladder = StartMenu(id="ladder", classes="panel")
        self._about = Text(id="about", title="About")
        self._preview = Board(self.app.session.charset, preview=True)

    def compose_body(self) -> ComposeResult:
        self._series.border_title = "Puzzles"
        self._preview.add_class("panel")
        yield Container(self._series, self._ladder, self._about, self._preview, id="body")

    @on(Mount)
    async def _read_the_progress(self) -> None:
        """Keys wait for this, so that a puzzle is never chosen without the earlier results."""
        reading = asyncio.wrap_future(self.app.session.store.puzzle_progress())
        await asyncio.wait([reading], timeout=_SECONDS_FOR_THE_STORE)
        progress = reading.result() if reading.done() else Progress()
        start = self._start or usual_board(self.app.game.settings.puzzle_board, progress)
        self.practice = Practice(start, progress, self.app.session.seed)
        self._show_lists()
        self._series.highlighted = 0
        if self._begins_with:
            solving = Solving(self.practice, self._begins_with, self.app.session.store, start)
            self.app.push_screen(PuzzleScreen(solving))

    def on_screen_resume(self) -> None:
        self._previews = {}  # What was next may have been solved since.
        self._read_the_ladder()
        if self.app.wants_the_ladder:
            self.app.wants_the_ladder = False
            self.set_focus(self._ladder)

    @work(exclusive=True, group="ladder")
    async def _read_the_ladder(self) -> None:
        met = await asyncio.wrap_future(self.app.session.store.challenges())
        if met != self._met or self._ladder.highlighted is None:
            unmet = (row for row, challenge in enumerate(LADDER) if challenge.key not in met)
            self._ladder.highlighted = next(unmet, 0)
        self._met = met
        self.update()

    @property
    def _chosen(self) -> Series | None:
        """The marked series, unless the ladder has the focus."""
        return None if self.focused is self._ladder else _ROWS[self._series.highlighted or 0]

    def show(self) -> None:
        self._show_lists()
        if series := self._chosen:
            lines, position = self._describe(series)
        else:
            challenge = LADDER[self._ladder.highlighted or 0]
            lines = challenge_lines(challenge)
            position = challenge.start
        self._about.lines = lines
        self._preview.shown = Tiles.of(position)
        self._preview.border_title = rules_words(position.rules)
        self.status_bar.status = [Span("Enter starts the marked row.")]

    def _show_lists(self) -> None:
        met = [challenge.key in self._met for challenge in LADDER]
        self._series.show([[self._row(series)] for series in _ROWS])
        self._ladder.show([[ladder_row(*row)] for row in zip(LADDER, met, strict=True)])
        self._ladder.border_title = f"Ladder: {sum(met)} of {len(LADDER)}"

    def _row(self, series: Series) -> Line:
        title = Span(f"{series.title:<21}", Role.PLAIN if series.theme else Role.STRONG)
        if series is _BOARD:
            return [title, Span(size_words(self.practice.start.rules), Role.ACCENT)]
        return [title, *progress_line(series, self.practice)]

    def _describe(self, series: Series) -> tuple[list[Line], Position]:
        lines = [[Span(series.title, Role.STRONG)], [Span(series.idea)]]
        preview = self._previews.get(series)
        if isinstance(preview, Puzzle):
            return [*lines, [Span(task_words(preview), Role.ACCENT)]], preview.position
        if preview:
            lines.append([Span(sentence(preview.cause), Role.ACCENT)])
        return lines, DAILY_START if series is DAILY else self.practice.start

    def start_work(self) -> None:
        self._find_the_preview()

    @work(exclusive=True, exit_on_error=False)
    async def _find_the_preview(self) -> None:
        series = self._chosen
        if series is None or series is _BOARD or series in self._previews:
            return
        try:
            self._previews[series] = await find_puzzle(self._solving(series), self.app.session)
        except NoPuzzleError as error:
            self._previews[series] = error
        self.update()

    def _solving(self, series: Series) -> Solving:
        return Solving(self.practice, series, self.app.session.store)

    def legend(self) -> list[Line]:
        tick = Sign("✓", "a challenge that you have met", Role.WIN)
        return legend_lines([tick] if self._met else [])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """This screen has no controls."""
        return action != "next_control"

    def on_descendant_focus(self) -> None:
        self.restart()

    def on_option_list_option_highlighted(self) -> None:
        self.restart()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if message.option_list is self._ladder:
            self.app.play(partial(self.app.game.take_on, LADDER[message.option_index]))
        elif (series := _ROWS[message.option_index]) is _BOARD:
            dialog = PuzzleBoardDialog(Setup(self.practice.start), self.app.session.charset)
            self.app.push_screen(dialog, self._use_board)
        else:
            solving = self._solving(series)
            if isinstance(preview := self._previews.get(series), Puzzle):
                solving.begin(preview)
            self.app.push_screen(PuzzleScreen(solving))

    def _use_board(self, setup: Setup | None) -> None:
        if setup:
            self.app.change_settings(puzzle_board=setup.start)
            self.practice = Practice(setup.start, self.practice.progress, self.app.session.seed)
            self._previews = {}
            self._series.highlighted = 0
            self.restart()
