"""A visitor's side of a room. The game itself is the server's: a visitor only asks, and is told."""

from collections.abc import Callable

from ttt_tui.game import Position
from ttt_tui.rooms.names import Invitation
from ttt_tui.rooms.view import News

Request = list[str | int]


class Lobby:
    def __init__(self, send: Callable[[Request], None], wanted: Invitation | None = None) -> None:
        self.send = send
        """`Rooms.handle` and `Room.handle` list the requests."""
        self.wanted = wanted
        """The room to enter at the start."""
        self.on_news: Callable[[News], object] = lambda _: None
        """It may be called from any thread."""

    def make(self, start: Position) -> None:
        self.send(["make", *start.rules, start.turn])

    def join(self, name: str, ticket: str) -> None:
        """Enter the room of that name, which is made with ordinary rules if it is new."""
        self.send(["join", name, ticket])

    def find(self, invitation: Invitation) -> None:
        """Enter a friend's room. If there is none of that name, the news says so."""
        self.send(["find", *invitation])
