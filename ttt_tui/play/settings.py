"""The choices that last from one run to the next, and the boards that have names."""

from typing import NamedTuple

from ttt_tui.game import Position, Rules
from ttt_tui.play.match import Seats


class Setup(NamedTuple):
    """How a new game begins: an empty board with its rules and first player, and the seats."""

    start: Position = Position()
    seats: Seats = Seats()


class Settings(NamedTuple):
    setup: Setup = Setup()
    scores: bool = True
    light: bool = False
    coach: bool = False
    welcomed: bool = False
    """Whether the words for a first run have been seen."""
    puzzle_board: Position | None = None
    """The empty board that was chosen for puzzles, if one was."""


class NamedBoard(NamedTuple):
    name: str
    score: int
    """The published result, for the player who begins. No search reads it."""


NAMED_BOARDS = {
    Rules(3, 3, 3): NamedBoard("Classic", 0),
    Rules(3, 3, 3, misere=True): NamedBoard("Misère", 0),
    Rules(4, 3, 3): NamedBoard("Wide", 1),
    Rules(4, 4, 4): NamedBoard("Four square", 0),
    Rules(5, 5, 4): NamedBoard("Roomy", 0),
    Rules(6, 5, 4): NamedBoard("Grand", 1),
}
