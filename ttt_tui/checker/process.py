"""One engine's process: starting it, reading the host's replies, and telling what went wrong."""

import json
import math
import os
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ttt_tui.checker.allowance import allowance
from ttt_tui.checker.child import LONGEST_LINE, Child
from ttt_tui.checker.host.main import CANT_START
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.sandbox import Sandbox, Unconfined
from ttt_tui.checker.sources import PYTHON, loop_around, needs_a_newer_python
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.faults import Fault, FaultKind
from ttt_tui.engine.judgement import Verdict
from ttt_tui.engine.solver import Stop, StoppedError
from ttt_tui.game import Position, quoted, quoted_path

Reply = dict[str, Any]

SECONDS_LATER = 10.0
_SECONDS = {9: 120.0, 8: 30.0}
"""The usual limit, by the empty cells. Plain minimax with `deepcopy` is well within it."""
MOST_OVERRUNS = 3
OVERRUNS = (FaultKind.TIMEOUT, FaultKind.MEMORY)
RESTARTS = (*OVERRUNS, FaultKind.ENDED, FaultKind.OUT_OF_STEP)
"""After these faults the process can't be asked any more."""
POLL_SECONDS = 0.05

_LONGEST_REPLY = 32 << 20
_TRUST = "add --unconfined to run it with your own rights"
_CONFINED_COMMAND = f"A confined command has no network, and only the files that it names; {_TRUST}"


class NotRunningError(Exception):
    """The engine can't be loaded or started."""

    verdict = Verdict.DOES_NOT_RUN

    def __init__(self, message: str, fault: Fault | None = None, package: str = "") -> None:
        super().__init__(message)
        self.fault = fault
        self.package = package
        """What it imports and is not installed."""


class NotCheckedError(NotRunningError):
    """Nothing can be said of how well it plays, so it gets no mark."""

    verdict = Verdict.NOT_CHECKED


class NoEngineError(NotCheckedError):
    """The file runs, but there is no `minimax(board)` to ask and no game to play."""


class EngineProcess(ExitStack):
    """It serves one thread at a time, and must be closed.

    Whatever asks the engine may raise `NotRunningError`, or `StoppedError` once `stop` fires.
    """

    def __init__(self, submission: Submission, options: CheckOptions, stop: Stop) -> None:
        super().__init__()
        self.submission = submission
        self.options = options
        self._stop = stop
        self._place = Sandbox(submission, options) if options.is_confined else Unconfined(options)
        self._child: Child | None = None
        self.push(self._place)
        self.callback(self._end_the_process)

    def seconds_for(self, position: Position) -> float:
        return self.options.timeout or _SECONDS.get(position.empty.bit_count(), SECONDS_LATER)

    def fault_of(self, reply: Reply) -> Fault:
        """Raises `NotCheckedError` where the cause is in this machine or in the checker."""
        file, line, function = reply.get("place") or (None, None, None)
        kind = FaultKind(reply["fault"])
        lack_of_memory = f"it needed over {self.options.megabytes} MB"
        message = lack_of_memory if kind is FaultKind.MEMORY else reply["message"]
        pair = tuple(reply["pair"]) if "pair" in reply else None
        fault = Fault(
            kind, message, file and Path(file), line, reply.get("error", ""), function, pair
        )
        missing = reply.get("missing")
        refused = missing if missing and os.path.exists(missing) else reply.get("refused")
        package = ""
        if self.options.is_confined and refused:
            message = f"confinement stopped it at {quoted_path(refused)}; {_TRUST}"
        elif package := reply.get("module", ""):
            message = f"it imports {quoted(package)}, which is not installed for this {PYTHON}"
        elif needs_a_newer_python(message, reply.get("statement", "")):
            message = f"it seems to need a newer Python than {PYTHON[7:]}: {message}"
        elif kind is not FaultKind.BARRED:
            return fault
        fault = fault._replace(kind=FaultKind.BARRED, message=message)
        raise NotCheckedError(str(fault), fault, package.partition(".")[0])

    def _start(self, mode: str, *arguments: object) -> Child:
        """Start the host, in one of the modes that `host/main.py` describes."""
        words = [self._place.inside(str(each)) for each in arguments]
        if mode != "command" or sys.platform != "win32":  # There a process can't become another.
            words = self._place.host(mode, *words)
        longest = LONGEST_LINE if mode == "command" else _LONGEST_REPLY
        try:
            self._child = Child(words, self._place, longest)
        except OSError as error:
            raise NotRunningError(f"it could not be started: {error.strerror}") from None
        return self._child

    def _reply(
        self, child: Child, seconds: float, grace: float = 0, seconds_for_a_call: float = math.inf
    ) -> Reply:
        """The next reply, past the host's words on where a slow engine is. It may be a `fault`."""
        running: Reply = {}
        for _ in allowance(child.process.pid, seconds + grace):
            if self._stop():
                raise StoppedError
            if not (reply := self._message(child)):
                continue
            if "running" not in reply:
                return reply
            file, line, function = reply["running"]
            line = loop_around(Path(file), line)
            running = reply | {"place": (file, line, function)}
            self.options.on_slow(Path(file), line, reply["call"], reply["lasted"])
            if reply["call"] and reply["used"] > seconds_for_a_call:
                seconds = seconds_for_a_call
                break
        advice = "" if self.submission.file else "; each line must be flushed"
        message = f"it gave no answer within {seconds:g} s{advice}"
        return running | self._abandon(FaultKind.TIMEOUT, message)

    def _message(self, child: Child) -> Reply | None:
        """What comes within a moment. A command's message is its `line`."""
        if not (line := child.receive(POLL_SECONDS)):
            return self._ending(child) if child.has_ended() else None
        try:
            return dict(json.loads(line)) if self.submission.file else {"line": line}
        except (ValueError, TypeError):
            return self._abandon(FaultKind.OUT_OF_STEP, "it wrote to the checker's own pipe")

    def _ending(self, child: Child) -> Reply:
        status = child.process.returncode
        how = f"died: {signal.strsignal(-status)}" if status < 0 else f"exited with status {status}"
        message = f"it {how}: {child.last_words}".removesuffix(": ")
        if not self.submission.file:
            if self.options.is_confined and child.refusal:
                raise NotCheckedError(
                    f"it ended with {quoted(child.refusal, 200)}. {_CONFINED_COMMAND}"
                )
            if status == CANT_START:
                raise NotRunningError(message)
            message += "" if status else " (it must go on reading)"
        # That is how a Python program ends when it has no memory left.
        kind = FaultKind.MEMORY if child.last_words == "MemoryError" else FaultKind.ENDED
        return self._abandon(kind, message) | {"error": str(status)}

    def _abandon(self, kind: FaultKind, message: str) -> Reply:
        """End a process that can't be asked any more, and give the reply that stands for it."""
        self._end_the_process()
        return {"fault": kind, "message": message}

    def _end_the_process(self) -> None:
        """The next request starts another."""
        if self._child:
            self._child.close()
            self._child = None
