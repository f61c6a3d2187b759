"""A visitor's side of a room. The game itself is the server's: a visitor only asks, and is told."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ttt_tui.game.cells import Cell
from ttt_tui.game.game import Game, Moves
from ttt_tui.game.position import Player, Position
from ttt_tui.play.study import Study

MINUTES_KEPT = 5
"""How long a seat waits for its owner."""

Request = list[str | int]


class RoomView(NamedTuple):
    """A room as one visitor sees it."""

    invitation: str
    """The command that joins the room."""
    name: str
    game: Game
    names: dict[Player, str]
    """Of the seats that are taken."""
    away: frozenset[Player]
    watchers: int
    tally: Counter[Player | None]
    wanting_a_rematch: frozenset[Player]
    review: Study | None
    """The analysis board that the players share, once one of them has opened it."""
    resigned: Player | None
    wanting_a_takeback: Player | None
    you: Player | None
    ticket: str
    """The word that gets your seat back."""

    @property
    def finished(self) -> bool:
        return self.game.position.finished or self.resigned is not None

    @property
    def is_playing(self) -> bool:
        """Whether this visitor is a player in an unfinished game, who may not see the answers."""
        return self.you is not None and not self.finished

    @property
    def has_a_free_seat(self) -> bool:
        return len(self.names) < len(Player)


News = RoomView | str | None
"""The room as it now stands, a sentence to show, or `None` once the visitor has left the room."""


class Lobby:
    def __init__(
        self, send: Callable[[Request], None], wanted: tuple[str, str] | None = None
    ) -> None:
        self._send = send
        self.wanted = wanted
        """The room to join at the start, and a ticket or else nothing."""
        self.on_news: Callable[[News], object] = lambda _: None
        """It may be called from any thread."""

    def make(self, start: Position) -> None:
        self._send(["make", *start.rules, start.turn])

    def join(self, name: str, ticket: str) -> None:
        self._send(["join", name, ticket])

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
