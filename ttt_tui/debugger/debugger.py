"""The model of `ttt-tui debug`: one engine, which is checked again whenever it is saved."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Self

from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.process import RESTARTS
from ttt_tui.checker.recursion.calls import CallTree
from ttt_tui.checker.sources import text_of
from ttt_tui.checker.submissions import Submission
from ttt_tui.debugger.call_outline import CallOutline
from ttt_tui.debugger.live_check import CheckProgress, EngineMoves, LiveCheck
from ttt_tui.game.errors import printable
from ttt_tui.game.game import Game
from ttt_tui.game.position import Position
from ttt_tui.play.inspection import Activity, Inspection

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
        self._checker = ThreadPoolExecutor(1)
        self._tracer = ThreadPoolExecutor(1)
        self._jobs: list[Future[None]] = []
        self._sources: dict[Path, list[str]] = {}
        self._newest = self._shown = LiveCheck(submission, options)

    def __enter__(self) -> Self:
        self.check_again()
        return self

    def __exit__(self, *_: object) -> None:
        self._newest.is_cancelled = True
        self._checker.shutdown(cancel_futures=True)
        self._tracer.shutdown(cancel_futures=True)

    def check_again(self) -> None:
        """Begin a new check. The old one stays on show until the new one has found something."""
        self.watched = {file: _stamp(file) for file in self._files()}
        submission = self.submission
        if submission.file and not os.path.isfile(submission.file):
            submission = submission._replace(file=None, unreadable="the file is gone")
        self._newest.is_cancelled = True
        self._newest = LiveCheck(submission, self.options)
        self._jobs.append(self._checker.submit(self._newest.run))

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
            if position and position not in check.trees:
                self._jobs.append(self._tracer.submit(check.trace, position))
        self.is_tracing = bool(position and position not in check.trees and not check.is_cancelled)
        tree = self._tree_at(position) if position else None
        if tree is None:
            self.outline = None
        elif self.outline is None or self.outline.tree is not tree:
            self.outline = CallOutline(tree)

    def source(self, file: Path) -> list[str]:
        """A file's lines as they were at this check, with nothing that a terminal would obey."""
        if file not in self._sources:
            lines = text_of(file).removesuffix("\n").split("\n")
            self._sources[file] = [printable(line.expandtabs(4)) for line in lines]
        return self._sources[file]

    def _files(self) -> list[Path]:
        """The files that a command names, or else the Python files that the engine may import."""
        file = self.submission.file
        if file is None:
            return [Path(word) for word in self.submission.command if os.path.isfile(word)]
        neighbours = (each for each in file.parent.glob("*.py") if not each.name.startswith("."))
        return [file, *self.options.adapters, *neighbours]

    def _take_progress(self) -> None:
        """The board goes to the simplest mistake when that is found, unless it is in use."""
        progress = self._newest.progress()
        inspection = self.inspection
        if self.is_out_of_date:
            if not (progress.player or progress.is_a_starter or progress.stall or progress.grade):
                return
            self._shown = self._newest
            self._sources = {}
            inspection.replace(None)
            inspection.game = Game()
        had_none = inspection.refusal("step") is not None
        was_mistaken = inspection.mistake and inspection.activity is Activity.BROWSING
        inspection.update(progress.player)
        if progress.grade and progress.grade.played and not self.progress.grade:
            # The mistake on the board may be one of an easy level, and is not the simplest.
            had_none = had_none or bool(was_mistaken)
            inspection.game = Game() if was_mistaken else inspection.game
        self.progress = progress
        is_unused = inspection.activity is Activity.BROWSING and inspection.game == Game()
        if had_none and is_unused and not inspection.refusal("step"):
            inspection.step()

    def _position_to_trace(self) -> Position | None:
        """A search that does not end can't be recorded."""
        position = self.inspection.mistake
        player = self.inspection.player
        if not position or not player or not self.submission.file:
            return None
        fault = player.judgement.faults.get(position)
        return None if fault and fault.kind in RESTARTS else position

    def _tree_at(self, position: Position) -> CallTree | None:
        """Only the check's own recording can show a fault in what the engine has remembered."""
        tree = self._shown.trees.get(position)
        checked = self.progress.grade and self.progress.grade.call_tree
        if tree and not tree.finding and checked and checked.root.position == position:
            return checked
        return tree


def _stamp(file: Path) -> _Stamp:
    """It changes with each save, whether an editor writes the file or replaces it."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
