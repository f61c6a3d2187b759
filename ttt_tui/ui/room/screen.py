"""The Play tab in a room. The server holds the game: this only asks, and is told."""

from textual.app import ComposeResult

from ttt_tui.game import GameTree
from ttt_tui.play.status import ending_lines, versus
from ttt_tui.play.study import Study
from ttt_tui.rooms import words
from ttt_tui.rooms.attendance import Attendance
from ttt_tui.rooms.view import RoomAction, RoomView
from ttt_tui.ui.clipboard import copy
from ttt_tui.ui.frames.game import GameScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.session import Session
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.controls import Control, Controls
from ttt_tui.ui.widgets.game_view import Card, Scene
from ttt_tui.ui.widgets.text import Text

_SCORES = "Show or hide the scores"


class RoomScreen(GameScreen[Attendance]):
    CSS = stylesheet(__file__, "room")
    BINDINGS = [
        bind("enter,space", "play"),
        bind("undo", "request('take_back')", "takeback", "Ask for a takeback, or accept one"),
        bind("rematch", "request('rematch')", "rematch", "Ask for a rematch, or accept one"),
        bind("equals_sign", "request('end_as_a_draw')", "draw", "End a dead game as a draw"),
        bind("scores", "hide_scores", "hide scores", _SCORES),
        bind("scores", "request('switch_scores')", "show scores", _SCORES),
        bind("copy", "copy", "copy invitation", "Copy the invitation"),
        bind("hint", "hint"),
        bind("redo", "redo"),
    ]

    def __init__(self, attendance: Attendance, session: Session) -> None:
        offers = Controls(
            Control("Yes: give the seat back", "request('answer', True)"),
            Control("No: let them watch", "request('answer', False)"),
            Control("Review the game (v)", "review"),
            Control("Rematch (m)", "offer_a_rematch"),
            id="offers",
        )
        super().__init__(attendance, session, offers)

    @property
    def _room(self) -> RoomView:
        assert self.model.room, "this screen is only shown in a room"
        return self.model.room

    def compose_body(self) -> ComposeResult:
        yield self.view
        yield Controls(Control("Resign", "request('resign')"), Control("Leave the room", "leave"))

    async def do_work(self) -> None:
        if self.model.room and self.model.room.allows(RoomAction.SEE_SCORES):
            self.investigate()

    def show(self) -> None:
        room = self._room
        shows_scores = self.model.shows_scores
        decisive = self.workspace.findings.review(room.game).decisive if room.finished else None
        self.view.set_class(room.has_a_free_seat, "-inviting")
        self.view.set_class(not shows_scores, "-without-scores")
        self.view.set_class(room.question is not None, "-asking")
        self.view.board.is_watched = room.you is None
        self.view.scene = Scene(
            Study.at_the_end(GameTree(room.game)),
            self.workspace.findings,
            shows_scores=shows_scores,
            playable=not room.has_a_free_seat and (room.is_playing or shows_scores),
            you=room.you,
            card=self._card(room),
            explained=room.game.until(decisive.ply) if decisive else None,
            players=versus(words.room_names(room), room.tally),
            identity=room.you,  # A rematch changes the sides.
        )
        self.status_bar.status = words.room_status(room)
        self.tab_bar.note.lines = [[words.room_note(room)]]

    def _card(self, room: RoomView) -> Card | None:
        if room.question:
            return Card("Is your opponent back?", words.question_lines(room))
        if room.has_a_free_seat:
            return Card("Invite a friend", words.invitation_lines(room))
        if room.finished:
            ending = ending_lines(self.workspace.findings.review(room.game))
            return Card("Result", words.resignation_lines(room) or ending, words.room_outcome(room))
        if room.you:
            return Card("Your seat", words.seat_lines(room))
        if room.is_unconfirmed:
            return Card("Were you cut off?", words.unconfirmed_lines(room))
        return None if self.model.shows_scores else Card("Scores", words.WATCHER_LINES)

    def on_board_played(self, message: Board.Played) -> None:
        self.model.play(message.cell)

    def on_text_clicked(self, message: Text.Clicked) -> None:
        self.action_review()

    def conditions(self) -> dict[str, bool]:
        room = self._room
        return {
            "answer": room.question is not None,
            "review": room.allows(RoomAction.REVIEW) and not room.question,
            "offer_a_rematch": room.allows(RoomAction.REMATCH) and not room.question,
            "resign": room.allows(RoomAction.RESIGN),
            "hide_scores": self.model.shows_scores and not room.finished,
        }

    def action_copy(self) -> None:
        copy(self, self._room.invitation)

    def action_review(self) -> None:
        self.change(self.workspace.open_tab, "analyze")

    def action_offer_a_rematch(self) -> None:
        self.model.rematch()

    def action_hide_scores(self) -> None:
        self.change(self.model.switch_scores)

    def action_leave(self) -> None:
        if self.workspace.do(self.model.leave):
            self.action_focus_body()
