"""The Play and Analyze tabs in a room. The server holds the game: these only ask, and are told."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ttt_tui.game.cells import Cell
from ttt_tui.game.game import Moves
from ttt_tui.game.tree import GameTree
from ttt_tui.play.confirmation import Confirmation
from ttt_tui.play.status import ending_lines, versus
from ttt_tui.play.study import Study
from ttt_tui.rooms import words
from ttt_tui.rooms.lobby import Lobby
from ttt_tui.rooms.view import RoomAction, RoomView
from ttt_tui.ui.keys import bind
from ttt_tui.ui.screens.analyze import AnalyzeScreen
from ttt_tui.ui.screens.game import GameScreen
from ttt_tui.ui.screens.tab import TabScreen
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.controls import Control, Controls
from ttt_tui.ui.widgets.game_view import Card, Scene
from ttt_tui.ui.widgets.text import Text

_ROOM_ACTIONS = {
    "play": RoomAction.PLAY,
    "take_back": RoomAction.TAKE_BACK,
    "rematch": RoomAction.REMATCH,
    "end_as_a_draw": RoomAction.END_AS_A_DRAW,
    "switch_scores": RoomAction.SEE_SCORES,
}
"""What the room must allow, for each of these actions of the screen."""

_TAKEBACK = "Ask for a takeback, or accept one"
_SCORES = "Show or hide the scores"


def _lobby(screen: TabScreen) -> Lobby:
    assert screen.app.session.lobby, "only a visitor to a server can be in a room"
    return screen.app.session.lobby


class RoomScreen(GameScreen):
    TAB = "play"
    CSS = stylesheet("room")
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

    def __init__(self) -> None:
        offers = Controls(
            Control("Yes: give the seat back", "answer(True)"),
            Control("No: let them watch", "answer(False)"),
            Control("Review the game (v)", "review"),
            Control("Rematch (m)", "offer_a_rematch"),
            id="offers",
        )
        super().__init__(offers)
        self._confirmation = Confirmation()

    def compose_body(self) -> ComposeResult:
        yield self.view
        yield Controls(Control("Resign", "resign"), Control("Leave the room", "leave"))

    def on_mount(self) -> None:
        self.watch(self.app, "room", self.restart, init=False)
        self.watch(self.app, "game", self.restart, init=False)

    def start_work(self) -> None:
        if self.app.room and self.app.room.allows(RoomAction.SEE_SCORES):
            self.investigate()

    def show(self) -> None:
        if not (room := self.app.room):
            return
        if not room.game.moves and self.view.scene.study.ply:
            self.view.board.centre_cursor(room.game.position)
        shows_scores = self._shows_scores(room)
        decisive = self.app.findings.review(room.game).decisive if room.finished else None
        self.view.set_class(room.has_a_free_seat, "-inviting")
        self.view.set_class(not shows_scores, "-without-scores")
        self.view.set_class(room.question is not None, "-asking")
        self.view.board.is_watched = room.you is None
        self.view.scene = Scene(
            Study.at_the_end(GameTree(room.game)),
            self.app.findings,
            shows_scores=shows_scores,
            playable=not room.has_a_free_seat and (room.is_playing or shows_scores),
            you=room.you,
            card=self._card(room),
            explained=room.game.until(decisive.ply) if decisive else None,
            players=versus(words.room_names(room), room.tally),
        )
        self.status_bar.status = words.room_status(room)
        self.tab_bar.note.lines = [[words.room_note(room)]]

    def _shows_scores(self, room: RoomView) -> bool:
        """After a resignation, scores on the empty cells would look like a game in progress."""
        if room.finished:
            return room.resigned is None
        return room.allows(RoomAction.SEE_SCORES) and self.app.game.settings.scores

    def _card(self, room: RoomView) -> Card | None:
        if room.question:
            return Card("Is your opponent back?", words.question_lines(room))
        if room.has_a_free_seat:
            return Card("Invite a friend", words.invitation_lines(room))
        if room.finished:
            ending = ending_lines(self.app.findings.review(room.game))
            return Card("Result", words.resignation_lines(room) or ending, words.room_outcome(room))
        if room.you:
            return Card("Your seat", words.seat_lines(room))
        if room.is_unconfirmed:
            return Card("Were you cut off?", words.unconfirmed_lines(room))
        return None if self._shows_scores(room) else Card("Scores", words.watcher_lines())

    def on_board_played(self, message: Board.Played) -> None:
        _lobby(self).play(message.cell)

    def on_text_clicked(self, message: Text.Clicked) -> None:
        self.action_review()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """A control is hidden while it does not apply. Of two bindings, the first gets the key."""
        if not (room := self.app.room):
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
                return self._shows_scores(room) and not room.finished
        return super().check_action(action, parameters)

    def refusal(self, action: str) -> str | None:
        if not (room := self.app.room):
            return None
        if action in ("hint", "redo"):
            return f"A room has no {action}."
        if action == "switch_scores" and room.finished:
            return "The game is over. Press v for its scores."
        return room.refusal(_ROOM_ACTIONS[action]) if action in _ROOM_ACTIONS else None

    def action_answer(self, gives_the_seat: bool) -> None:
        if self.app.room and self.app.room.question:
            _lobby(self).answer(self.app.room.question, gives_the_seat)

    def action_copy(self) -> None:
        if self.app.room:
            self.copy(self.app.room.invitation)

    def action_review(self) -> None:
        self.app.open_tab("analyze")

    def action_rematch(self) -> None:
        _lobby(self).rematch()

    def action_end_as_a_draw(self) -> None:
        _lobby(self).end_as_a_draw()

    def action_take_back(self) -> None:
        _lobby(self).take_back()

    def action_switch_scores(self) -> None:
        self.app.change_settings(scores=not self.app.game.settings.scores)

    action_offer_a_rematch = action_rematch
    action_accept_takeback = action_take_back
    action_hide_scores = action_switch_scores

    def action_resign(self) -> None:
        if self._is_confirmed("To lose this game, choose Resign again."):
            _lobby(self).resign()

    def action_leave(self) -> None:
        in_mid_game = self.app.room and self.app.room.would_leave_a_game
        if not in_mid_game or self._is_confirmed("The game is not over. Choose Leave again to go."):
            self.focus_body()
            _lobby(self).leave()

    def _is_confirmed(self, warning: str) -> bool:
        """The first request gets the warning. Any news from the room makes the next a first too."""
        confirm = self._confirmation.confirm_by_repeating
        return self.app.request(partial(confirm, warning, self.app.room))


class SharedAnalyzeScreen(AnalyzeScreen):
    """A player's steps go by way of the server, so that both players always see one position."""

    CAN_PRACTISE = False

    @property
    def _leads(self) -> bool:
        return bool(self.app.room and self.app.room.leads_the_review)

    def on_mount(self) -> None:
        self.watch(self.app, "room", self._follow, init=False)

    def open_subject(self) -> None:
        if room := self.app.room:
            self.study = room.review or Study.at_the_end(GameTree(room.game))
            self.seeks_the_decisive_move = room.review is None
            if room.review is None:
                _lobby(self).step(0)  # This tells the others that the review has begun.

    def _follow(self, earlier: RoomView | None, room: RoomView | None) -> None:
        if room and room.review and room.review != (earlier and earlier.review):
            self.study = room.review

    def go_to(self, moves: Moves) -> None:
        self.seeks_the_decisive_move = False
        (_lobby(self).review if self._leads else super().go_to)(moves)

    def vary(self, cell: Cell) -> None:
        self.seeks_the_decisive_move = False
        (_lobby(self).vary if self._leads else super().vary)(cell)

    def action_step(self, plies: int) -> None:
        self.seeks_the_decisive_move = False
        (_lobby(self).step if self._leads else super().action_step)(plies)
