"""A game: where it started, and the moves since."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ttt_tui.game.cells import Cell
from ttt_tui.game.errors import ImpossibleError, InputError
from ttt_tui.game.notation import WrittenMove, parse_cell
from ttt_tui.game.position import Position


class Game(NamedTuple):
    """An immutable game: `play` returns a new one."""

    start: Position = Position()
    moves: tuple[Cell, ...] = ()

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

    def play(self, cell: Cell) -> "Game":
        """The game after one more move. Raises `ImpossibleError` for an illegal one."""
        self.position.play(cell)
        return Game(self.start, (*self.moves, cell))

    def until(self, plies: int) -> "Game":
        """The game as it stood after so many moves."""
        return Game(self.start, self.moves[:plies])


def replay(start: Position, moves: list[WrittenMove], zero_based: bool = False) -> Game:
    """The game for a list of moves as written. An error names the ply and the cause."""
    game = Game(start)
    for ply, move in enumerate(moves, start=1):
        try:
            if move.player not in (None, game.position.turn):
                raise ImpossibleError(f"it is {game.position.turn}'s turn, not {move.player}'s")
            game = game.play(parse_cell(move.text, start.rules, zero_based))
        except InputError as error:
            raise type(error)(f"ply {ply}: {error}") from None
    return game


@lru_cache(maxsize=64)
def _replay(game: Game) -> tuple[Position, ...]:
    return tuple(accumulate(game.moves, Position.play, initial=game.start))
