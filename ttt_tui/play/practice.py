"""Which puzzle comes next, and how far the learner has come."""

import random
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from ttt_tui.game.cells import Cell
from ttt_tui.game.symmetry import orientations
from ttt_tui.play.puzzles import Puzzle, Theme, all_puzzles

ROUND = 5
"""So many right answers lead on to the next theme."""

_REST = 3
"""A missed puzzle comes back once it is not among the last so many."""


class Progress(NamedTuple):
    solved: int
    missed: int
    total: int


class Practice:
    def __init__(self, results: Mapping[str, bool], seed: int | None = None) -> None:
        """`results` tells, by key, whether each puzzle was solved when it was last tried."""
        self._results = dict(results)
        self._dice = random.Random(seed)
        self._puzzles = {puzzle.key: puzzle for puzzle in all_puzzles()}
        self._recent: deque[str] = deque(maxlen=_REST)
        self.begin(self.easiest_open_theme)

    def recall(self, results: Mapping[str, bool]) -> None:
        """Add results from earlier runs."""
        self._results = {**results, **self._results}

    @property
    def easiest_open_theme(self) -> Theme:
        """The first theme without a round's worth of solved puzzles."""
        return next((theme for theme in Theme if self.progress(theme).solved < ROUND), Theme.WIN)

    def progress(self, theme: Theme) -> Progress:
        results = [self._results.get(key) for key in self._keys(theme)]
        return Progress(results.count(True), results.count(False), len(results))

    def begin(self, theme: Theme) -> None:
        self.theme, self.solved_in_round = theme, 0

    def next_puzzle(self) -> Puzzle:
        """A missed puzzle, or else a new one, or else any: turned or mirrored at random."""
        themes = list(Theme)
        if self.solved_in_round >= ROUND:
            self.begin(themes[(themes.index(self.theme) + 1) % len(themes)])
        missed = [key for key in self._puzzles if self._results.get(key) is False]
        in_theme = self._keys(self.theme)
        new = [key for key in in_theme if key not in self._results]
        rested = (
            [key for key in keys if key not in self._recent] for keys in (missed, new, in_theme)
        )
        key = self._dice.choice(next(filter(None, rested), in_theme))
        self._recent.append(key)
        puzzle = self._puzzles[key]
        return puzzle._replace(position=self._dice.choice(orientations(puzzle.position)))

    def was_missed(self, puzzle: Puzzle) -> bool:
        return self._results.get(puzzle.key) is False

    def answer(self, puzzle: Puzzle, cell: Cell) -> bool:
        solved = self._results[puzzle.key] = cell in puzzle.solutions
        self.solved_in_round += solved and puzzle.theme is self.theme
        return solved

    def _keys(self, theme: Theme) -> list[str]:
        return [key for key, puzzle in self._puzzles.items() if puzzle.theme is theme]
