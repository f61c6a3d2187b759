"""Runs one engine in a process of its own, and starts it again after a fault."""

import json
import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self

from ttt_tui.checker.child import LONGEST_LINE, Child, EndedError
from ttt_tui.checker.host.main import CANT_START
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.sandbox import Sandbox, Unconfined
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.faults import Answer, Fault, FaultKind, legal
from ttt_tui.engine.solver import Stop, StoppedError
from ttt_tui.game.errors import InputError, quoted
from ttt_tui.game.notation import USUAL, parse_cell
from ttt_tui.game.position import Position

Reply = dict[str, Any]

_SECONDS = {9: 120.0, 8: 30.0}
"""The usual limit, by the empty cells. Plain minimax with `deepcopy` is well within it."""
_SECONDS_LATER = 10.0
_SECONDS_TO_START = 3.0
_SECONDS_FOR_A_FUNCTION = 30.0
"""For all the boards together. A longer `timeout` raises it."""
_MOST_OVERRUNS = 3
_MOST_RESTARTS_IN_A_ROW = 50
_MOST_SECONDS_OF_CRASHES = 45.0
_LONGEST_REPLY = 32 << 20

_TRUST = "--unconfined runs it with your own rights"
_CONFINED_COMMAND = f"A confined command has no network, and only the files that it names; {_TRUST}"

_OVERRUNS = (FaultKind.TIMEOUT, FaultKind.MEMORY)
_RESTARTS = (*_OVERRUNS, FaultKind.ENDED, FaultKind.OUT_OF_STEP)
_CRASHES = (FaultKind.EXCEPTION, FaultKind.EXIT, FaultKind.ENDED, FaultKind.OUT_OF_STEP)


class NotRunningError(Exception):
    """The engine can't be loaded or started."""

    def __init__(self, message: str, fault: Fault | None = None) -> None:
        super().__init__(message)
        self.fault = fault


class NotCheckedError(NotRunningError):
    """Nothing can be said of how well it plays, so it gets no mark."""


class NoEngineError(NotCheckedError):
    """The file runs, but there is no `minimax(board)` to ask."""

    def __init__(self, message: str, adapter_source: str | None = None) -> None:
        super().__init__(message)
        self.adapter_source = adapter_source
        """An adapter to start from."""


