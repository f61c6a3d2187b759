"""A game: where it started, and the moves since."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Position

Moves = tuple[Cell, ...]


class Game(NamedTuple):
    """An immutable game: `play` returns a new one."""

    start: Position = Position()
    moves: Moves = ()

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each move."""
        return _replay(self)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def last_move(self) -> Cell | None:
        return self.moves[-1] if self.moves else None

    @property
    def choices(self) -> list[tuple[Position, Cell]]:
        """Each move, with the position in which it was chosen."""
        return list(zip(self.positions, self.moves, strict=False))

    def play(self, cell: Cell) -> "Game":
        """The game after one more move. Raises `ImpossibleError` for an illegal one."""
        self.position.play(cell)
        return Game(self.start, (*self.moves, cell))

    def filled(self) -> "Game":
        """The game with every empty cell played, in reading order. This is for a dead position."""
        return Game(self.start, self.moves + self.position.moves)

    def until(self, plies: int) -> "Game":
        """The game as it stood after so many moves."""
        return Game(self.start, self.moves[:plies])


@lru_cache(maxsize=64)
def _replay(game: Game) -> tuple[Position, ...]:
    return tuple(accumulate(game.moves, Position.play, initial=game.start))
