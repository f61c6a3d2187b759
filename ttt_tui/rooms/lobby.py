"""A visitor's side of a room. The game itself is the server's: a visitor only asks, and is told."""

from collections.abc import Callable

from ttt_tui.game.cells import Cell
from ttt_tui.game.game import Moves
from ttt_tui.game.position import Position
from ttt_tui.rooms.names import Invitation
from ttt_tui.rooms.view import News, SeatQuestion

Request = list[str | int]


class Lobby:
    def __init__(self, send: Callable[[Request], None], wanted: Invitation | None = None) -> None:
        self._send = send
        self.wanted = wanted
        """The room to enter at the start."""
        self.on_news: Callable[[News], object] = lambda _: None
        """It may be called from any thread."""

    def make(self, start: Position) -> None:
        self._send(["make", *start.rules, start.turn])

    def join(self, name: str, ticket: str) -> None:
        """Enter the room of that name, which is made with ordinary rules if it is new."""
        self._send(["join", name, ticket])

    def find(self, invitation: Invitation) -> None:
        """Enter a friend's room. If there is none of that name, the news says so."""
        self._send(["find", *invitation])

    def answer(self, question: SeatQuestion, gives_the_seat: bool) -> None:
        self._send(["answer", question.number, gives_the_seat])

    def leave(self) -> None:
        self._send(["leave"])

    def play(self, cell: Cell) -> None:
        self._send(["play", cell])

    def rematch(self) -> None:
        self._send(["rematch"])

    def resign(self) -> None:
        self._send(["resign"])

    def take_back(self) -> None:
        """Ask to take your last move back, or accept the other player's request."""
        self._send(["takeback"])

    def end_as_a_draw(self) -> None:
        self._send(["draw"])

    def review(self, moves: Moves) -> None:
        self._send(["review", *moves])

    def vary(self, cell: Cell) -> None:
        """Play a move at the room's place in the review."""
        self._send(["vary", cell])

    def step(self, plies: int) -> None:
        """Step from the room's place in the review, so that quick steps add up."""
        self._send(["step", plies])
