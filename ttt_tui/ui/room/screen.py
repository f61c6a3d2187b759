"""The Play tab in a room. The server holds the game: this only asks, and is told."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ttt_tui.game.tree import GameTree
from ttt_tui.play.status import ending_lines, versus
from ttt_tui.play.study import Study
from ttt_tui.rooms import words
from ttt_tui.rooms.attendance import Attendance
from ttt_tui.rooms.view import RoomAction, RoomView
from ttt_tui.ui.frames.game import GameScreen
from ttt_tui.ui.keys import bind
from ttt_tui.ui.session import Session
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.controls import Control, Controls
from ttt_tui.ui.widgets.game_view import Card, Scene
from ttt_tui.ui.widgets.text import Text

_TAKEBACK = "Ask for a takeback, or accept one"
_SCORES = "Show or hide the scores"


class RoomScreen(GameScreen):
    TAB = "play"
    CSS = stylesheet(__file__, "room")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "play", show=False),
        bind("undo", "accept_takeback", "accept takeback", _TAKEBACK),
        bind("undo", "take_back", "takeback", _TAKEBACK),
        bind("rematch", "rematch", "rematch", "Ask for a rematch, or accept one"),
        Binding("equals_sign", "end_as_a_draw", "draw", tooltip="End a dead game as a draw"),
        bind("scores", "hide_scores", "hide scores", _SCORES),
        bind("scores", "switch_scores", "show scores", _SCORES),
        bind("copy", "copy", "copy invitation", "Copy the invitation"),
        bind("hint", "hint"),
        bind("redo", "redo"),
    ]

    def __init__(self, attendance: Attendance, session: Session) -> None:
        offers = Controls(
            Control("Yes: give the seat back", "answer(True)"),
            Control("No: let them watch", "answer(False)"),
            Control("Review the game (v)", "review"),
            Control("Rematch (m)", "offer_a_rematch"),
            id="offers",
        )
        super().__init__(session, offers)
        self.attendance = attendance

    def compose_body(self) -> ComposeResult:
        yield self.view
        yield Controls(Control("Resign", "resign"), Control("Leave the room", "leave"))

    def start_work(self) -> None:
        if self.attendance.room and self.attendance.room.allows(RoomAction.SEE_SCORES):
            self.investigate()

    def show(self) -> None:
        if not (room := self.attendance.room):
            return
        if not room.game.moves and self.view.scene.study.ply:
            self.view.board.centre_cursor(room.game.position)
        shows_scores = self.attendance.shows_scores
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
        return None if self.attendance.shows_scores else Card("Scores", words.watcher_lines())

    def on_board_played(self, message: Board.Played) -> None:
        self.attendance.lobby.play(message.cell)

    def on_text_clicked(self, message: Text.Clicked) -> None:
        self.action_review()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """A control is hidden while it does not apply. Of two bindings, the first gets the key."""
        if not (room := self.attendance.room):
            return False
        match action:
            case "answer":
                return room.question is not None
            case "review":
                return room.allows(RoomAction.REVIEW) and not room.question
            case "offer_a_rematch":
                return room.allows(RoomAction.REMATCH) and not room.question
            case "resign":
                return room.allows(RoomAction.RESIGN)
            case "accept_takeback":
                return room.you is not None and room.wanting_a_takeback is room.you.other
            case "hide_scores":
                return self.attendance.shows_scores and not room.finished
        return super().check_action(action, parameters)

    def refusal(self, action: str) -> str | None:
        return self.attendance.refusal(action)

    def action_answer(self, gives_the_seat: bool) -> None:
        self.attendance.answer(gives_the_seat)

    def action_copy(self) -> None:
        if self.attendance.room:
            self.copy(self.attendance.room.invitation)

    def action_review(self) -> None:
        self.change(partial(self.workspace.open_tab, "analyze"))

    def action_rematch(self) -> None:
        self.attendance.lobby.rematch()

    def action_end_as_a_draw(self) -> None:
        self.attendance.lobby.end_as_a_draw()

    def action_take_back(self) -> None:
        self.attendance.lobby.take_back()

    def action_switch_scores(self) -> None:
        self.change(self.attendance.switch_scores)

    action_offer_a_rematch = action_rematch
    action_accept_takeback = action_take_back
    action_hide_scores = action_switch_scores

    def action_resign(self) -> None:
        self.change(self.attendance.resign)

    def action_leave(self) -> None:
        if self.workspace.do(self.attendance.leave):
            self.focus_body()
