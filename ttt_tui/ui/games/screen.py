"""The Games tab: the saved games, a preview of the chosen one, and the record."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.reactive import var
from textual.widgets import OptionList

from ttt_tui.game import Position
from ttt_tui.play.games import review_command
from ttt_tui.store.listing import record_lines, saved_game_row
from ttt_tui.store.rows import SavedGame
from ttt_tui.text.spans import faint
from ttt_tui.text.words import rules_words
from ttt_tui.ui.clipboard import copy
from ttt_tui.ui.frames.tab import TabScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.menu import Menu
from ttt_tui.ui.widgets.panel import panel
from ttt_tui.ui.widgets.text import Text
from ttt_tui.workspace.saved_games import SavedGames


class GameList(Menu):
    BINDINGS = [bind("enter", "select", "analyze", "Analyze the chosen game")]

    games: var[Sequence[SavedGame] | None] = var(None, init=False)

    def watch_games(self) -> None:
        rows = [[saved_game_row(saved, self.size.width)] for saved in self.games or ()]
        self.show(rows or [[[faint("Your games will be listed here.")]]])

    def on_resize(self) -> None:
        if self.games:
            self.watch_games()


class GamesScreen(TabScreen[SavedGames]):
    CSS = stylesheet(__file__, "games")
    AUTO_FOCUS = "GameList"
    BINDINGS = [
        bind("play_from_here", "resume", "play on", "Go on with an unfinished game"),
        bind("copy", "copy", "copy", "Copy the chosen game"),
    ]

    def compose_body(self) -> ComposeResult:
        self._list = panel(GameList(), "Games, the latest first")
        self._preview = panel(Board(preview=True))
        self._record = Text()
        record = panel(VerticalScroll(self._record, id="record", can_focus=False), "Your record")
        yield Horizontal(Vertical(self._list, record, id="lists"), self._preview, id="body")

    def show(self) -> None:
        marked = self.model.marked
        position = marked.position if marked else Position()
        words = review_command(marked.game) if marked else "No games yet. Escape leads to Play."
        self._list.games = self.model.games
        self._list.mark(self.model.marked_row if marked else None)
        self._record.lines = record_lines(self.model.store.record.value or {})
        self._preview.shown = Tiles.of(position)
        self._preview.border_title = rules_words(position.rules)
        self.status_bar.status = [faint(words)]

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self.change(self.model.mark, message.option_index)

    def on_option_list_option_selected(self) -> None:
        self.change(self.workspace.open_tab, "analyze")

    def action_resume(self) -> None:
        if marked := self.model.marked:
            self.change(self.workspace.resume, marked)

    def action_copy(self) -> None:
        if marked := self.model.marked:
            copy(self, review_command(marked.game))
