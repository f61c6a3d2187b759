"""The Play tab: a game against the engine, or between two people at one keyboard."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.reactive import var

from ttt_tui.engine.solver import after, final_analysis
from ttt_tui.game.errors import InputError
from ttt_tui.game.game import Game
from ttt_tui.game.position import Position
from ttt_tui.play.games import seat_names
from ttt_tui.play.hints import hint_step
from ttt_tui.play.ladder import challenge_met, suggests_the_ladder
from ttt_tui.play.ladder_words import challenge_ending, challenge_lines, ladder_suggestion
from ttt_tui.play.match import Match, Side
from ttt_tui.play.review import Turn
from ttt_tui.play.status import (
    coach_lines,
    ending_lines,
    hidden_lines,
    match_status,
    outcome,
    versus,
)
from ttt_tui.play.study import Study
from ttt_tui.text.words import sentence
from ttt_tui.ui.screens.tab import Subject, TabScreen
from ttt_tui.ui.widgets.bars import KeyBar, StatusBar, TabBar
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.game_view import Card, GameView, Scene
from ttt_tui.ui.widgets.text import Text

_SECONDS_FOR_THE_DISK = 0.1


class PlayScreen(TabScreen):
    TAB = "play"
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "go_on", "play on"),
        Binding("m", "rematch", "rematch", tooltip="Rematch"),
        Binding("v", "review", "review", tooltip="Analyze this game"),
        Binding("equals_sign", "end_as_a_draw", "draw", tooltip="End a dead game as a draw"),
        Binding("u", "undo", "undo", tooltip="Undo, back to your turn"),
        Binding("r", "redo", "redo", tooltip="Redo"),
        Binding("i", "hint", "hint", tooltip="Hint: the idea, then the move"),
        Binding("s", "switch_scores", "scores", tooltip="Show or hide the scores"),
        Binding("exclamation_mark", "switch_coach", show=False, tooltip="Coach on or off"),
        Binding("y", "copy", show=False, tooltip="Copy this game"),
    ]

    hints = var(0, init=False)
    """How many times a hint has been asked for in this position."""
    mistake: var[Turn | None] = var(None, init=False)
    """The move that the coach has stopped the game for."""

    def __init__(self) -> None:
        super().__init__()
        self._tabs, self._view, self._status = TabBar(self.TAB), GameView(), StatusBar()
        self._just_played: Game | None = None
        self._pointed = False
        self._suggestion_for: int | None = None

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield self._view
        yield self._status
        yield KeyBar()

    def on_mount(self) -> None:
        self._view.board.centre_cursor(self.app.match.position)
        self.watch(self.app, "match", self._match_changed, init=False)
        self.watch(self.app, "settings", self._show_and_think, init=False)
        self.watch(self.app, "findings", self._show, init=False)

    def on_screen_resume(self) -> None:
        self._show_and_think()

    @property
    def _coached(self) -> bool:
        match = self.app.match
        return match.coached or (self.app.settings.coach and not self._on_the_ladder)

    @property
    def _on_the_ladder(self) -> bool:
        return bool(self.app.match.challenge) and not self.app.match.assisted

    @property
    def _shows_scores(self) -> bool:
        hidden = self._coached or self._on_the_ladder or not self.app.settings.scores
        return self.app.match.position.finished or not hidden

    def _match_changed(self, earlier: Match, match: Match) -> None:
        if match.id != earlier.id:
            self._view.board.centre_cursor(match.position)
        if (match.id, match.game) != (earlier.id, earlier.game):
            self.set_reactive(PlayScreen.hints, 0)
            self.set_reactive(PlayScreen.mistake, None)
        if match.id == earlier.id and match.position.finished > earlier.position.finished:
            self._note_the_ending(match)
        self._show_and_think()

    def _note_the_ending(self, match: Match) -> None:
        if challenge_met(match):
            self.app.session.store.save_challenge(match.challenge)
        if suggests_the_ladder(match) and not self.app.settings.ladder_suggested:
            self._suggestion_for = match.id
            self.app.settings = self.app.settings._replace(ladder_suggested=True)

    def watch_hints(self) -> None:
        self._show()

    def watch_mistake(self) -> None:
        self._show_and_think()

    def _show_and_think(self) -> None:
        if self.is_active:
            self._show()
            self._view.investigate()
            self._reply()

    def _show(self) -> None:
        if not self.is_active:
            return
        match, findings = self.app.match, self.app.findings
        you, analysis = match.seats.lone_human, findings.analysis(match.position)
        status = match_status(match, analysis if self._shows_scores else None)
        card, explained = self._card(), None
        if match.position.finished and (decisive := findings.review(match.game).decisive):
            explained = match.game.until(decisive.ply)
        elif self.mistake:  # The reason for a missed win would give the win away.
            status = coach_lines(self.mistake)[0]
            explained = match.game if self.mistake.before == 0 else None
        elif self.hints:
            status, cell = hint_step(findings, match.position, self.hints)
            if cell is not None and not self._shows_scores:
                explained = match.game.play(cell)
            if cell is not None and not self._pointed:
                self._pointed = True
                self._view.board.cursor = cell
        self._view.scene = Scene(
            Study.at_the_end(match.tree),
            findings,
            shows_scores=self._shows_scores,
            playable=not self.mistake,
            you=you,
            card=card,
            explained=explained,
            unproven=match.unproven,
        )
        self._status.status = status
        self._tabs.note.lines = [versus(seat_names(match.seats), match.tally)]
        self.refresh_bindings()

    def _card(self) -> Card | None:
        match = self.app.match
        if match.position.finished:
            review = self.app.findings.review(match.game)
            lines = challenge_ending(match) + ending_lines(
                seat_names(match.seats), match.tally, review
            )
            lines += ladder_suggestion() if self._suggestion_for == match.id else []
            return Card("Result", lines, outcome(match.position.winner, match.seats.lone_human))
        if self.mistake:
            return Card("Coach", coach_lines(self.mistake))
        if self._on_the_ladder:
            return Card("Challenge", challenge_lines(match.challenge))
        if self._shows_scores:
            return None
        return Card("Coach" if self._coached else "Scores", hidden_lines(self._coached))

    @work(exclusive=True, exit_on_error=False)
    async def _reply(self) -> None:
        """Let the coach look at a person's move, and then let the engine make its own."""
        match, session = self.app.match, self.app.session
        if self._coached and self._just_played == match.game and not match.position.finished:
            before, cell = match.game.positions[-2], match.game.moves[-1]
            analysis = await session.thinker.answer(
                lambda solver, stop: final_analysis(solver, before, after(session.seconds, stop))
            )
            self._just_played, self.app.findings = None, self.app.findings.including([analysis])
            if (turn := Turn(len(match.game.moves), cell, analysis)).mistake:
                self.mistake = turn
            self._view.investigate()
        if self.mistake or not match.engine_to_move:
            return
        if match.seats.side is Side.NONE:
            await asyncio.sleep(session.pace)
        choose = partial(match.opponent.choose, match.position)
        choice = await session.thinker.answer(
            lambda solver, stop: choose(solver, session.seconds, stop)
        )
        if writing := self.app.journal.writing:  # Give the move before it a moment to be saved.
            await asyncio.wait([asyncio.wrap_future(writing)], timeout=_SECONDS_FOR_THE_DISK)
        if self.app.match is match:
            self.app.match = match.play(*choice)

    def on_board_played(self, message: Board.Played) -> None:
        match = self.app.match
        if match.position.finished:
            self.app.notice = "The game is over: m starts a rematch, and v reviews it."
        elif not match.engine_to_move and not self.mistake:
            try:
                helped = match.with_help() if self._shows_scores or self._coached else match
                self._just_played = match.game.play(message.cell)
                self.app.match = helped.play(message.cell)
            except InputError as error:
                self.app.notice = sentence(error.cause)

    def on_text_clicked(self, message: Text.Clicked) -> None:
        if self.accept_help():
            self.app.analyze(Subject(self.app.match, message.target))

    def subject(self) -> Subject:
        return Subject(self.app.match)

    def position_to_study(self) -> Position:
        return self.app.findings.review(self.app.match.game).position_to_study

    def accept_help(self) -> bool:
        match = self.app.match
        warning = "With help, this game will not count for the ladder. Ask again to go on."
        at_stake = self._on_the_ladder and not match.position.finished
        if at_stake and not self.is_meant(warning, match.game):
            return False
        self.app.match = match.with_help()
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # Until the end, this key belongs to the app, and is not in the footer.
        if action == "review":
            return self.app.match.position.finished
        return super().check_action(action, parameters)

    def refusal(self, action: str) -> str | None:
        match, finished = self.app.match, self.app.match.position.finished
        match action:
            case "go_on" if not self.mistake:
                return "The game is over: m starts a rematch, and v reviews it."
            case "rematch" if not finished:
                return "This game is not over. Press n for a new one."
            case "end_as_a_draw" if finished or not match.position.dead:
                return "That is for a game in which nobody can win any more."
            case "redo" if not match.undone:
                return "There is nothing to redo."
            case "hint" if finished or self.mistake:
                return "A hint is for when it is your move."
            case "switch_scores" if finished:
                return "Once a game has ended, its scores are shown."
        return None

    def action_go_on(self) -> None:
        self.mistake = None

    def action_rematch(self) -> None:
        self.app.match = self.app.match.rematch()

    def action_review(self) -> None:
        self.app.action_tab("analyze")

    def action_end_as_a_draw(self) -> None:
        self.app.match = self.app.match.end_as_a_draw()

    def action_undo(self) -> None:
        if not (undone := self.app.match.undo()):
            self.app.notice = "There is nothing to undo."
        elif self.accept_help():
            self.app.match = undone

    def action_redo(self) -> None:
        self.app.match = self.app.match.redo() or self.app.match

    def action_hint(self) -> None:
        if self.app.match.engine_to_move:
            self.app.notice = "A hint is for when it is your move."
        elif self.accept_help():
            self._pointed = False
            self.hints += 1

    def action_switch_scores(self) -> None:
        show = not self._shows_scores
        if not show or self.accept_help():
            self.app.match = replace(self.app.match, coached=False)
            self.app.settings = self.app.settings._replace(scores=show, coach=False)

    def action_switch_coach(self) -> None:
        coach = not self._coached
        if not coach or self.accept_help():
            self.app.match = replace(self.app.match, coached=False)
            self.app.settings = self.app.settings._replace(coach=coach)

    def action_copy(self) -> None:
        self.copy_game(self.app.match.game)
