"""Which puzzle comes next, and how far the learner has come."""

import random
import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ttt_tui.engine.engine import Engine
from ttt_tui.engine.solver import Stop, StoppedError, after, never
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC, Rules
from ttt_tui.game.symmetry import orientations
from ttt_tui.play.match import Match
from ttt_tui.puzzles.maker import Maker, NoPuzzleError
from ttt_tui.puzzles.puzzle import MISERE_THEMES, Puzzle, Theme, as_a_puzzle, key_of

_LEVELS = (Theme.WIN, Theme.WIN, Theme.BLOCK, Theme.BLOCK, Theme.FORK)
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
    """The learner's level after it, if it was chosen by that level."""


class Practice:
    """Any thread may call the methods that take a stop. They wait for each other."""

    def __init__(
        self, start: Position, results: Mapping[str, Result], seed: int | None = None
    ) -> None:
        """`results` are by key, from the oldest to the latest."""
        self.start, self.results, self._seed = start, results, seed
        self._dice, self._engine = random.Random(seed), Engine(10)
        self._makers: dict[Theme, Maker] = {}
        self._ready: dict[Theme, list[Puzzle]] = {theme: [] for theme in Theme}
        self._exhausted: set[Theme] = set()
        self._recent: deque[str] = deque(maxlen=_REST)
        self._in_use = threading.RLock()

    @property
    def level(self) -> int:
        """Someone who has solved a few puzzles without a level starts after the first levels."""
        levels = [r.level for r in self._results_here if r.level is not None]
        solved = sum(result.solved for result in self.results.values())
        skips = solved >= len(_LEVELS) or self.start.rules.misere
        return levels[-1] if levels else len(_LEVELS) if skips else 0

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
        level = self._level_after(puzzle, solved) if by_level else None
        result = Result(puzzle.position, solved, theme, level)
        others = {key: each for key, each in self.results.items() if key != puzzle.key}
        self.results = {**others, puzzle.key: result}
        return result

    def _level_after(self, puzzle: Puzzle, solved: bool) -> int:
        """A puzzle far below the level does not raise it, so it can't outrun a board's puzzles."""
        if not solved:
            return max(len(_LEVELS) if self.start.rules.misere else 0, self.level - 1)
        is_easy = self.level >= len(_LEVELS) and puzzle.difficulty < self._difficulty - 1
        return self.level if is_easy else self.level + 1

    @property
    def _difficulty(self) -> int:
        """The difficulty of a deep puzzle that suits the level."""
        return self.level - len(_LEVELS) + 3

    def next_puzzle(self, theme: Theme | None = None, stop: Stop = never) -> Puzzle:
        """A missed puzzle that is due, or a new one: of a theme, or else for the learner's level.

        Raises `NoPuzzleError` or `StoppedError`.
        """
        check_theme(theme, self.start.rules)
        with self._in_use:
            puzzle = self._missed(theme, self._recent, stop) or self._new(theme, stop)
            puzzle = puzzle or self._missed(theme, (), stop)
            if puzzle is None:
                raise NoPuzzleError.on_this_board()
            self._recent.append(puzzle.key)
            return puzzle

    def prepare(self, theme: Theme | None, stop: Stop) -> None:
        """Make the puzzles that may be asked for next."""
        with self._in_use, suppress(StoppedError):
            levels = (self.level, self.level + 1, max(0, self.level - 1))
            for each in [theme] if theme else map(self._theme_at, levels):
                self._fill(each, _CANDIDATES * 2 if each is Theme.DEEP and not theme else 1, stop)

    def next_mistake(self, matches: Sequence[Match], stop: Stop = never) -> Puzzle:
        """A position in which the person let the score slip, and has not solved since."""
        with self._in_use:
            found = self._mistakes(matches, stop)
            first = next(found, None)
            if first is None:
                raise NoPuzzleError("your finished games have no mistake that is left to solve")
            others = (puzzle for puzzle in found if puzzle.key not in self._recent)
            puzzle = next(others, first) if first.key in self._recent else first
            self._recent.append(puzzle.key)
            return puzzle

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
        ready = self._fill(wanted, _CANDIDATES if wanted is Theme.DEEP and not theme else 1, stop)
        if not ready and not theme and wanted is not Theme.DEEP:
            ready = self._fill(Theme.DEEP, 1, stop)
        if not ready:
            return None
        difficulty = self._difficulty
        puzzle = ready[0] if theme else min(ready, key=lambda p: abs(p.difficulty - difficulty))
        ready.remove(puzzle)
        if len(ready) >= _CANDIDATES and not theme:  # Make room for others that may fit better.
            ready.sort(key=lambda p: abs(p.difficulty - difficulty))
            del ready[_CANDIDATES:]
        return puzzle

    def _theme_at(self, level: int) -> Theme:
        return (
            _LEVELS[level] if level < len(_LEVELS) and not self.start.rules.misere else Theme.DEEP
        )

    def _fill(self, theme: Theme, count: int, stop: Stop) -> list[Puzzle]:
        if theme not in self._makers:
            self._makers[theme] = Maker(self.start, theme, self._dice.getrandbits(32))
        ready = self._ready[theme] = [p for p in self._ready[theme] if p.key not in self.results]
        while len(ready) < count and theme not in self._exhausted:
            try:
                ready.append(self._makers[theme].make(stop, self.results))
            except NoPuzzleError:
                self._exhausted.add(theme)
        return ready


def check_theme(theme: Theme | None, rules: Rules) -> None:
    """Raises `NoPuzzleError` for a theme that these rules do not have."""
    if rules.misere and theme and theme not in MISERE_THEMES:
        raise NoPuzzleError("misère play has two themes: deep wins, and the only draw")


def latest_rules(results: Mapping[str, Result]) -> Rules:
    """The board of the latest puzzle that was chosen by the learner's level."""
    boards = [result.position.rules for result in results.values() if result.level is not None]
    return boards[-1] if boards else CLASSIC
