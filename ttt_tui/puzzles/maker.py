"""Finds puzzles in games between the beatable levels. The same seed always finds the same ones."""

import random
from collections.abc import Container, Iterator
from datetime import date
from itertools import count

from ttt_tui.engine.engine import Engine
from ttt_tui.engine.opponents import Level, opponent_move
from ttt_tui.engine.solver import Stop, StoppedError, never
from ttt_tui.game import InputError, Player, Position
from ttt_tui.game.threats import safe_cells, threats
from ttt_tui.puzzles.puzzle import Puzzle, as_a_puzzle, key_of
from ttt_tui.puzzles.themes import DEEP, Theme

_MEGABYTES = 20
_EFFORT = 3000
"""The positions that may be searched for one puzzle. Unlike a time, it is the same everywhere."""
_MOST_SAFE_CELLS = 8

# Once any of these has passed without a new puzzle, the board is taken to have no more.
_FRUITLESS_POSITIONS = 20_000
_FRUITLESS_REPEATS = 4000
_FRUITLESS_EFFORT = 100 * _EFFORT


class NoPuzzleError(InputError):
    """A board has no more puzzles of the kind that was asked for."""


NO_MORE = "no more such puzzles were found on this board", "try another, such as --size 5x5"


class Maker:
    def __init__(self, start: Position, theme: Theme, seed: object = None) -> None:
        """The games begin at `start`."""
        self._start = start
        self._theme = theme
        self._engine = Engine(_MEGABYTES)
        self._dice = random.Random(None if seed is None else str(seed))
        self._waiting: list[Position] = []
        self._seen: set[str] = set()

    @classmethod
    def daily(cls, start: Position, day: date) -> "Maker":
        """Its first puzzle is the same for everyone who has the same release, rules and date."""
        return cls(start, DEEP, day.isoformat())

    def make(self, stop: Stop = never, skip: Container[str] = ()) -> Puzzle:
        """A puzzle that is new in every orientation. Raises `NoPuzzleError` or `StoppedError`."""
        effort = count()
        repeats = 0
        for _ in range(_FRUITLESS_POSITIONS):
            if stop():
                raise StoppedError
            self._waiting = self._waiting or self._positions_of_a_game()
            position = self._waiting.pop()
            if (key := key_of(position)) in self._seen or key in skip:
                repeats += 1
            elif puzzle := self._examine(position, key, effort, stop):
                return puzzle
            if repeats > _FRUITLESS_REPEATS or next(effort) > _FRUITLESS_EFFORT:
                break
        raise NoPuzzleError(*NO_MORE)

    def _examine(
        self, position: Position, key: str, effort: Iterator[int], stop: Stop
    ) -> Puzzle | None:
        self._seen.add(key)
        limit = next(effort) + _EFFORT
        try:
            return as_a_puzzle(
                position, self._theme, self._engine, lambda: next(effort) > limit or stop()
            )
        except StoppedError:
            self._waiting.clear()  # The earlier positions of this game would be harder still.
            return None

    def _positions_of_a_game(self) -> list[Position]:
        """Half of the late positions of a new game, and at least one."""
        levels = {p: self._dice.choice([Level.EASY, Level.MEDIUM, Level.MEDIUM]) for p in Player}
        seed = self._dice.getrandbits(32)
        position = self._start
        positions = []
        while not position.finished and not position.dead:
            positions.append(position)
            if any(threats(position, player) for player in Player):
                cell, _ = opponent_move(levels[position.turn], position, self._engine, seed)
            else:  # All cells look alike to these levels, and asking them takes far longer.
                cell = self._dice.choice(position.moves)
            position = position.play(cell)
        chosen = [each for each in positions if _is_late(each) and self._dice.random() < 0.5]
        return chosen or positions[-1:]


def _is_late(position: Position) -> bool:
    """Whether a position is far enough into its game to be quick to prove."""
    rules = position.rules
    if rules.misere:
        return safe_cells(position, position.turn) <= _MOST_SAFE_CELLS
    return rules.k == 3 or (position.x | position.o).bit_count() >= rules.size // 6
