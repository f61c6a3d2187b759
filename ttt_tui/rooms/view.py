"""A room as one visitor sees it, and the rules for what that visitor may do and see."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from ttt_tui.game import Game, Player
from ttt_tui.play.study import Study

MINUTES_KEPT = 5
"""How long a seat waits for its owner."""


class RoomAction(StrEnum):
    """Each value is the name by which a screen asks for the action."""

    PLAY = "play"
    TAKE_BACK = "take_back"
    RESIGN = "resign"
    END_AS_A_DRAW = "end_as_a_draw"
    REMATCH = "rematch"
    REVIEW = "review"
    SEE_SCORES = "switch_scores"
    """This stands for every way to see an answer: scores, reasons and the search tree."""


class SeatQuestion(NamedTuple):
    """Asks a player whether a newcomer is their opponent, come back."""

    number: int
    """The answer repeats it, so that it can't be taken for an answer about someone else."""
    newcomer: str


class RoomView(NamedTuple):
    invitation: str
    """The command that joins the room."""
    name: str
    game: Game
    names: dict[Player, str]
    """Of the seats that are taken."""
    away: frozenset[Player]
    watchers: int
    tally: Counter[Player | None]
    review: Study | None
    """The analysis board that the players share, once one of them has opened it."""
    resigned: Player | None
    asker: Player | None
    """Who has asked for a takeback, or after the game for a rematch."""
    you: Player | None
    ticket: str
    """The word that gets your seat back."""
    is_unconfirmed: bool
    """Whether this visitor may be one of the players, and nobody has yet said yes or no."""
    question: SeatQuestion | None

    @property
    def finished(self) -> bool:
        return self.game.position.finished or self.resigned is not None

    @property
    def wanting_a_takeback(self) -> Player | None:
        return None if self.finished else self.asker

    @property
    def is_playing(self) -> bool:
        """Whether this visitor is a player in an unfinished game."""
        return self.you is not None and not self.finished

    @property
    def has_a_free_seat(self) -> bool:
        return len(self.names) < len(Player)

    @property
    def leads_the_review(self) -> bool:
        """The players step through it for everyone. A watcher's steps are their own."""
        return self.you is not None and self.finished

    def allows(self, action: RoomAction) -> bool:
        return self.refusal(action) is None

    def refusal(self, action: RoomAction) -> str | None:
        """Why this visitor may not do something now. The server and the screen both ask here."""
        match action:
            case RoomAction.SEE_SCORES if self.is_playing:
                return "The players get the scores when the game ends."
            case RoomAction.SEE_SCORES if self.is_unconfirmed and not self.finished:
                return "No scores until a player has said whether a seat is yours."
            case RoomAction.REVIEW if not self.finished:
                return "The review opens when the game has ended."
            case RoomAction.SEE_SCORES | RoomAction.REVIEW:
                return None
            case _ if self.you is None:
                return "You are watching: both seats are taken."
            case RoomAction.REMATCH:
                return None if self.finished else "This game is not over."
        return self._refusal_in_the_game(action)

    def _refusal_in_the_game(self, action: RoomAction) -> str | None:
        position = self.game.position
        if self.has_a_free_seat:
            return "The game begins when your friend arrives."
        if self.finished:
            return "The game is over."
        if action is RoomAction.PLAY and position.turn is not self.you:
            return f"It is not your turn: {position.turn} is to move."
        if action is RoomAction.END_AS_A_DRAW and not position.dead:
            return "A line can still be completed."
        if action is RoomAction.TAKE_BACK and not self.asker:
            has_moved = any(earlier.turn is self.you for earlier in self.game.positions[:-1])
            return None if has_moved else "You have made no move to take back."
        return None


News = RoomView | str | None
"""The room as it now stands, a sentence to show, or `None` once the visitor has left the room."""
