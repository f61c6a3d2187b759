"""The Play and Analyze tabs in a room. The server holds the game: these only ask, and are told."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from ttt_tui.game.cells import Cell
from ttt_tui.game.game import Moves
from ttt_tui.game.tree import GameTree
from ttt_tui.play.confirmation import Confirmation
from ttt_tui.play.status import ending_lines, hidden_lines, versus
from ttt_tui.play.study import Study
from ttt_tui.rooms.lobby import Lobby
from ttt_tui.rooms.view import RoomAction, RoomView
from ttt_tui.rooms.words import room_lines, room_names, room_outcome, room_status
from ttt_tui.ui.screens.analyze import AnalyzeScreen
from ttt_tui.ui.screens.game import GameScreen
from ttt_tui.ui.screens.tab import TabScreen
from ttt_tui.ui.styles import stylesheet
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.game_view import Card, Scene


def _lobby(screen: TabScreen) -> Lobby:
    assert screen.app.session.lobby, "only a visitor to a server can be in a room"
    return screen.app.session.lobby


class RoomScreen(GameScreen):
    TAB = "play"
    CSS = stylesheet("room")
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "copy", "invite", tooltip="Copy the invitation"),
        Binding("m", "rematch", "rematch", tooltip="Ask for a rematch"),
        Binding("equals_sign", "end_as_a_draw", "draw", tooltip="End a dead game as a draw"),
        Binding("u", "take_back", "takeback", tooltip="Ask for a takeback, or accept one"),
        Binding("z", "resign", "resign", tooltip="Resign"),
        Binding("s", "switch_scores", "scores", tooltip="Show or hide the scores"),
        Binding("i,r", "hint", show=False),
        Binding("n", "leave", "leave", tooltip="Leave the room"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._confirmation = Confirmation()

    def on_mount(self) -> None:
        self.watch(self.app, "room", self.restart, init=False)
        self.watch(self.app, "game", self.restart, init=False)

    def start_work(self) -> None:
        if self.app.room and not self.app.room.is_playing:
            self.investigate()

    def _confirms(self, warning: str) -> bool:
        game = self.view.scene.study.game
        return self.app.request(lambda: self._confirmation.confirm_by_repeating(warning, game))

    def show(self) -> None:
        if not (room := self.app.room):
            return
        if not room.game.moves and self.view.scene.study.ply:
            self.view.board.centre_cursor(room.game.position)
        shows_scores = self._shows_scores(room)
        self.view.set_class(room.has_a_free_seat, "-inviting")
        self.view.set_class(not shows_scores and not room.finished, "-without-scores")
        decisive = self.app.findings.review(room.game).decisive if room.finished else None
        self.view.scene = Scene(
            Study.at_the_end(GameTree(room.game)),
            self.app.findings,
            shows_scores=shows_scores,
            playable=not room.finished,
            you=room.you,
            card=self._card(room),
            explained=room.game.until(decisive.ply) if decisive else None,
            players=versus(room_names(room), room.tally),
        )
        self.status_bar.status = room_status(room)

    def _shows_scores(self, room: RoomView) -> bool:
        """After a resignation, scores on the empty cells would look like a game in progress."""
        if room.finished:
            return room.resigned is None
        return room.allows(RoomAction.SEE_SCORES) and self.app.game.settings.scores

    def _card(self, room: RoomView) -> Card | None:
        title = f"Room {room.name}"
        if room.finished:
            lines = ending_lines(self.app.findings.review(room.game))
            return Card(title, lines[:1] + room_lines(room), room_outcome(room))
        if room.you:
            return Card(title, room_lines(room))
        return None if self.app.game.settings.scores else Card(title, hidden_lines(coached=False))

    def on_board_played(self, message: Board.Played) -> None:
        _lobby(self).play(message.cell)

    def refusal(self, action: str) -> str | None:
        if not (room := self.app.room):
            return None
        begun = room.is_playing and not room.has_a_free_seat
        match action:
            case "rematch" if not room.finished or not room.you:
                return "A rematch is for the players, once the game has ended."
            case "end_as_a_draw" if not begun or not room.game.position.dead:
                return "That is for a game in which nobody can win any more."
            case "take_back" | "resign" if not begun:
                return "That is for the players, during the game."
            case "switch_scores" if room.you or room.finished:
                return "The players get the scores when the game ends."
            case "hint":
                return "A room has no hints and no redo."
        return None

    def action_copy(self) -> None:
        if self.app.room:
            self.copy(self.app.room.invitation)

    def action_rematch(self) -> None:
        _lobby(self).rematch()

    def action_end_as_a_draw(self) -> None:
        _lobby(self).end_as_a_draw()

    def action_take_back(self) -> None:
        _lobby(self).take_back()

    def action_resign(self) -> None:
        if self._confirms("Press z again to resign."):
            _lobby(self).resign()

    def action_switch_scores(self) -> None:
        self.app.change_settings(scores=not self.app.game.settings.scores)

    def action_leave(self) -> None:
        room = self.app.room
        in_mid_game = room and room.is_playing and room.game.moves
        warning = "The game is not over. Press n again to leave the room."
        if not in_mid_game or self._confirms(warning):
            _lobby(self).leave()


class SharedAnalyzeScreen(AnalyzeScreen):
    """A player's steps go by way of the server, so that both players always see one position."""

    CAN_PRACTISE = False

    @property
    def _leads(self) -> bool:
        return bool(self.app.room and self.app.room.you)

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
