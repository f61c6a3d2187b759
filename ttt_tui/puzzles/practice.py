"""Which puzzle comes next, and how far the learner has come."""

import random
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from ttt_tui.engine.engine import Engine
from ttt_tui.engine.solver import Stop, StoppedError, after, never
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC, Rules
from ttt_tui.game.symmetry import orientations
from ttt_tui.play.match import Match
from ttt_tui.puzzles.daily import Outcome
from ttt_tui.puzzles.maker import Maker, NoPuzzleError
from ttt_tui.puzzles.puzzle import Puzzle, as_a_puzzle, key_of
from ttt_tui.puzzles.themes import BLOCK, DEEP, FORK, THEMES, WIN, Theme

_LEVELS = (WIN, WIN, BLOCK, BLOCK, FORK)
"""The first levels. Each one after them is a step in the difficulty of a deep puzzle."""
_CANDIDATES = 6
"""So many deep puzzles are kept at hand, and the one nearest to the learner's level is served."""
_REST = 3
"""A missed puzzle comes back once it is not among the last so many."""
_SECONDS_FOR_AN_OLD_POSITION = 1.0


class Result(NamedTuple):
    """How the last try at a puzzle went."""

    position: Position
    solved: bool
    theme: Theme | None
    """It is `None` for a mistake from one's own game."""
    level: int | None = None
    """The learner's level on that board afterwards, once there is one."""


class Progress(NamedTuple):
    """All that is kept of a learner's puzzles."""

    results: Mapping[str, Result] = {}
    """By each puzzle's key, from the oldest try to the latest."""
    days: Mapping[date, Outcome] = {}


