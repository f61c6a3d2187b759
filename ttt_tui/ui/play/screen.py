"""The Play tab: a game against the engine, or between two people at one keyboard."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Label

from ttt_tui.engine.solver import after, final_analysis
from ttt_tui.game import Position
from ttt_tui.play.analysis_board import Subject
from ttt_tui.play.games import seat_names
from ttt_tui.play.in_progress import WITHHELD, GameInProgress
from ttt_tui.play.ladder import CHALLENGES, can_still_count, challenge_ending, challenge_lines
from ttt_tui.play.offers import MOST_OFFERS, Offer, offers_after
from ttt_tui.play.status import (
    call_lines,
    ending_lines,
    game_status,
    hidden_lines,
    kind_of_game,
    outcome,
    versus,
    welcome_lines,
)
from ttt_tui.play.study import Study
from ttt_tui.text.spans import paragraph
from ttt_tui.ui.frames.game import GameScreen
from ttt_tui.ui.frames.tab import TabScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.controls import Control, Controls
from ttt_tui.ui.widgets.game_view import Card, Scene
from ttt_tui.ui.widgets.text import Text

_SECONDS_FOR_THE_DISK = 0.1
_SCORES = "Show or hide the scores"


class PlayScreen(GameScreen[GameInProgress]):
    BINDINGS = [
        bind("enter,space", "request('play_on')", "play on"),
        bind("enter,space", "request('switch_pause')", "pause/watch on", "Pause, or watch on"),
        bind("tab", "go_to_the_offers", "what next"),
        bind("down", "go_to_the_offers"),
        *TabScreen.BINDINGS,
        bind("rematch", "request('rematch')", "rematch", "Rematch"),
        bind("equals_sign", "request('end_as_a_draw')", "draw", "End a dead game as a draw"),
        bind("undo", "request('undo')", "undo", "Undo, back to your turn"),
        bind("redo", "request('redo')", "redo", "Redo"),
        bind("hint", "request('ask_for_a_hint')", "hint", "Hint: the idea, then the move"),
        bind("scores", "hide_scores", "hide scores", _SCORES),
        bind("scores", "request('switch_scores')", "show scores", _SCORES),
        bind("exclamation_mark", "request('switch_coach')", about="Coach on or off"),
        bind("copy", "copy", about="Copy this game"),
    ]

    def __init__(self, game: GameInProgress, session: Session) -> None:
        self._offer_controls = [Control("", f"accept({n})") for n in range(MOST_OFFERS)]
        super().__init__(game, session, Controls(*self._offer_controls, id="offers"))
        self._offers: list[Offer] = []
        self._practice_bar = Controls(
            Label("Practice: it counts for no tally or record."),
            Control("Back to your game", "leave_practice"),
            id="practice",
        )

    def compose_body(self) -> ComposeResult:
        yield self.view
        yield self._practice_bar

    def show(self) -> None:
        game = self.model
        match = game.match
        findings = self.workspace.findings
        hint = game.hint(findings)
        self.view.scene = Scene(
            Study.at_the_end(match.tree),
            findings,
            shows_scores=game.shows_scores,
            playable=not game.call and not game.is_watched,
            you=match.seats.lone_human,
            card=self._card(),
            explained=game.explained_move(findings),
            unproven=match.unproven,
            identity=match.id,
            players=versus(seat_names(match.seats), None if match.practice else match.tally),
            pointer=hint.cell if hint else None,
            welcome=welcome_lines(match) if game.shows_the_welcome else [],
        )
        self._offers = offers_after(match, findings.review(match.game)) if match.over else []
        for control, offer in zip(self._offer_controls, self._offers, strict=False):
            control.set_label(f"› {offer.words}")
        self._practice_bar.display = match.practice and not match.over
        self.status_bar.status = game_status(game, findings)
        self.tab_bar.note.lines = [[kind_of_game(match)]]

    def _card(self) -> Card | None:
        game = self.model
        match = game.match
        if game.call:
            return Card("Coach", call_lines(game.call))
        if match.over:
            lines = [challenge_ending(match)] if match.challenge in CHALLENGES else []
            lines += ending_lines(self.workspace.findings.review(match.game))
            return Card("Result", lines, outcome(match.position.winner, match.seats.lone_human))
        if can_still_count(match):
            return Card("Challenge", challenge_lines(CHALLENGES[match.challenge]))
        if game.shows_scores:
            return None
        if self.workspace.withholds_scores:
            return Card("Scores", paragraph(WITHHELD))
        return Card("Coach" if game.coached else "Scores", hidden_lines(game.coached))

    async def do_work(self) -> None:
        """Let the coach look at a person's move, or else let the engine make its own."""
        self.investigate()
        if position := self.model.coach_waits_for:
            await self._ask_the_coach(position)
        elif self.model.engine_may_move:
            await self._ask_the_engine()

    async def _ask_the_coach(self, position: Position) -> None:
        session = self.session
        analysis = await session.thinker.answer(
            lambda solver, stop: final_analysis(solver, position, after(session.seconds, stop))
        )
        self.workspace.findings = self.workspace.findings.including([analysis])
        self.change(self.model.tell_the_coach, analysis)

    async def _ask_the_engine(self) -> None:
        session = self.session
        game = self.model
        match = game.match
        if game.is_watched:
            await asyncio.sleep(session.pace)
        choice = await session.thinker.answer(partial(match.engines_choice, session.seconds))
        # The move before it gets a moment to be saved.
        if writing := self.workspace.journal.writing:
            await asyncio.wait([asyncio.wrap_future(writing)], timeout=_SECONDS_FOR_THE_DISK)
        if game.match == match:
            self.change(game.play_for_the_engine, choice)

    def on_board_played(self, message: Board.Played) -> None:
        self.change(self.model.play, message.cell)

    def on_text_clicked(self, message: Text.Clicked) -> None:
        self.change(self.workspace.open_tab, "analyze", Subject(self.model.match, message.target))

    def conditions(self) -> dict[str, bool]:
        game = self.model
        return {
            "play_on": game.call is not None,
            "switch_pause": game.is_watched and not game.match.over,
            "hide_scores": game.shows_scores and not game.match.over,
            "go_to_the_offers": bool(self._offers) and self.view.board.has_focus,
            "leave_practice": game.match.practice and not game.match.over,
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "accept":
            return parameters[0] in range(len(self._offers))
        return super().check_action(action, parameters)

    def action_hide_scores(self) -> None:
        self.change(self.model.switch_scores)

    def action_go_to_the_offers(self) -> None:
        self.set_focus(self._offer_controls[0])

    def action_accept(self, place: int) -> None:
        self.action_focus_body()
        self.change(self.workspace.accept, self._offers[place])

    def action_leave_practice(self) -> None:
        self.change(self.workspace.leave_practice)
