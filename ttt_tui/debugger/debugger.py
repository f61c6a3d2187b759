"""The model of `ttt-tui debug`: one engine, which is checked again whenever it is saved."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Self

from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.process import RESTARTS
from ttt_tui.checker.sources import text_of
from ttt_tui.checker.submissions import Submission
from ttt_tui.debugger.call_outline import CallOutline
from ttt_tui.debugger.live_check import CheckProgress, EngineMoves, LiveCheck
from ttt_tui.game import Game, Position, printable
from ttt_tui.play.inspection import Inspection

_Stamp = tuple[int, int, int] | None


class Debugger:
    """A front end calls `poll` several times a second. Leaving `with` ends every process."""

    def __init__(self, submission: Submission, options: CheckOptions) -> None:
        self.submission = submission
        self.options = options
        self.inspection = Inspection[EngineMoves]()
        self.progress = CheckProgress()
        self.outline: CallOutline | None = None
        """Its search at the mistake under discussion, once that has been recorded."""
        self.is_tracing = False
        self.watched: dict[Path, _Stamp] = {}
        self._threads = ThreadPoolExecutor(2)
        self._jobs: list[Future[None]] = []
        self._tracing: Future[None] | None = None
        self.source = cache(_source)
        """A file's lines as they were at this check."""
        self._simplest = self.inspection.game
        """The board follows the simplest mistake, until the user puts another game on it."""
        self._newest = self._shown = LiveCheck(submission, options)

    def __enter__(self) -> Self:
        self.check_again()
        return self

    def __exit__(self, *_: object) -> None:
        self._newest.cancelled.set()
        self._threads.shutdown(cancel_futures=True)

    def check_again(self) -> None:
        """Begin a new check. The old one stays on show until the new one has found something."""
        self.watched = {file: _stamp(file) for file in self._files()}
        submission = self.submission
        if submission.file and not os.path.isfile(submission.file):
            submission = submission._replace(file=None, unreadable="the file is gone")
        self._newest.cancelled.set()
        self._newest = LiveCheck(submission, self.options)
        self._jobs.append(self._threads.submit(self._newest.run))

    @property
    def is_out_of_date(self) -> bool:
        """Whether what is shown comes from before the latest save."""
        return self._shown is not self._newest

    def poll(self) -> bool:
        """Notice a save, and take in what the threads have found. Says whether anything changed.

        It raises any error with which one of those threads has ended.
        """
        before = (self.progress, self.outline, self.is_tracing, self.is_out_of_date)
        for job in [job for job in self._jobs if job.done()]:
            self._jobs.remove(job)
            job.result()
        if any(_stamp(file) != stamp for file, stamp in self.watched.items()):
            self.check_again()
        self._take_progress()
        self.follow_the_mistake()
        return before != (self.progress, self.outline, self.is_tracing, self.is_out_of_date)

    def follow_the_mistake(self) -> None:
        """Have `outline` show the search at the mistake under discussion, or have it recorded."""
        check = self._shown
        position = self._position_to_trace()
        if position != check.position_to_trace:
            check.position_to_trace = position
            if position:
                self._tracing = self._threads.submit(check.trace, position)
                self._jobs.append(self._tracing)
        self.is_tracing = self._tracing in self._jobs
        self.outline = check.outlines.get(position)

    def _files(self) -> list[Path]:
        """The files that a command names, or else the Python files that the engine may import."""
        file = self.submission.file
        if file is None:
            return [Path(word) for word in self.submission.command if os.path.isfile(word)]
        neighbours = (each for each in file.parent.glob("*.py") if not each.name.startswith("."))
        return [file, *self.options.adapters, *neighbours]

    def _take_progress(self) -> None:
        progress = self._newest.progress()
        inspection = self.inspection
        if self.is_out_of_date:
            if not (progress.player or progress.is_a_starter or progress.stall or progress.grade):
                return
            self._shown = self._newest
            self.source.cache_clear()
            inspection.replace(None)
            self._simplest = inspection.game
        elif progress == self.progress:
            return
        inspection.update(progress.player)
        if inspection.game is self._simplest:
            self._simplest = inspection.game = Game(next(iter(inspection.mistakes), Position()))
        self.progress = progress

    def _position_to_trace(self) -> Position | None:
        """A search that does not end can't be recorded, nor a game that is still being played."""
        position = self.inspection.mistake
        player = self.inspection.player
        is_being_played = self.progress.is_a_game and not self.progress.grade
        if not position or not player or not self.submission.file or is_being_played:
            return None
        fault = player.judgement.faults.get(position)
        return None if fault and fault.kind in RESTARTS else position


def _source(file: Path) -> list[str]:
    """Its lines, with nothing that a terminal would obey."""
    return [printable(line.expandtabs(4)) for line in text_of(file).removesuffix("\n").split("\n")]


def _stamp(file: Path) -> _Stamp:
    """It changes with each save, whether an editor writes the file or replaces it."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
