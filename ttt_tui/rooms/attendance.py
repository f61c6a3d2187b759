"""The model of a visitor who is in a room: the latest news, and the review that is shared."""

from collections.abc import Callable
from functools import partial

from ttt_tui.game import Cell, GameTree, Moves
from ttt_tui.play.analysis_board import AnalysisBoard
from ttt_tui.play.in_progress import GameInProgress
from ttt_tui.play.study import Study
from ttt_tui.rooms.lobby import Lobby, Request
from ttt_tui.rooms.view import RoomAction, RoomView


class Attendance:
    def __init__(self, lobby: Lobby, own_game: GameInProgress) -> None:
        """The visitor's own game has their settings and their warnings."""
        self.lobby = lobby
        self.room: RoomView | None = None
        self.board = SharedBoard(self)
        self._own_game = own_game

    def hear(self, room: RoomView | None) -> bool:
        """Take the news in, and say whether it tells of another room, seat or game."""
        earlier = self.room
        self.room = room
        if room and room.review and room.review != (earlier and earlier.review):
            self.board.study = room.review
        if room is None or earlier is None:
            return True
        return earlier.you != room.you or earlier.finished > room.finished

    @property
    def shows_scores(self) -> bool:
        """After a resignation, scores on the empty cells would look like a game in progress."""
        if self.room is None or self.room.finished:
            return self.room is not None and self.room.resigned is None
        return self.room.allows(RoomAction.SEE_SCORES) and self._own_game.settings.scores

    def refusal(self, request: str) -> str | None:
        if request in ("hint", "redo"):
            return f"A room has no {request}."
        if self.room is None or request not in list(RoomAction):
            return None
        if request == "switch_scores" and self.room.finished:
            return "The game is over. Press v for its scores."
        return self.room.refusal(RoomAction(request))

    def switch_scores(self) -> None:
        self._own_game.change_settings(scores=not self._own_game.settings.scores)

    def answer(self, gives_the_seat: bool) -> None:
        if self.room and self.room.question:
            self.lobby.send(["answer", self.room.question.number, gives_the_seat])

    def play(self, cell: Cell) -> None:
        self.lobby.send(["play", cell])

    def take_back(self) -> None:
        """Ask to take your last move back, or accept the other player's request."""
        self.lobby.send(["takeback"])

    def end_as_a_draw(self) -> None:
        self.lobby.send(["draw"])

    def rematch(self) -> None:
        self.lobby.send(["rematch"])

    def resign(self) -> None:
        self._confirm("To lose this game, choose Resign again.")
        self.lobby.send(["resign"])

    def leave(self) -> None:
        if self.room and self.room.is_playing and self.room.game.moves:
            self._confirm("The game is not over. Choose Leave again to go.")
        self.lobby.send(["leave"])

    def _confirm(self, warning: str) -> None:
        self._own_game.confirmation.confirm_by_repeating(warning, self.room)


class SharedBoard(AnalysisBoard):
    """A player's steps go by way of the server, so that both players always see one position."""

    can_practise = False

    def __init__(self, attendance: Attendance) -> None:
        super().__init__(keep=lambda *_: None)
        self._attendance = attendance
        self._send = attendance.lobby.send

    def join(self, room: RoomView) -> None:
        self.study = room.review or Study.at_the_end(GameTree(room.game))
        self._seeks_the_deciding_move = room.review is None
        if room.review is None:
            self._send(["step", 0])  # This tells the others that the review has begun.

    def go_to(self, moves: Moves) -> None:
        self._go(["review", *moves], partial(super().go_to, moves))

    def vary(self, cell: Cell) -> None:
        self._go(["vary", cell], partial(super().vary, cell))

    def step(self, plies: int) -> None:
        self._go(["step", plies], partial(super().step, plies))

    def _go(self, request: Request, go_alone: Callable[[], None]) -> None:
        """A player asks the server for the step. A watcher's steps are their own."""
        self.stay()
        if self._attendance.room and self._attendance.room.leads_the_review:
            self._send(request)
        else:
            go_alone()