class Practice:
    """Any thread may call the methods that take a stop. They wait for each other."""

    def __init__(self, start: Position, progress: Progress, seed: int | None = None) -> None:
        self.start = start
        self.results = progress.results
        self.days = progress.days
        self._dice = random.Random(seed)
        self._engine = Engine(10)
        self._makers: dict[Theme, Maker] = {}
        self._ready: dict[Theme, list[Puzzle]] = {}
        self._exhausted: set[Theme] = set()
        self._served: set[str] = set()
        self._recent: tuple[str, ...] = ()
        self._in_use = threading.RLock()

    @property
    def progress(self) -> Progress:
        return Progress(self.results, self.days)

    @property
    def level(self) -> int:
        """Someone who has solved a few puzzles without a level starts after the first levels."""
        if (level := self._recorded_level(self.start.rules)) is not None:
            return level
        solved = sum(result.solved for result in self.results.values())
        return len(_LEVELS) if solved >= len(_LEVELS) or self.start.rules.misere else 0

    def _recorded_level(self, rules: Rules) -> int | None:
        levels = (r.level for r in reversed([*self.results.values()]) if r.position.rules == rules)
        return next((level for level in levels if level is not None), None)

    @property
    def _results_here(self) -> list[Result]:
        return [r for r in self.results.values() if r.position.rules == self.start.rules]

    def counts(self, theme: Theme | None) -> tuple[int, int]:
        """How many of a theme's puzzles on this board are solved, and how many are missed."""
        tries = self._results_here if theme else self.results.values()
        solved = [result.solved for result in tries if result.theme is theme]
        return solved.count(True), solved.count(False)

    def was_missed(self, puzzle: Puzzle) -> bool:
        return puzzle.key in self.results and not self.results[puzzle.key].solved

    def record(self, puzzle: Puzzle, solved: bool, theme: Theme | None, by_level: bool) -> Result:
        """Only a puzzle that was chosen `by_level` changes the level. A solved one stays solved."""
        if by_level:
            level: int | None = self._level_after(puzzle, solved)
        else:  # This result replaces an earlier one, which may be the one that holds the level.
            level = self._recorded_level(puzzle.position.rules)
        was_solved = puzzle.key in self.results and self.results[puzzle.key].solved
        result = Result(puzzle.position, solved or was_solved, theme, level)
        others = {key: each for key, each in self.results.items() if key != puzzle.key}
        self.results = {**others, puzzle.key: result}
        return result

    def _level_after(self, puzzle: Puzzle, solved: bool) -> int:
        """A puzzle far below the level does not raise it, so it can't outrun a board's puzzles."""
        if not solved:
            return max(len(_LEVELS) if self.start.rules.misere else 0, self.level - 1)
        is_shallow = puzzle.theme is not DEEP or puzzle.difficulty < self._difficulty - 1
        is_easy = self.level >= len(_LEVELS) and is_shallow
        return self.level if is_easy else self.level + 1

    @property
    def _difficulty(self) -> int:
        """The difficulty of a deep puzzle that suits the level."""
        return self.level - len(_LEVELS) + 3

    def next_puzzle(self, theme: Theme | None = None, stop: Stop = never) -> Puzzle:
        """A missed puzzle that is due, or a new one: of a theme, or else for the learner's level.

        It stays the next one until it is served. Raises `NoPuzzleError` or `StoppedError`.
        """
        check_theme(theme, self.start.rules)
        with self._in_use:
            puzzle = self._missed(theme, self._recent, stop) or self._new(theme, stop)
            puzzle = puzzle or self._missed(theme, (), stop)
            if puzzle is None:
                raise NoPuzzleError.on_this_board()
            return puzzle

    def serve(self, puzzle: Puzzle) -> None:
        """Note that the learner has begun a puzzle."""
        self._served.add(puzzle.key)
        self._recent = (*self._recent, puzzle.key)[-_REST:]

    def prepare(self, theme: Theme | None, stop: Stop) -> None:
        """Make the puzzles that may be asked for next."""
        with self._in_use, suppress(StoppedError):
            levels = (self.level, self.level + 1, max(0, self.level - 1))
            for each in [theme] if theme else map(self._theme_at, levels):
                self._fill(each, _CANDIDATES * 2 if each is DEEP and not theme else 1, stop)

    def next_mistake(self, matches: Sequence[Match], stop: Stop = never) -> Puzzle:
        """A position in which the person let the score slip, and has not solved since."""
        with self._in_use:
            found = self._mistakes(matches, stop)
            first = next(found, None)
            if first is None:
                raise NoPuzzleError("your finished games have no mistake that is left to solve")
            others = (puzzle for puzzle in found if puzzle.key not in self._recent)
            return next(others, first) if first.key in self._recent else first

    def _mistakes(self, matches: Sequence[Match], stop: Stop) -> Iterator[Puzzle]:
        for match in matches:
            moves = zip(match.game.positions, match.game.moves, strict=False)
            for position, cell in reversed(list(moves)) if match.position.finished else ():
                result = self.results.get(key_of(position))
                if position.turn is not match.seats.lone_human or (result and result.solved):
                    continue
                try:
                    limit = after(_SECONDS_FOR_AN_OLD_POSITION, stop)
                    puzzle = as_a_puzzle(position, None, self._engine, limit)
                except StoppedError:
                    if stop():
                        raise
                    break  # The earlier positions of this game would take longer still.
                if puzzle and cell not in puzzle.answers:
                    yield puzzle

    def _missed(self, theme: Theme | None, resting: Sequence[str], stop: Stop) -> Puzzle | None:
        for result in self._results_here:
            is_due = not result.solved and key_of(result.position) not in resting
            if is_due and result.theme and theme in (None, result.theme):
                position = self._dice.choice(orientations(result.position))
                if puzzle := as_a_puzzle(position, None, self._engine, stop):
                    return puzzle._replace(theme=result.theme)
        return None

    def _new(self, theme: Theme | None, stop: Stop) -> Puzzle | None:
        wanted = theme or self._theme_at(self.level)
        ready = self._fill(wanted, _CANDIDATES if wanted is DEEP and not theme else 1, stop)
        if not ready and not theme and wanted is not DEEP:
            ready = self._fill(DEEP, 1, stop)
        if not ready:
            return None
        if not theme:  # The nearest to the level goes first, and the worst fits make room.
            difficulty = self._difficulty
            ready.sort(key=lambda puzzle: abs(puzzle.difficulty - difficulty))
            del ready[_CANDIDATES + 1 :]
        return ready[0]

    def _theme_at(self, level: int) -> Theme:
        return _LEVELS[level] if level < len(_LEVELS) and not self.start.rules.misere else DEEP

    def _fill(self, theme: Theme, count: int, stop: Stop) -> list[Puzzle]:
        if theme not in self._makers:
            self._makers[theme] = Maker(self.start, theme, self._dice.getrandbits(32))
        used = self._served.union(self.results)
        ready = [puzzle for puzzle in self._ready.get(theme, []) if puzzle.key not in used]
        self._ready[theme] = ready
        while len(ready) < count and theme not in self._exhausted:
            try:
                ready.append(self._makers[theme].make(stop, used))
            except NoPuzzleError:
                self._exhausted.add(theme)
        return ready


def check_theme(theme: Theme | None, rules: Rules) -> None:
    """Raises `NoPuzzleError` for a theme that these rules do not have."""
    if rules.misere and theme and not theme.in_misere:
        titles = " and ".join(f'"{each.title}"' for each in THEMES.values() if each.in_misere)
        raise NoPuzzleError(f"misère play has only the themes {titles}")


def usual_board(chosen: Position | None, progress: Progress) -> Position:
    """The board that was chosen for puzzles, or else the latest on which there is a level."""
    boards = [r.position.rules for r in progress.results.values() if r.level is not None]
    return chosen or Position(boards[-1] if boards else CLASSIC)
