"""One engine's process: starting it, reading the host's replies, and telling what went wrong."""

import json
import os
from pathlib import Path
from typing import Any, Self

from ttt_tui.checker.allowance import Allowance
from ttt_tui.checker.child import LONGEST_LINE, Child, EndedError
from ttt_tui.checker.host.main import CANT_START
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.sandbox import Sandbox, Unconfined
from ttt_tui.checker.sources import PYTHON, loop_around, needs_a_newer_python
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.faults import Fault, FaultKind
from ttt_tui.engine.solver import Stop, StoppedError
from ttt_tui.game.errors import quoted
from ttt_tui.game.position import Position

Reply = dict[str, Any]

SECONDS_LATER = 10.0
_SECONDS = {9: 120.0, 8: 30.0}
"""The usual limit, by the empty cells. Plain minimax with `deepcopy` is well within it."""
MOST_OVERRUNS = 3
OVERRUNS = (FaultKind.TIMEOUT, FaultKind.MEMORY)
RESTARTS = (*OVERRUNS, FaultKind.ENDED, FaultKind.OUT_OF_STEP)

_LONGEST_REPLY = 32 << 20
_TRUST = "--unconfined runs it with your own rights"
_CONFINED_COMMAND = f"A confined command has no network, and only the files that it names; {_TRUST}"


class NotRunningError(Exception):
    """The engine can't be loaded or started."""

    def __init__(self, message: str, fault: Fault | None = None, package: str = "") -> None:
        super().__init__(message)
        self.fault = fault
        self.package = package
        """What it imports and is not installed."""


class NotCheckedError(NotRunningError):
    """Nothing can be said of how well it plays, so it gets no mark."""


class NoEngineError(NotCheckedError):
    """The file runs, but there is no `minimax(board)` to ask and no game to play."""


class EngineProcess:
    """It serves one thread at a time.

    Whatever asks the engine may raise `NotRunningError`, or `StoppedError` once `stop` fires.
    """

    def __init__(self, submission: Submission, options: CheckOptions, stop: Stop) -> None:
        self.submission = submission
        self.options = options
        self._stop = stop
        self._place = Sandbox(submission, options) if options.is_confined else Unconfined(options)
        self._child: Child | None = None
        self._running: Reply = {}
        """What the host last said of a request that is still running."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        self._place.close()

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    def seconds_for(self, position: Position) -> float:
        return self.options.timeout or _SECONDS.get(position.empty.bit_count(), SECONDS_LATER)

    def fault_of(self, reply: Reply) -> Fault:
        """Raises `NotCheckedError` where the cause is in this machine or in the checker."""
        kind = FaultKind(reply["fault"])
        message = reply["message"]
        if kind is FaultKind.MEMORY:
            message = f"it needed over {self.options.megabytes} MB"
        elif message.startswith("SyntaxError") and PYTHON not in message:
            message += f" ({PYTHON})"
        file, line, function = reply.get("place") or (None, None, None)
        pair = reply.get("pair")
        fault = Fault(kind, message, file and Path(file), line, reply.get("error", ""), function)
        fault = fault._replace(pair=pair and tuple(pair))
        if obstacle := self._obstacle(reply):
            self.close()
            fault = fault._replace(kind=FaultKind.BARRED, message=obstacle)
            package = reply.get("module", "") if "is not installed" in obstacle else ""
            raise NotCheckedError(str(fault), fault, package.partition(".")[0])
        return fault

    def _obstacle(self, reply: Reply) -> str | None:
        missing = reply.get("missing")
        refused = missing if missing and os.path.exists(missing) else reply.get("refused")
        if self.options.is_confined and refused:
            return f"confinement stopped it at {quoted(refused, 200)}; {_TRUST}"
        if module := reply.get("module"):
            return f"it imports {quoted(module)}, which is not installed for this {PYTHON}"
        if needs_a_newer_python(reply["message"], reply.get("statement", "")):
            return f"it seems to need a newer Python than {PYTHON[7:]}: {reply['message']}"
        return reply["message"] if reply["fault"] == FaultKind.BARRED else None

    def _start(self, command: list[str]) -> Child:
        longest = _LONGEST_REPLY if self.submission.file else LONGEST_LINE
        try:
            self._child = Child(command, self._place, self._stop, longest)
        except OSError as error:
            raise NotRunningError(f"it could not be started: {error.strerror}") from None
        return self._child

    def _reply(
        self, child: Child, seconds: float, grace: float = 0, seconds_for_a_call: float = 1e9
    ) -> Reply:
        """The host's next reply, past its words on where a slow engine is. It may be a `fault`."""
        allowance = child.allowance(seconds + grace)
        self._running = {}
        try:
            while "running" in (reply := self._message(child, allowance)):
                file, line, function = reply["running"]
                place = file, loop_around(Path(file), line), function
                self._running = reply | {"place": place}
                if self.options.on_slow:
                    self.options.on_slow(Path(file), place[1], reply["call"])
                allowance.require_some_left()
                if reply["call"] and reply["lasted"] > seconds_for_a_call:
                    seconds = seconds_for_a_call
                    raise TimeoutError
        except TimeoutError:
            message = f"it gave no answer within {seconds:g} s"
            return self._running | {"fault": FaultKind.TIMEOUT, "message": message, "is_lost": True}
        return reply

    def _message(self, child: Child, allowance: Allowance) -> Reply:
        line = self._line(child, allowance)
        if isinstance(line, str):
            try:
                return dict(json.loads(line))
            except (ValueError, TypeError):
                line = Fault(FaultKind.OUT_OF_STEP, "it wrote to the checker's own pipe")
        return {"fault": line.kind, "message": line.message, "error": line.error, "is_lost": True}

    def _line(self, child: Child, allowance: Allowance) -> str | Fault:
        is_a_command = not self.submission.file
        try:
            if self._stop():
                raise StoppedError
            return child.receive(allowance)
        except StoppedError:
            self.close()
            raise
        except EndedError as error:
            if is_a_command and self.options.is_confined and child.refusal:
                ending = f"it ended with {quoted(child.refusal, 200)}. {_CONFINED_COMMAND}"
                raise NotCheckedError(ending) from None
            if is_a_command and error.status == CANT_START:
                raise NotRunningError(str(error)) from None
            if error.last_words == MemoryError.__name__:  # That is how a Python program ends.
                return self.fault_of({"fault": FaultKind.MEMORY, "message": ""})
            hint = " (it must go on reading)" if is_a_command and error.status == 0 else ""
            return Fault(FaultKind.ENDED, f"{error}{hint}", error=str(error.status))
