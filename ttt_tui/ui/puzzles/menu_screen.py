"""The Puzzles tab: the sources of puzzles and the ladder, with a preview of the chosen row."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import OptionList

from ttt_tui.game import Position
from ttt_tui.play.ladder import LADDER, challenge_lines, ladder_row
from ttt_tui.play.settings import Setup
from ttt_tui.puzzles.daily import DAILY_START
from ttt_tui.puzzles.menu import PuzzleMenu
from ttt_tui.puzzles.puzzle import Puzzle
from ttt_tui.puzzles.solving import BY_LEVEL, DAILY, OWN_MISTAKES, Source
from ttt_tui.puzzles.themes import THEMES
from ttt_tui.puzzles.words import progress_line, task_words
from ttt_tui.text.spans import Line, Lines, Role, Span, accent, strong
from ttt_tui.text.words import rules_words, sentence, size_words
from ttt_tui.ui.drawing.legend import Sign
from ttt_tui.ui.frames.tab import TabScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.puzzles.dialog import PuzzleBoardDialog
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.menu import Menu
from ttt_tui.ui.widgets.panel import panel
from ttt_tui.ui.widgets.text import Text

_BOARD = Source("Board…", "Puzzles are made fresh, so any board will do, misère included.")
"""This row opens a dialog."""
_ROWS = (BY_LEVEL, DAILY, OWN_MISTAKES, _BOARD, *map(Source.of, THEMES.values()))


class StartMenu(Menu):
    BINDINGS = [
        bind("enter", "select", "start", "Start"),
        bind("left", "app.focus_next", about="The other list"),
        bind("right", "app.focus_next", "other list", "The other list", shown_as="←→"),
    ]


class PuzzlesScreen(TabScreen[PuzzleMenu]):
    CSS = stylesheet(__file__, "puzzles")
    AUTO_FOCUS = "#source"
    SIGNS = [Sign("✓", "a challenge that you have met", Role.WIN)]

    def compose_body(self) -> ComposeResult:
        self._sources = panel(StartMenu(id="source"), "Puzzles")
        self._ladder = StartMenu(id="ladder", classes="panel")
        self._about = Text(id="about", title="About")
        self._preview = panel(Board(preview=True))
        yield Container(self._sources, self._ladder, self._about, self._preview, id="body")

    def on_screen_resume(self) -> None:
        self._show_lists()
        unmet = (row for row, challenge in enumerate(LADDER) if challenge.key not in self._met)
        self._ladder.mark(next(unmet, 0))
        self._sources.mark(self._sources.highlighted or 0)
        self.set_focus(self._ladder if self.model.is_on_the_ladder else self._sources)

    def hear_the_store(self) -> None:
        if all(worker.is_finished for worker in self.workers):  # The preview may be out of date.
            self.restart()
        else:
            self.update()

    @property
    def _met(self) -> set[str]:
        return self.workspace.store.challenges.value or set()

    @property
    def _chosen(self) -> Source | None:
        """The marked source, unless the ladder has the focus."""
        return None if self.focused is self._ladder else _ROWS[self._sources.highlighted or 0]

    def show(self) -> None:
        self._show_lists()
        if source := self._chosen:
            lines, position = self._describe(source)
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
        self._sources.show([[self._row(source)] for source in _ROWS])
        self._ladder.show([[ladder_row(*row)] for row in zip(LADDER, met, strict=True)])
        self._ladder.border_title = f"Ladder: {sum(met)} of {len(LADDER)}"

    def _row(self, source: Source) -> Line:
        title = Span(f"{source.title:<21}", Role.PLAIN if source.theme else Role.STRONG)
        if source is _BOARD:
            return [title, accent(size_words(self.model.practice.start.rules))]
        return [title, *progress_line(source, self.model.practice)]

    def _describe(self, source: Source) -> tuple[Lines, Position]:
        lines = [[strong(source.title)], [Span(source.idea)]]
        preview = self.model.preview(source)
        if isinstance(preview, Puzzle):
            return [*lines, [accent(task_words(preview))]], preview.position
        if preview:
            lines.append([accent(sentence(preview.cause))])
        return lines, DAILY_START if source is DAILY else self.model.practice.start

    async def do_work(self) -> None:
        """Find the preview."""
        source = self._chosen
        if source and source is not _BOARD and not self.model.preview(source):
            await self.session.thinker.run(partial(self.model.find_preview, source))
            self.update()

    def conditions(self) -> dict[str, bool]:
        return {"next_control": False}

    def on_descendant_focus(self) -> None:
        self.model.is_on_the_ladder = self.focused is self._ladder
        self.restart()

    def on_option_list_option_highlighted(self) -> None:
        self.restart()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if message.option_list is self._ladder:
            challenge = LADDER[message.option_index]
            self.change(self.workspace.take_on, challenge)
        elif (source := _ROWS[message.option_index]) is _BOARD:
            dialog = PuzzleBoardDialog(Setup(self.model.practice.start))
            self.ask(dialog, self._use_board)
        else:
            self.change(self.model.begin, source)

    def _use_board(self, setup: Setup) -> None:
        self._sources.highlighted = 0
        self.model.use_board(setup.start)
