"""Solving one puzzle after another: hints, help, and which try counts.

The full screen and the line-by-line front end both work through this one model.
"""

import time
from typing import NamedTuple

from ttt_tui.engine.solver import Solver, Stop
from ttt_tui.game import Cell, Game, Position, RefusedError
from ttt_tui.play.confirmation import Confirmation
from ttt_tui.play.findings import Findings
from ttt_tui.play.hints import Hint, hint_for
from ttt_tui.puzzles.attempt import Attempt
from ttt_tui.puzzles.daily import DAILY_START, Outcome, today
from ttt_tui.puzzles.maker import Maker
from ttt_tui.puzzles.practice import Practice
from ttt_tui.puzzles.progress import Result
from ttt_tui.puzzles.puzzle import Puzzle
from ttt_tui.puzzles.themes import DEEP, Theme

_ANSWER_WARNING = "That shows the answer, and the puzzle will not count. Ask again to go on."


class Source(NamedTuple):
    """Where a run of puzzles comes from."""

    title: str
    idea: str
    theme: Theme | None = None

    @classmethod
    def of(cls, theme: Theme) -> "Source":
        return cls(theme.title, theme.idea, theme)


BY_LEVEL = Source(
    "Next puzzle",
    "They grow harder as you solve them, and easier after a miss. A missed one comes back. "
    "3×3 has only a few deep puzzles, and larger boards have no end of them.",
)
DAILY = Source(
    "Today's puzzle",
    "A forced win that is the same for everyone today. Your first try counts, and each day that "
    "you solve without help adds to your streak.",
)
OWN_MISTAKES = Source("Your own mistakes", "The positions in which your finished games went wrong.")


class Solving:
    """A request that is not possible raises an `InputError` that says why, and changes nothing.

    The methods that take a stop search, and change nothing here, so any thread may call them.
    """

    def __init__(
        self,
        practice: Practice,
        source: Source,
        confirmation: Confirmation,
        daily_start: Position = DAILY_START,
    ) -> None:
        self.practice = practice
        self.source = source
        self.day = today()
        self.attempt: Attempt | None = None
        self.outcome: Outcome | None = None
        """How the first try at this puzzle went, once it can no longer count as solved."""
        self._daily_start = daily_start
        self._unjudged: Cell | None = None
        self._hints = 0
        self._confirmation = confirmation

    def find(self, stop: Stop) -> Puzzle:
        """The puzzle to begin next. Raises `NoPuzzleError` or `StoppedError`."""
        if self.source is DAILY:
            return Maker.daily(self._daily_start, self.day).make(stop)
        if self.source is OWN_MISTAKES:
            return self.practice.next_mistake(stop)
        return self.practice.next_puzzle(self.source.theme, stop)

    def prepare(self, stop: Stop) -> None:
        """Make the puzzles that may come next, so that nobody waits for them."""
        if self.source not in (DAILY, OWN_MISTAKES):
            self.practice.prepare(self.source.theme, stop)

    def begin(self, puzzle: Puzzle) -> None:
        self.practice.serve(puzzle)
        self.outcome = self.practice.progress.days.get(self.day) if self.is_todays_puzzle else None
        self.advance(Attempt(puzzle, Game(puzzle.position)))

    def put_away(self) -> None:
        self.attempt = None

    @property
    def counts(self) -> bool:
        """Whether this try can still count as solved."""
        return self.outcome is None

    @property
    def game(self) -> Game:
        """The moves on the board, with one that is yet to be judged."""
        if self.attempt is None:
            return Game(self._daily_start if self.source is DAILY else self.practice.start)
        game = self.attempt.game
        return game if self._unjudged is None else game.play(self._unjudged)

    @property
    def is_being_judged(self) -> bool:
        return self._unjudged is not None

    def hint(self, findings: Findings) -> Hint | None:
        """The hint that has been asked for in this position, if any."""
        return hint_for(findings, self.game.position, self._hints) if self._hints else None

    def explained_move(self, findings: Findings) -> Game | None:
        """The game up to the move that was told, or that settled the attempt, if there is one."""
        hint = self.hint(findings)
        if hint and hint.cell is not None:
            return self.game.play(hint.cell)
        if self.attempt and self.attempt.over:
            return self.game.until(self.attempt.wrong_ply or 1)
        return None

    def refusal(self, request: str) -> str | None:
        """Why the method of that name can't be called just now, or `None` if it can."""
        if self.attempt is None:
            return "There is no puzzle yet."
        if request == "undo" and not self.game.moves:
            return "There is nothing to undo."
        if request == "undo" and self.is_being_judged:
            return "Your move is being judged."
        if request in ("play", "ask_for_a_hint"):
            if self.attempt.over:
                return "This puzzle is over."
            if self.game.position.turn is not self.game.start.turn:
                return "It is not your move."
        return None

    def play(self, cell: Cell) -> None:
        """Put a move on the board. `next_step` judges it."""
        self._attempt_for("play").game.play(cell)
        self._unjudged = cell
        self._hints = 0

    def next_step(self, solver: Solver, stop: Stop) -> Attempt | None:
        """The attempt with the last move judged, or with a reply. `None` if nothing is to do."""
        attempt = self.attempt
        cell = self._unjudged
        if attempt is None:
            return None
        return attempt.reply(solver, stop) if cell is None else attempt.play(cell, solver, stop)

    def advance(self, attempt: Attempt) -> None:
        """Go on to what `next_step` gave. Only the end of the first try is recorded."""
        self.attempt = attempt
        self._unjudged = None
        self._hints = 0
        # Today's puzzle can still be solved with help once its answer has been seen.
        is_helped = self.is_todays_puzzle and self.outcome is Outcome.TOLD
        if attempt.over and (self.counts or is_helped):
            self._record(attempt.puzzle, Outcome.SOLVED if attempt.solved else Outcome.MISSED)

    def undo(self) -> None:
        self.advance(self._attempt_for("undo").undo())

    def ask_for_a_hint(self) -> None:
        """The first hint in a position gives the idea and is free. The second tells the move."""
        attempt = self._attempt_for("ask_for_a_hint")
        self._hints += 1
        if self._hints > 1 and self.counts:
            self._record(attempt.puzzle, Outcome.TOLD)

    def ask_to_see_scores(self) -> None:
        """While the try counts, the first request only gets a warning."""
        if self.attempt and self.counts:
            self._confirmation.confirm_by_repeating(_ANSWER_WARNING, self.game)
            self._record(self.attempt.puzzle, Outcome.TOLD)

    @property
    def is_todays_puzzle(self) -> bool:
        """A daily puzzle under other rules has no part in the streak."""
        return self.source is DAILY and self._daily_start == DAILY_START

    def _attempt_for(self, request: str) -> Attempt:
        if (reason := self.refusal(request)) or self.attempt is None:
            raise RefusedError(reason or "")
        return self.attempt

    def _record(self, puzzle: Puzzle, outcome: Outcome) -> None:
        """A seen answer is recorded at once, so that leaving the puzzle does not avoid it."""
        self.outcome = outcome
        difficulty = puzzle.difficulty if puzzle.theme is DEEP else 0
        result = Result(
            puzzle.position,
            outcome,
            None if self.source is OWN_MISTAKES else puzzle.theme,
            time.time(),
            difficulty if self.source is BY_LEVEL else None,
            self.day if self.is_todays_puzzle else None,
        )
        self.practice.store.save_result(result)
