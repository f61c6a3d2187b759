"""Which puzzle comes next."""

import random
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Protocol

from ttt_tui.engine.engine import Engine
from ttt_tui.engine.solver import Stop, StoppedError, after, never
from ttt_tui.game import Position, Rules, orientations
from ttt_tui.play.match import Match
from ttt_tui.puzzles.maker import NO_MORE, Maker, NoPuzzleError
from ttt_tui.puzzles.progress import FIRST_LEVELS, Progress, Result, difficulty_at
from ttt_tui.puzzles.puzzle import Puzzle, as_a_puzzle, key_of
from ttt_tui.puzzles.themes import DEEP, THEMES, Theme

_CANDIDATES = 6
"""So many deep puzzles are kept at hand, and the one nearest to the learner's level is served."""
_REST = 3
"""A missed puzzle comes back once it is not among the last so many."""
_SECONDS_FOR_AN_OLD_POSITION = 1.0


class PuzzleStore(Protocol):
    @property
    def puzzle_progress(self) -> Progress | None:
        """It is `None` until the file has been read."""

    def save_result(self, result: Result) -> None: ...

    def latest_games(self) -> Sequence[tuple[float, Match]]:
        """Each with the time of its last move. This waits for the disk."""


class Practice:
    """Any thread may call the methods that take a stop. They wait for each other."""

    def __init__(self, start: Position, store: PuzzleStore, seed: int | None = None) -> None:
        self.start = start
        self.store = store
        self._dice = random.Random(seed)
        self._engine = Engine(10)
        self._makers = {theme: Maker(start, theme, seed) for theme in THEMES.values()}
        """A theme's maker is dropped once it finds no more."""
        self._ready: dict[Theme, list[Puzzle]] = {}
        self._served: list[str] = []
        self._in_use = threading.RLock()

    @property
    def progress(self) -> Progress:
        return self.store.puzzle_progress or Progress()

    @property
    def level(self) -> int:
        return self.progress.level(self.start.rules)

    def next_puzzle(self, theme: Theme | None = None, stop: Stop = never) -> Puzzle:
        """A missed puzzle that is due, or a new one: of a theme, or else for the learner's level.

        It stays the next one until it is served. Raises `NoPuzzleError` or `StoppedError`.
        """
        check_theme(theme, self.start.rules)
        with self._in_use:
            puzzle = self._missed(theme, self._served[-_REST:], stop) or self._new(theme, stop)
            if puzzle := puzzle or self._missed(theme, (), stop):
                return puzzle
        raise NoPuzzleError(*NO_MORE)

    def serve(self, puzzle: Puzzle) -> None:
        """Note that the learner has begun a puzzle."""
        self._served.append(puzzle.key)

    def prepare(self, theme: Theme | None, stop: Stop) -> None:
        """Make the puzzles that may be asked for next."""
        with self._in_use, suppress(StoppedError):
            levels = (self.level, self.level + 1, max(0, self.level - 1))
            for each in [theme] if theme else map(self._theme_at, levels):
                self._fill(each, _CANDIDATES * 2 if each is DEEP and not theme else 1, stop)

    def next_mistake(self, stop: Stop = never) -> Puzzle:
        """A position in which the person let the score slip, and has not solved since."""
        games = self.store.latest_games()
        with self._in_use:
            found = self._mistakes(games, stop)
            first = next(found, None)
            if first is None:
                raise NoPuzzleError("your finished games have no mistake that is left to solve")
            recent = self._served[-_REST:]
            rested = (each for each in chain([first], found) if each.key not in recent)
            return next(rested, first)

    def _mistakes(self, games: Sequence[tuple[float, Match]], stop: Stop) -> Iterator[Puzzle]:
        for played, match in games:
            # If one position takes too long, the earlier ones of its game would take longer still.
            with suppress(StoppedError):
                for position, cell in (
                    reversed(match.game.choices) if match.position.finished else ()
                ):
                    is_solved_since = self.progress.solved.get(key_of(position), -1) >= played
                    if position.turn is match.seats.lone_human and not is_solved_since:
                        limit = after(_SECONDS_FOR_AN_OLD_POSITION, stop)
                        puzzle = as_a_puzzle(position, None, self._engine, limit)
                        if puzzle and cell not in puzzle.answers:
                            yield puzzle
            if stop():
                raise StoppedError

    def _missed(self, theme: Theme | None, resting: Sequence[str], stop: Stop) -> Puzzle | None:
        rules = self.start.rules
        for key, result in self.progress.missed.items():
            is_due = theme in (None, result.theme) and key not in resting
            if is_due and result.theme and result.position and result.position.rules == rules:
                position = self._dice.choice(orientations(result.position))
                if puzzle := as_a_puzzle(position, None, self._engine, stop):
                    return puzzle._replace(theme=result.theme)
        return None

    def _new(self, theme: Theme | None, stop: Stop) -> Puzzle | None:
        wanted = theme or self._theme_at(self.level)
        ready = self._fill(wanted, _CANDIDATES if wanted is DEEP and not theme else 1, stop)
        ready = ready or self._fill(theme or DEEP, 1, stop)
        # The nearest to the level goes first, and the worst fits make room.
        ready.sort(key=lambda puzzle: abs(puzzle.difficulty - difficulty_at(self.level)))
        del ready[_CANDIDATES + 1 :]
        return next(iter(ready), None)

    def _theme_at(self, level: int) -> Theme:
        is_early = level < len(FIRST_LEVELS) and not self.start.rules.misere
        return FIRST_LEVELS[level] if is_early else DEEP

    def _fill(self, theme: Theme, count: int, stop: Stop) -> list[Puzzle]:
        used = {*self._served, *self.progress.solved, *self.progress.missed}
        ready = [puzzle for puzzle in self._ready.get(theme, []) if puzzle.key not in used]
        self._ready[theme] = ready
        while len(ready) < count and theme in self._makers:
            try:
                ready.append(self._makers[theme].make(stop, used))
            except NoPuzzleError:
                del self._makers[theme]
        return ready


def check_theme(theme: Theme | None, rules: Rules) -> None:
    """Raises `NoPuzzleError` for a theme that these rules do not have."""
    if rules.misere and theme and not theme.in_misere:
        raise NoPuzzleError(f'misère play has no puzzles of the theme "{theme.title}"')
