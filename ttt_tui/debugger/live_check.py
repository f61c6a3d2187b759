"""A check of one engine that runs in one thread, while another reads what it has found so far."""

import ast
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ttt_tui.checker.blame import check_function
from ttt_tui.checker.checking import check_engine, game_to_play
from ttt_tui.checker.findings import Finding
from ttt_tui.checker.fitting import open_engine
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.grading import notes_on_the_source
from ttt_tui.checker.marks import FunctionCheck
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.played.playing import Replay
from ttt_tui.checker.process import NotRunningError
from ttt_tui.checker.runner import EngineRunner
from ttt_tui.checker.submissions import Submission
from ttt_tui.checker.tracing import call_tree
from ttt_tui.debugger.call_outline import CallOutline
from ttt_tui.debugger.starter import EXERCISES, blanks_in
from ttt_tui.engine.faults import Answer, Fault
from ttt_tui.engine.judgement import Judgement, judge, right_moves
from ttt_tui.engine.solver import Stop, StoppedError
from ttt_tui.game import Cell, Position

_OPENINGS = 1 + 9 + 72
"""The positions with up to two marks. They are asked last, and a plain search is slow there."""
_SECONDS_TO_SEEM_STUCK = 1.5


class EngineMoves(NamedTuple):
    """An engine's answers so far. This is a fallible player, for `Inspection`."""

    moves: Mapping[Position, Cell]
    judgement: Judgement


class CheckProgress(NamedTuple):
    """What a check has found at one moment."""

    player: EngineMoves | None = None
    blanks: Mapping[str, ast.FunctionDef] = {}
    """The starter's functions that are not yet written."""
    functions: Mapping[str, FunctionCheck] = {}
    stall: Finding | None = None
    """A call that has lasted much longer than it should."""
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
        self.cancelled = threading.Event()
        self.position_to_trace: Position | None = None
        """A recording of any other position is given up."""
        self.outlines: dict[Position | None, CallOutline] = {}
        """Its search in each position where that has been recorded."""
        self._submission = submission
        self._options = options
        self._found = CheckProgress()
        self._answers: list[tuple[Position, Answer]] = []

    def progress(self) -> CheckProgress:
        found = self._found
        if found.grade or not self._answers:
            return found
        return found._replace(player=_judged(tuple(self._answers)))

    def run(self) -> None:
        """Why a file does not run is left for `check_engine` to tell."""
        options = self._options._replace(on_slow=self._note_slowness)
        with suppress(StoppedError):
            with suppress(NotRunningError):
                if file := self._submission.file:
                    self._note(
                        blanks={} if options.adapters else blanks_in(file),
                        notes=list(notes_on_the_source(file)),
                        is_a_game=bool(game_to_play(self._submission, options).starts),
                    )
                if self._found.is_a_starter:
                    self._check_the_written_functions(options)
                    return
            self._note_grade(
                check_engine(self._submission, options, self.cancelled.is_set, self._note_answer)
            )

    def trace(self, position: Position) -> None:
        """Record its search in a process of its own, so that the check goes on meanwhile."""

        def stop() -> bool:
            return self.cancelled.is_set() or position != self.position_to_trace

        if stop() or position in self.outlines:
            return
        with suppress(NotRunningError, StoppedError), self._recordable(stop) as engine:
            if tree := call_tree(engine, position):
                self.outlines[position] = CallOutline(tree)

    def _recordable(self, stop: Stop) -> EngineRunner | Replay:
        if not (played := self._found.grade and self._found.grade.played):
            return open_engine(self._submission, self._options, stop)
        game = Replay(played.start, self._options, stop)
        game.turns = played.turns
        return game

    def _check_the_written_functions(self, options: CheckOptions) -> None:
        with open_engine(self._submission, options, self.cancelled.is_set) as runner:
            self._note(printed=runner.loaded["printed"])
            for name in (each for each in EXERCISES if each not in self._found.blanks):
                check = check_function(runner, name)
                self._note(functions={**self._found.functions, name: check}, stall=None)

    def _note(self, **news: Any) -> None:
        self._found = self._found._replace(**news)

    def _note_answer(self, position: Position, answer: Answer) -> None:
        self._answers.append((position, answer))
        self._note(stall=None)

    def _note_slowness(self, file: Path, line: int, call: str | None, seconds: float) -> None:
        may_be_slow = self._found.is_a_game or len(self._answers) >= len(right_moves()) - _OPENINGS
        is_stuck = seconds > _SECONDS_TO_SEEM_STUCK and (call or not may_be_slow)
        running = f"{call or 'It'} has been running for {seconds:.0f} s"
        words = f"{running}, and is at line {line} of {file.name}."
        self._note(stall=Finding(words, file=file, line=line) if is_stuck else None)

    def _note_grade(self, grade: Grade) -> None:
        """Of a game's answers, only those of its strongest levels count in the end."""
        played = grade.played
        answers = played.play.answers.items() if played else self._answers
        player = EngineMoves(_judged(tuple(answers)).moves, grade.judgement)
        self._note(
            grade=grade,
            player=None if grade.reason else player,
            functions=grade.functions,
            stall=None,
            is_a_game=bool(played),
            printed=grade.printed,
        )


@lru_cache(1)
def _judged(answers: tuple[tuple[Position, Answer], ...]) -> EngineMoves:
    """A position's last answer counts. The result is kept for as long as no more have come."""
    latest = {at: answer for at, answer in answers if at.moves}
    moves = {at: cell for at, cell in latest.items() if not isinstance(cell, Fault)}
    return EngineMoves(moves, judge(latest))
