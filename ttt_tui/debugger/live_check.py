"""A check of one engine that runs in one thread, while another reads what it has found so far."""

import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ttt_tui.checker.blame import check_functions
from ttt_tui.checker.checking import check_engine, game_to_play
from ttt_tui.checker.fitting import open_engine
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.grading import notes_on_the_source
from ttt_tui.checker.marks import FunctionCheck
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.played.playing import Replay
from ttt_tui.checker.process import NotRunningError
from ttt_tui.checker.recursion.calls import CallTree
from ttt_tui.checker.runner import EngineRunner
from ttt_tui.checker.submissions import Submission
from ttt_tui.checker.tracing import call_tree
from ttt_tui.debugger.starter import EXERCISES, blanks_in
from ttt_tui.engine.faults import Answer, Fault
from ttt_tui.engine.judgement import Judgement, judge, right_moves
from ttt_tui.engine.solver import Stop, StoppedError
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Position

OPENINGS = 1 + 9 + 72
"""The positions with up to two marks. They are asked last, and a plain search is slow there."""

_SECONDS_TO_SEEM_STUCK = 1.5
_SECONDS_BETWEEN_REPORTS = 1.0
"""A slow engine says where it is more often than this, so an older report is out of date."""


class EngineMoves(NamedTuple):
    """An engine's answers so far. This is a fallible player, for `Inspection`."""

    moves: Mapping[Position, Cell]
    judgement: Judgement


class Stall(NamedTuple):
    """A call that has lasted much longer than it should."""

    file: Path
    line: int
    call: str | None
    began: float
    seen: float

    @property
    def seconds(self) -> float:
        return self.seen - self.began


class CheckProgress(NamedTuple):
    """What a check has found at one moment."""

    asked: int = 0
    player: EngineMoves | None = None
    blanks: Mapping[str, int] = {}
    """The starter's functions that are not yet written, with their lines."""
    functions: Mapping[str, FunctionCheck] = {}
    stall: Stall | None = None
    grade: Grade | None = None
    """It comes at the end, unless `minimax` is still blank."""
    is_a_game: bool = False
    notes: Sequence[str] = ()
    printed: str = ""
    """What the file printed when it was imported."""

    @property
    def is_a_starter(self) -> bool:
        """Whether `minimax` is still to be written, so that there are no moves to ask for."""
        return "minimax" in self.blanks and self.grade is None


class LiveCheck:
    """`run` and `trace` block, and are for other threads. `progress` may be called at any time."""

    def __init__(self, submission: Submission, options: CheckOptions) -> None:
        self.submission = submission
        self.is_cancelled = False
        self.position_to_trace: Position | None = None
        """A recording of any other position is given up."""
        self.trees: dict[Position, CallTree | None] = {}
        """Its search in each position that was traced, or `None` if that could not be done."""
        self._options = options
        self._answers: list[tuple[Position, Answer]] = []
        self._judged: tuple[int, EngineMoves | None] = (0, None)
        self._blanks: Mapping[str, int] = {}
        self._functions: Mapping[str, FunctionCheck] = {}
        self._stall: Stall | None = None
        self._grade: Grade | None = None
        self._has_ended = threading.Event()
        self._is_a_game = False
        self._notes: Sequence[str] = ()
        self._printed = ""

    def run(self) -> None:
        options = self._options._replace(on_slow=self._note_slowness)
        if self.submission.file and not options.adapters:
            self._blanks = blanks_in(self.submission.file)
        with suppress(NotRunningError):
            self._is_a_game = bool(game_to_play(self.submission, options).starts)
            self._notes = list(notes_on_the_source(file)) if (file := self.submission.file) else ()
        with suppress(StoppedError):
            if "minimax" not in self._blanks or not self._check_the_written_functions(options):
                self._grade = check_engine(self.submission, options, self._stop, self._note_answer)
        self._has_ended.set()

    def trace(self, position: Position) -> None:
        """Record its search in a process of its own, so that the check goes on meanwhile."""

        def stop() -> bool:
            return self.is_cancelled or position != self.position_to_trace

        if stop() or position in self.trees:
            return
        try:
            with self._recordable(stop) as engine:
                is_known = not isinstance(engine, Replay) or position in engine.turns
                self.trees[position] = call_tree(engine, position) if is_known else None
        except NotRunningError:
            self.trees[position] = None
        except StoppedError:
            return
        except Exception:
            self.trees[position] = None
            raise

    def _recordable(self, stop: Stop) -> EngineRunner | Replay:
        """A game can be recorded only once it has been played to the end."""
        while self._is_a_game and not self._has_ended.wait(0.1):
            if stop():
                raise StoppedError
        if not (played := self._grade and self._grade.played):
            return open_engine(self.submission, self._options, stop)
        game = Replay(played.start, self._options, stop)
        game.turns = played.turns
        return game

    def progress(self) -> CheckProgress:
        grade = self._grade  # It is read first, so that a grade comes with all the answers.
        player = self._player(grade)
        asked = player.judgement.asked if player else 0
        functions = grade.functions if grade else self._functions
        stall = None if grade else self._stall_to_tell(asked)
        is_a_game = bool(grade.played) if grade else self._is_a_game
        printed = grade.printed if grade and not is_a_game else self._printed
        return CheckProgress(
            asked, player, self._blanks, functions, stall, grade, is_a_game, self._notes, printed
        )

    def _check_the_written_functions(self, options: CheckOptions) -> bool:
        """Returns False if the file does not run."""
        unchecked = EXERCISES.keys() - self._blanks.keys()
        try:
            with open_engine(self.submission, options._replace(cs50=True), self._stop) as runner:
                self._printed = runner.loaded["printed"]
                checks = check_functions(runner)
                while unchecked:
                    name, check = next(checks)
                    unchecked.discard(name)
                    self._functions = {**self._functions, name: check}
                    self._stall = None
        except NotRunningError:
            return False
        return True

    def _player(self, grade: Grade | None) -> EngineMoves | None:
        """The answers are judged again only if more have come. A game's last word is its grade."""
        played = grade and grade.played
        count = -1 if played else len(self._answers)
        if grade and grade.reason:
            return None
        if count != self._judged[0]:
            turns = played and {at: turn.answer for at, turn in played.turns.items()}
            answers = turns or {at: answer for at, answer in self._answers[:count] if at.moves}
            moves = {at: cell for at, cell in answers.items() if not isinstance(cell, Fault)}
            self._judged = (
                count,
                EngineMoves(moves, played.judgement if played else judge(answers)),
            )
        return self._judged[1]

    def _stall_to_tell(self, asked: int) -> Stall | None:
        stall = self._stall
        if not stall or time.monotonic() - stall.seen > _SECONDS_BETWEEN_REPORTS:
            return None
        may_be_slow = stall.call is None and (
            self._is_a_game or asked >= len(right_moves()) - OPENINGS
        )
        return stall if stall.seconds > _SECONDS_TO_SEEM_STUCK and not may_be_slow else None

    def _stop(self) -> bool:
        return self.is_cancelled

    def _note_answer(self, position: Position, answer: Answer) -> None:
        self._answers.append((position, answer))
        self._stall = None

    def _note_slowness(self, file: Path, line: int, call: str | None) -> None:
        now = time.monotonic()
        began = self._stall.began if self._stall and self._stall.call == call else now
        self._stall = Stall(file, line, call, began, now)