class EngineRunner:
    """It serves one thread at a time.

    Whatever asks the engine may raise `NotRunningError`, or `StoppedError` once `stop` fires.
    """

    def __init__(
        self,
        submission: Submission,
        options: CheckOptions,
        stop: Stop,
        adapter: Path | None = None,
        replaced: Sequence[str] = (),
    ) -> None:
        self.submission = submission
        self.options = options
        self.adapter = adapter
        self._stop = stop
        self._replaced = replaced
        self._place = Sandbox(submission, options) if options.is_confined else Unconfined(options)
        self._child: Child | None = None
        self._seconds_to_load = 0.0
        self._running: Reply = {}
        """What the host last said of a request that is still running."""
        self.loaded: Reply = {}
        """What the host said when it had loaded the file."""
        self.not_tuples: dict[Position, str] = {}
        """Each move that was a pair, but no tuple."""
        self.used_random: set[Position] = set()
        self.seconds_taken: dict[Position, float] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        self._place.close()

    def with_right(self, functions: Sequence[str]) -> "EngineRunner":
        """A second runner of this engine, with right functions in place of some of its own."""
        return EngineRunner(self.submission, self.options, self._stop, self.adapter, functions)

    def start(self) -> Child:
        """The engine's process, which is started if there is none."""
        if self._child:
            return self._child
        file = self.submission.file
        place = self._place
        try:
            if file:
                paths = map(place.inside, [str(file), str(self.adapter or "")])
                command = place.host("file", *paths, *self._replaced)
            elif sys.platform == "win32":  # There a process can't become another.
                command = [*self.submission.command]
            else:
                command = place.host("command", *map(place.inside, self.submission.command))
            self._child = Child(
                command, place, self._stop, _LONGEST_REPLY if file else LONGEST_LINE
            )
        except OSError as error:
            raise NotRunningError(f"it could not be started: {error.strerror}") from None
        if file:
            self._wait_until_loaded(self._child)
        return self._child

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    def answer(self, position: Position, attempt: int = 0) -> Answer:
        """Its move in one position. Each attempt has a seed of its own for `random`."""
        if self._child and not self._child.is_running:
            self.close()
        if self.submission.file:
            self.start().send(_request(position, attempt))
        return self._next_answer(position)

    def answers(self, positions: Sequence[Position]) -> Iterator[tuple[Position, Answer]]:
        """Each position with its answer. It ends early for an engine that keeps failing."""
        overruns = restarts = 0
        wasted = 0.0
        for index, position in enumerate(positions):
            if self.submission.file and (index == 0 or not self._child):
                # The host gets them all at once, which spares a round trip for each.
                self.start().send(*map(_request, positions[index:]))
            began = time.monotonic()
            answer = self._next_answer(position)
            kind = answer.kind if isinstance(answer, Fault) else None
            restarts = restarts + 1 if kind in _RESTARTS else 0
            overruns += kind in _OVERRUNS
            if kind in _CRASHES:
                wasted += time.monotonic() - began
            try:
                yield position, answer
            except GeneratorExit:
                self.close()  # The answers that nobody reads must not be taken for later ones.
                raise
            is_hopeless = overruns == _MOST_OVERRUNS or restarts == _MOST_RESTARTS_IN_A_ROW
            if is_hopeless or wasted > _MOST_SECONDS_OF_CRASHES:
                self.close()
                return

    def check(self, function: str, alone: bool) -> Reply | str:
        """What the host finds of one of the assignment's functions, or why it could not finish."""
        seconds = max(_SECONDS_FOR_A_FUNCTION, self.options.timeout or 0)
        reply = self._ask(["check", function, alone], seconds)
        if not isinstance(reply, Fault):
            return reply
        if reply.kind is FaultKind.TIMEOUT and (call := self._running.get("call")):
            return f"{call} was still running when the {seconds:g} s for all boards were up"
        return f"while {function} was tried on every board, {reply}"

    def record(self, positions: Sequence[Position], fresh: bool) -> list[list[Reply] | None]:
        """The calls that it makes for each position, or `None` where they can't be recorded."""
        questions = [("/".join(position.rows), _seed(position, 0)) for position in positions]
        reply = self._ask(["record", questions, fresh], self.options.timeout or _SECONDS_LATER)
        return [None] * len(positions) if isinstance(reply, Fault) else list(reply["recordings"])

    def write_adapter(self) -> str | None:
        """The source of an adapter to start from. If the trials take too long, it is a guess."""
        reply = self._ask(["write_adapter", True], self.options.timeout or _SECONDS_LATER)
        if isinstance(reply, Fault):
            reply = self._ask(["write_adapter", False], _SECONDS_LATER)
        return None if isinstance(reply, Fault) else reply["adapter"]

    def _wait_until_loaded(self, child: Child) -> None:
        began = time.monotonic()
        loaded = self._reply(child, self._seconds(Position()), _SECONDS_TO_START)
        if isinstance(loaded, Fault):
            self.close()
            raise NotRunningError(f"while loading, {loaded}", loaded)
        self.loaded = loaded
        self._seconds_to_load = time.monotonic() - began

    def _seconds(self, position: Position) -> float:
        return self.options.timeout or _SECONDS.get(position.empty.bit_count(), _SECONDS_LATER)

    def _ask(self, request: list[object], seconds: float) -> Reply | Fault:
        """The host may have to import the file again, so the time for that is added."""
        child = self.start()
        child.send(json.dumps(request))
        reply = self._reply(child, seconds, 2 * self._seconds_to_load)
        if isinstance(reply, Fault):
            self.close()
        return reply

    def _next_answer(self, position: Position) -> Answer:
        ask = self._files_answer if self.submission.file else self._commands_answer
        answer = ask(position)
        if isinstance(answer, Fault) and answer.kind in _RESTARTS:
            self.close()
        return answer

    def _files_answer(self, position: Position) -> Answer:
        reply = self._reply(self.start(), self._seconds(position))
        if isinstance(reply, Fault):
            return reply
        self.seconds_taken[position] = reply["seconds"]
        if reply["is_random"]:
            self.used_random.add(position)
        if reply["not_a_tuple"]:
            self.not_tuples[position] = reply["not_a_tuple"]
        try:
            return legal(position, parse_cell(str(reply["pair"]), position.rules, USUAL))
        except InputError as error:
            return Fault(FaultKind.OUTSIDE, error.cause)

    def _commands_answer(self, position: Position) -> Answer:
        is_fresh = self._child is None
        child = self.start()
        seconds = self._seconds(position)
        began = time.monotonic()
        child.send(f"{position} {position.turn}")
        try:
            line = self._line(child, seconds + _SECONDS_TO_START * is_fresh)
        except TimeoutError:
            message = f"it gave no answer within {seconds:g} s (does it flush each line?)"
            return Fault(FaultKind.TIMEOUT, message)
        if isinstance(line, Fault):
            return line
        self.seconds_taken[position] = time.monotonic() - began
        if child.has_more(wait=is_fresh):  # A chatty command shows at its first answer.
            advice = "send all but the cell to standard error"
            message = f"it wrote more lines after {quoted(line)}: {advice}"
            return Fault(FaultKind.OUT_OF_STEP, message)
        text = f"[{line}]" if re.fullmatch(r"\d[\s,]+\d", line) else line
        try:
            return legal(position, parse_cell(text, position.rules, self.options.numbering))
        except InputError as error:
            is_like_a_cell = len(text) <= len("[0, 0]") and re.search(r"\d", text)
            return Fault(FaultKind.OUTSIDE if is_like_a_cell else FaultKind.OUT_OF_STEP, str(error))

    def _reply(self, child: Child, seconds: float, grace: float = 0) -> Reply | Fault:
        """The host's next reply, past its words on where a slow engine is."""
        deadline = time.monotonic() + seconds + grace
        self._running = {}
        try:
            reply = self._message(child, seconds + grace)
            while not isinstance(reply, Fault) and "running" in reply:
                self._running = reply
                if self.options.on_slow:
                    file, line = reply["running"]
                    self.options.on_slow(Path(file), line, reply["call"])
                if time.monotonic() > deadline:
                    raise TimeoutError
                reply = self._message(child, deadline - time.monotonic())
        except TimeoutError:
            fault = Fault(FaultKind.TIMEOUT, f"it gave no answer within {seconds:g} s")
            return _placed(fault, self._running.get("running"))
        if isinstance(reply, Fault) or "fault" not in reply:
            return reply
        fault = Fault(FaultKind(reply["fault"]), reply["message"], error=reply.get("error", ""))
        if self.options.is_confined and (wish := _refused(reply)):
            message = f"confinement stopped it at {quoted(wish, 200)}; {_TRUST}"
            fault = Fault(FaultKind.BARRED, message)
        if fault.kind is FaultKind.BARRED:
            self.close()
            fault = _placed(fault, reply.get("place"))
            raise NotCheckedError(str(fault), fault)
        is_memory = fault.kind is FaultKind.MEMORY
        return _placed(self._out_of_memory() if is_memory else fault, reply.get("place"))

    def _message(self, child: Child, seconds: float) -> Reply | Fault:
        line = self._line(child, seconds)
        try:
            return line if isinstance(line, Fault) else dict(json.loads(line))
        except (ValueError, TypeError):
            return Fault(FaultKind.OUT_OF_STEP, "it wrote to the checker's own pipe")

    def _line(self, child: Child, seconds: float) -> str | Fault:
        is_a_command = not self.submission.file
        try:
            if self._stop():
                raise StoppedError
            return child.receive(seconds)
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
                return self._out_of_memory()
            hint = " (it must go on reading)" if is_a_command and error.status == 0 else ""
            return Fault(FaultKind.ENDED, f"{error}{hint}", error=str(error.status))

    def _out_of_memory(self) -> Fault:
        return Fault(FaultKind.MEMORY, f"it needed over {self.options.megabytes} MB")


def _refused(reply: Reply) -> str | None:
    """The path or the call that a fault came from, if that was refused or left out of the copy."""
    missing = reply.get("missing")
    return missing if missing and os.path.exists(missing) else reply.get("refused")


def _placed(fault: Fault, place: tuple[str, int] | None) -> Fault:
    return fault._replace(file=Path(place[0]), line=place[1]) if place else fault


def _seed(position: Position, attempt: int) -> int:
    return hash((position.x, position.o, attempt))


@cache
def _request(position: Position, attempt: int = 0) -> str:
    return json.dumps(["move", "/".join(position.rows), _seed(position, attempt)])
