"""What a position or a move is worth, as far as that is proven."""

from typing import NamedTuple

from ttt_tui.game import Position

_LONGER_THAN_ANY_GAME = 100


class Value(NamedTuple):
    """A score and its plies, for the player to move or the player who makes the move.

    `score` is +1, 0 or -1 under best play by both. `plies` counts the single moves to the end when
    the winner hurries and the loser stalls; a draw has none. What is not yet proven is `None`.
    """

    score: int | None
    plies: int | None = None

    @property
    def complete(self) -> bool:
        """Whether nothing is left to prove."""
        return self.score == 0 or self.plies is not None

    @property
    def rank(self) -> int:
        """Higher is better: fast wins, slow wins, draws, the unproven, slow losses, fast losses."""
        if self.score is None:
            return -1
        return self.score * (_LONGER_THAN_ANY_GAME + 2 - (self.plies or _LONGER_THAN_ANY_GAME))

    def backed_up(self) -> "Value":
        """The value of a move that leads to a position of this value."""
        plies = None if self.plies is None else self.plies + 1
        return Value(self.score and -self.score, plies)


DRAW = Value(0)
UNPROVEN = Value(None)


def final_value(position: Position) -> Value:
    """The value of a finished position, for the side that would have moved next."""
    winner = position.winner
    return DRAW if winner is None else Value(1 if winner is position.turn else -1, 0)
