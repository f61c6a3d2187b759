"""The Games tab: the saved games, a preview of the chosen one, and the record."""

import asyncio
from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.reactive import var

from ttt_tui.game.position import Position
from ttt_tui.play.games import review_command
from ttt_tui.play.match import Match
from ttt_tui.store.listing import record_lines, saved_game_row
from ttt_tui.store.rows import SavedGame
from ttt_tui.text.spans import Role, Span
from ttt_tui.text.words import rules_words
from ttt_tui.ui.keys import bind
from ttt_tui.ui.screens.tab import Subject, TabScreen
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.menu import Menu
from ttt_tui.ui.widgets.text import Text

_PAGE = 100


class GameList(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "analyze", tooltip="Analyze the chosen game")
    ]

    games: var[Sequence[SavedGame]] = var((), init=False, always_update=True)

    def watch_games(self) -> None:
        rows = [[saved_game_row(saved, self.size.width)] for saved in self.games]
        self.show(rows or [[[Span("Your games will be listed here.", Role.FAINT)]]])

    def on_resize(self) -> None:
        if self.games:
            self.watch_games()


class GamesScreen(TabScreen):
    TAB = "games"
    CSS = stylesheet("games")
    AUTO_FOCUS = "GameList"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("play_from_here", "resume", "play on", "Go on with an unfinished game"),
        bind("copy", "copy", "copy", "Copy the chosen game"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._rows_wanted = _PAGE
        self._has_more = False
        self._list = GameList(classes="panel")
        self._preview = Board(self.app.session.charset, preview=True)
        self._record = Text()

    def compose_body(self) -> ComposeResult:
        record = VerticalScroll(self._record, id="record", classes="panel", can_focus=False)
        record.border_title = "Your record"
        self._list.border_title = "Games, the latest first"
        self._preview.add_class("panel")
        yield Horizontal(Vertical(self._list, record, id="lists"), self._preview, id="body")

    @property
    def _chosen(self) -> Match | None:
        row = self._list.highlighted
        if row is None or row >= len(self._list.games):
            return None
        live = self.app.game.match
        saved = self._list.games[row].match
        return live if saved.id == live.id else saved

    def start_work(self) -> None:
        self._load()

    @work(exclusive=True)
    async def _load(self) -> None:
        """Read the games again. The marked game stays marked, wherever it now stands."""
        store = self.app.session.store
        page = await asyncio.wrap_future(store.games(0, self._rows_wanted))
        chosen = self._chosen
        self._list.games = page.games
        self._has_more = len(page.games) + page.unreadable == self._rows_wanted
        ids = [saved.match.id for saved in page.games]
        if ids:
            self._list.highlighted = ids.index(chosen.id) if chosen and chosen.id in ids else 0
        self.update()
        self._record.lines = record_lines(await asyncio.wrap_future(store.record()))

    def show(self) -> None:
        chosen = self._chosen
        position = chosen.position if chosen else Position()
        words = review_command(chosen.game) if chosen else "No games yet. Escape leads to Play."
        self._preview.shown = Tiles.of(position)
        self._preview.border_title = rules_words(position.rules)
        self.status_bar.status = [Span(words, Role.FAINT)]

    def on_option_list_option_highlighted(self) -> None:
        self.update()
        if self._has_more and (self._list.highlighted or 0) + _PAGE // 2 > len(self._list.games):
            self._has_more = False
            self._rows_wanted *= 2
            self._load()

    def on_option_list_option_selected(self) -> None:
        self.app.open_tab("analyze")

    def ask_for_a_subject(self) -> Subject | None:
        return Subject(self._chosen) if self._chosen else None

    def refusal(self, action: str) -> str | None:
        if action == "resume" and (not self._chosen or self._chosen.over):
            return "Only an unfinished game can be resumed."
        return "There is no game to copy." if action == "copy" and not self._chosen else None

    async def action_resume(self) -> None:
        if self._chosen:
            await self.app.resume(self._chosen)

    def action_copy(self) -> None:
        if self._chosen:
            self.copy_game(self._chosen.game)
