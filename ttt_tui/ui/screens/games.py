"""The Games tab: the saved games, a preview of the chosen one, and the record."""

import asyncio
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
from ttt_tui.ui.screens.tab import Subject, TabScreen
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.bars import KeyBar, StatusBar, TabBar
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.menu import Menu
from ttt_tui.ui.widgets.text import Text

_PAGE = 100


class GameList(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "analyze", tooltip="Analyze the chosen game")
    ]


class GamesScreen(TabScreen):
    TAB = "games"
    CSS = stylesheet("games")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "resume", "resume", tooltip="Go on with an unfinished game"),
        Binding("y", "copy", "copy", tooltip="Copy the chosen game"),
    ]

    games: var[list[SavedGame]] = var(list, init=False)

    def __init__(self) -> None:
        super().__init__()
        self._list, self._preview = GameList(classes="panel"), Board(preview=True)
        self._record, self._status = Text(), StatusBar()
        self._rows_read: int | None = 0
        """How many of the store's rows have been read, or `None` once all have."""

    def compose(self) -> ComposeResult:
        record = VerticalScroll(self._record, id="record", classes="panel", can_focus=False)
        self._list.border_title, record.border_title = "Games, the latest first", "Your record"
        self._preview.add_class("panel")
        yield TabBar(self.TAB)
        yield Horizontal(Vertical(self._list, record, id="lists"), self._preview, id="body")
        yield self._status
        yield KeyBar()

    @property
    def _chosen(self) -> Match | None:
        row = self._list.highlighted
        match = self.games[row].match if row is not None and row < len(self.games) else None
        return self.app.match if match and match.id == self.app.match.id else match

    def on_screen_resume(self) -> None:
        self._load(0)

    @work(exclusive=True)
    async def _load(self, skip: int) -> None:
        store, chosen = self.app.session.store, self._chosen
        page = await asyncio.wrap_future(store.games(skip, _PAGE))
        rows = len(page.games) + page.unreadable
        self._rows_read = skip + rows if rows == _PAGE else None
        self.games = (self.games if skip else []) + page.games
        is_the_same_list = skip or (chosen and self._chosen and chosen.id == self._chosen.id)
        if not is_the_same_list:
            self._list.highlighted = 0
        self._record.lines = record_lines(await asyncio.wrap_future(store.record()))
        self.on_option_list_option_highlighted()

    def watch_games(self) -> None:
        self._list.show([[saved_game_row(saved, self._list.size.width)] for saved in self.games])

    def on_resize(self) -> None:
        self.call_after_refresh(self.watch_games)

    def on_option_list_option_highlighted(self) -> None:
        position = self._chosen.position if self._chosen else Position()
        self._preview.shown, self._preview.border_title = (
            Tiles.of(position),
            rules_words(position.rules),
        )
        words = (
            review_command(self._chosen.game)
            if self._chosen
            else "No games yet. Escape leads to Play."
        )
        self._status.status = [Span(words, Role.FAINT)]
        self.refresh_bindings()
        if self._rows_read and (self._list.highlighted or 0) + _PAGE // 2 > len(self.games):
            self._load(self._rows_read)

    def on_option_list_option_selected(self) -> None:
        self.app.action_tab("analyze")

    def subject(self) -> Subject | None:
        return Subject(self._chosen) if self._chosen else None

    def refusal(self, action: str) -> str | None:
        if action == "resume" and (not self._chosen or self._chosen.position.finished):
            return "Only an unfinished game can be resumed."
        return "There is no game to copy." if action == "copy" and not self._chosen else None

    async def action_resume(self) -> None:
        """The next key waits for this, so that it goes to the game that is resumed."""
        if self._chosen is None or self._chosen is self.app.match:
            self.app.action_tab("play")
            return
        taking = asyncio.wrap_future(self.app.session.store.take(self._chosen.id))
        await asyncio.wait([taking], timeout=2)
        if not taking.done():
            self.app.notice = "The saved data is busy. Try again in a moment."
        elif saved := taking.result():
            self.app.play(self.app.match.resume(saved))
        else:
            self.app.notice = "Another copy of ttt-tui has that game."

    def action_copy(self) -> None:
        if self._chosen:
            self.copy_game(self._chosen.game)
