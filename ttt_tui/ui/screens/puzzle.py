"""One puzzle after another, each played to its end."""

import asyncio
from contextlib import suppress
from datetime import date
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.reactive import var

from ttt_tui.engine.solver import Stop, StoppedError
from ttt_tui.game.cells import Cell
from ttt_tui.game.errors import InputError
from ttt_tui.game.game import Game
from ttt_tui.game.position import Position
from ttt_tui.game.tree import GameTree
from ttt_tui.play.hints import hint_step
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.play.study import Study
from ttt_tui.puzzles.attempt import Attempt
from ttt_tui.puzzles.maker import Maker, NoPuzzleError
from ttt_tui.puzzles.practice import Practice
from ttt_tui.puzzles.puzzle import Puzzle, Theme
from ttt_tui.puzzles.words import (
    Kind,
    attempt_lines,
    kind_row,
    kind_title,
    task_words,
    verdict_span,
)
from ttt_tui.text.spans import Role, Span
from ttt_tui.text.words import sentence
from ttt_tui.ui.screens.tab import Subject, TabScreen
from ttt_tui.ui.widgets.bars import KeyBar, StatusBar, TabBar
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.game_view import Card, GameView, Scene

_GAMES_FOR_MISTAKES = 100


class PuzzleScreen(TabScreen):
    TAB = "puzzles"
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "next", "next puzzle"),
        Binding("i", "hint", "hint", tooltip="Hint: the idea, then the move"),
        Binding("u", "again", "again", tooltip="Try this puzzle again"),
        Binding("v", "app.tab('analyze')", "analyze", tooltip="Open it in Analyze"),
        Binding("y", "copy", show=False, tooltip="Copy this puzzle"),
        Binding("escape", "app.pop_screen", "back", tooltip="Back to the lists"),
    ]

    attempt: var[Attempt | None] = var(None, init=False)

    def __init__(self, practice: Practice, kind: Kind, daily_start: Position) -> None:
        super().__init__()
        self._practice, self._kind, self._daily_start = practice, kind, daily_start
        self._tabs, self._view, self._status = TabBar(self.TAB), GameView(), StatusBar()
        self._hints, self._points = 0, False
        self._is_recorded = self._is_back = self._was_helped = False
        self._unjudged: Cell | None = None
        """A move that is on the board, but that the engine has yet to judge."""
        self._trouble = ""

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield self._view
        yield self._status
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self.app, "findings", self._show, init=False)

    def on_screen_resume(self) -> None:
        self._show()
        self._go_on()

    def watch_attempt(self) -> None:
        self._hints, self._unjudged = 0, None
        if self.attempt and self.attempt.over:
            self._record(self.attempt.solved)
        self.on_screen_resume()

    def _show(self) -> None:
        attempt, findings = self.attempt, self.app.findings
        if not self.is_active:
            return
        game = attempt.game if attempt else Game(self._practice.start)
        game = game if self._unjudged is None else game.play(self._unjudged)
        lines = [[Span(self._trouble or "Making a puzzle…")]]
        status, explained = lines[0], None
        if attempt:
            lines = attempt_lines(attempt, self._is_back, self._was_helped)
            status = [
                verdict_span(attempt)
                if attempt.game.moves
                else Span(task_words(attempt.puzzle), Role.STRONG)
            ]
            explained = game.until(attempt.wrong_ply or 1) if attempt.over else None
        if self._hints:
            status, cell = hint_step(findings, game.position, self._hints)
            if cell is not None:
                explained = game.play(cell)
                self._view.board.cursor = cell if self._points else self._view.board.cursor
                self._points = False
        self._view.scene = Scene(
            Study.at_the_end(GameTree(game)),
            findings,
            shows_scores=False,
            playable=attempt is not None and not attempt.over,
            card=Card("Puzzle" if self._kind == "next" else kind_title(self._kind), lines),
            explained=explained,
        )
        self._status.status, self._tabs.note.lines = (
            status,
            [kind_row(self._kind, self._practice)[1:]],
        )
        self.refresh_bindings()

    @work(exclusive=True, exit_on_error=False)
    async def _go_on(self) -> None:
        """Do what is not the player's to do: make a puzzle, judge a move, or reply."""
        attempt, session = self.attempt, self.app.session
        if attempt is None:
            await self._fetch()
        elif self._unjudged is not None:
            self.attempt = await session.thinker.answer(partial(attempt.play, self._unjudged))
        elif replied := await session.thinker.answer(attempt.reply):
            self._view.investigate()
            await asyncio.sleep(session.pace if attempt.wrong_ply else session.pace / 3)
            self.attempt = replied
        else:
            self._view.investigate()
            if self._kind not in ("daily", "mistakes"):
                await session.thinker.run(partial(self._practice.prepare, self._theme))

    @property
    def _theme(self) -> Theme | None:
        return self._kind if isinstance(self._kind, Theme) else None

    async def _fetch(self) -> None:
        matches = []
        if self._kind == "mistakes":
            page = await asyncio.wrap_future(self.app.session.store.games(0, _GAMES_FOR_MISTAKES))
            matches = [saved.match for saved in page.games]

        def job(stop: Stop) -> list[Puzzle]:
            with suppress(StoppedError):
                if self._kind == "daily":
                    return [Maker.daily(self._daily_start, date.today()).make(stop)]
                if self._kind == "mistakes":
                    return [self._practice.next_mistake(matches, stop)]
                return [self._practice.next_puzzle(self._theme, stop)]
            return []

        def receive(puzzles: list[Puzzle]) -> None:
            self._is_recorded, self._is_back = False, self._practice.was_missed(puzzles[0])
            self._was_helped, self.attempt = False, Attempt.at(puzzles[0])
            self._view.board.centre_cursor(puzzles[0].position)

        try:
            await self.app.session.thinker.stream(job, receive)
        except NoPuzzleError as error:
            self._trouble = sentence(error.cause) + (
                " Escape leads to the choice of board." if error.advice else ""
            )
            self._show()

    def _record(self, solved: bool) -> None:
        """Only the first outcome of a puzzle counts."""
        if self.attempt and not self._is_recorded:
            puzzle, self._is_recorded = self.attempt.puzzle, True
            theme = None if self._kind == "mistakes" else puzzle.theme
            self.app.session.store.save_result(
                self._practice.record(puzzle, solved, theme, self._kind == "next")
            )

    def on_board_played(self, message: Board.Played) -> None:
        attempt = self.attempt
        if attempt and attempt.over:
            self.action_next()
        elif attempt and self._is_my_move(attempt):
            try:
                attempt.game.play(message.cell)
            except InputError as error:
                self.app.notice = sentence(error.cause)
                return
            self._unjudged, self._hints = message.cell, 0
            self.on_screen_resume()

    def _is_my_move(self, attempt: Attempt) -> bool:
        is_my_turn = attempt.game.position.turn is attempt.puzzle.position.turn
        return is_my_turn and not attempt.over and self._unjudged is None

    def subject(self) -> Subject | None:
        if not (attempt := self.attempt):
            return None
        match = Match(GameTree(attempt.game), Seats(Side.BOTH), practice=True)
        return Subject(match, attempt.game.moves[: (attempt.wrong_ply or 1) - 1])

    def position_to_study(self) -> Position | None:
        return self.attempt.puzzle.position if self.attempt else None

    def accept_help(self) -> bool:
        """A puzzle whose answer was looked up comes back later."""
        if not self._is_recorded:
            self._was_helped = True
        self._record(solved=False)
        return True

    def refusal(self, action: str) -> str | None:
        if not (attempt := self.attempt):
            return "There is no puzzle yet."
        if action == "hint" and not self._is_my_move(attempt):
            return "A hint is for when it is your move."
        if action == "next" and not attempt.over:
            return "This puzzle is not over."
        return "No move has been made." if action == "again" and not attempt.game.moves else None

    def action_next(self) -> None:
        if self._kind == "daily":
            self.app.pop_screen()
        else:
            self.attempt = None

    def action_hint(self) -> None:
        self._hints, self._points = self._hints + 1, True
        if self._hints > 1:
            self.accept_help()
        self._show()

    def action_again(self) -> None:
        if self.attempt:
            self.attempt = Attempt.at(self.attempt.puzzle)

    def action_copy(self) -> None:
        if self.attempt:
            self.copy_game(Game(self.attempt.puzzle.position))
