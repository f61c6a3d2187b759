"""Asks one engine about every position, and starts it again after a fault."""

import json
import re
import sys
import time
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import ttt_tui
from ttt_tui.engine.faults import Answer, Fault, FaultKind, legal
from ttt_tui.engine.solver import Stop
from ttt_tui.game.errors import InputError, quoted
from ttt_tui.game.notation import USUAL, Numbering, parse_cell
from ttt_tui.game.position import Position
from ttt_tui.marking.child import Child, EndedError
from ttt_tui.marking.host.main import CANT_START
from ttt_tui.marking.options import CheckOptions
from ttt_tui.marking.submissions import Submission

_SECONDS = {9: 120.0, 8: 30.0}
"""The usual limit, by the empty cells. Plain minimax with `deepcopy` is well within it."""
_SECONDS_LATER = 10.0
_SECONDS_TO_START = 3.0
_SECONDS_FOR_A_FUNCTION = 30.0
"""For all the boards together. A longer `timeout` raises it."""
_MOST_OVERRUNS = 3
_MOST_RESTARTS_IN_A_ROW = 50
_MOST_SECONDS_OF_CRASHES = 45.0

_OVERRUNS = (FaultKind.TIMEOUT, FaultKind.MEMORY)
_RESTARTS = (*_OVERRUNS, FaultKind.ENDED, FaultKind.OUT_OF_STEP)
# -B leaves no cache in a student's folder, and -P keeps the working folder off their path.
_HOST = [
    *(sys.executable, "-B", "-P", "-c"),
    "import sys; sys.path.insert(0, sys.argv[1]); from ttt_tui.marking.host.main import main; "
    "del sys.path[0]; main(*sys.argv[2:])",
    str(Path(ttt_tui.__file__).parents[1]),
]


class NotRunningError(Exception):
    """The engine can't be loaded or started."""


class EngineRunner:
    def __init__(self, submission: Submission, options: CheckOptions, stop: Stop) -> None:
        self._submission, self._options, self._stop = submission, options, stop
        self._child: Child | None = None
        self.loaded: dict[str, Any] = {}
        """What the host says of a file: what is `defined` and `skipped`, and a wrong `shape`."""
        self.not_tuples: dict[Position, str] = {}
        """The type of each move that was a pair, but no tuple."""

    def start(self) -> Child:
        """Raises `NotRunningError`."""
        if self._child:
            return self._child
        file, options, command = self._submission.file, self._options, self._submission.command
        engine = (
            ["file", *map(str, filter(None, [file, *options.adapters[:1]]))]
            if file
            else ["command", *command]
        )
        is_direct = sys.platform == "win32" and not file  # There a process can't become another.
        try:
            self._child = Child(
                [*command] if is_direct else [*_HOST, str(options.megabytes), *engine], self._stop
            )
        except OSError as error:
            raise NotRunningError(f"it could not be started: {error.strerror}") from None
        if file:
            loaded = self._from_the_host(self._child, self._seconds(empty=9), _SECONDS_TO_START)
            if isinstance(loaded, Fault):
                raise NotRunningError(f"while loading, {loaded}")
            self.loaded = loaded
        return self._child

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    def answers(self, positions: Sequence[Position]) -> Iterator[tuple[Position, Answer]]:
        """Each position with its answer. It ends early for an engine that keeps failing."""
        overruns = restarts = 0
        wasted = 0.0
        has_the_questions = False
        for index, position in enumerate(positions):
            if self._submission.file and not has_the_questions:
                # The host gets them all at once, which spares a round trip for each.
                self.start().send(*map(_question, positions[index:]))
            began = time.monotonic()
            answer = (self._files_answer if self._submission.file else self._commands_answer)(
                position
            )
            if self._stop():
                return
            yield position, answer
            kind = answer.kind if isinstance(answer, Fault) else None
            restarts = restarts + 1 if kind in _RESTARTS else 0
            overruns += kind in _OVERRUNS
            if kind in (
                FaultKind.EXCEPTION,
                FaultKind.EXIT,
                FaultKind.ENDED,
                FaultKind.OUT_OF_STEP,
            ):
                wasted += time.monotonic() - began
            has_the_questions = not restarts
            if restarts:
                self.close()
            is_past_hope = overruns == _MOST_OVERRUNS or restarts == _MOST_RESTARTS_IN_A_ROW
            if is_past_hope or wasted > _MOST_SECONDS_OF_CRASHES:
                self.close()
                return

    def check(self, function: str) -> dict[str, Any]:
        """What the host finds of one of the assignment's functions."""
        seconds = max(_SECONDS_FOR_A_FUNCTION, self._options.timeout or 0)
        (child := self.start()).send(f"{function} {seconds}")
        reply = self._from_the_host(child, seconds, _SECONDS_TO_START)
        if isinstance(reply, Fault):
            example = f"while {function} was tried on every board, {reply}"
        elif not (example := reply.get("overrun", "")):
            return reply
        self.close()
        return {"wrong": 1, "example": example}

    def _seconds(self, empty: int) -> float:
        return self._options.timeout or _SECONDS.get(empty, _SECONDS_LATER)

    def _files_answer(self, position: Position) -> Answer:
        reply = self._from_the_host(self.start(), self._seconds(position.empty.bit_count()))
        if isinstance(reply, Fault):
            return reply
        if "not_a_tuple" in reply:
            self.not_tuples[position] = reply["not_a_tuple"]
        return self._cell(str(reply["pair"]), position, USUAL)

    def _commands_answer(self, position: Position) -> Answer:
        is_fresh, child = self._child is None, self.start()
        seconds = self._seconds(position.empty.bit_count())
        child.send(_question(position))
        line = self._line(child, seconds, _SECONDS_TO_START * is_fresh)
        if isinstance(line, Fault):
            return line
        if child.has_more(wait=is_fresh):  # A chatty command shows at its first answer.
            advice = "send all but the cell to standard error"
            return Fault(
                FaultKind.OUT_OF_STEP, f"it wrote more lines after {quoted(line)}: {advice}"
            )
        line = f"[{line}]" if re.fullmatch(r"\d[\s,]+\d", line) else line
        return self._cell(line, position, self._options.numbering)

    def _cell(self, text: str, position: Position, numbering: Numbering) -> Answer:
        try:
            return legal(position, parse_cell(text, position.rules, numbering))
        except InputError as error:
            if self._submission.file:
                return Fault(FaultKind.OUTSIDE, error.cause)
            is_like_a_cell = len(text) <= len("[0, 0]") and re.search(r"\d", text)
            return Fault(FaultKind.OUTSIDE if is_like_a_cell else FaultKind.OUT_OF_STEP, str(error))

    def _from_the_host(
        self, child: Child, seconds: float, grace: float = 0
    ) -> dict[str, Any] | Fault:
        line = self._line(child, seconds, grace)
        if isinstance(line, Fault):
            return line
        try:
            reply = dict(json.loads(line))
        except (ValueError, TypeError):
            return Fault(FaultKind.OUT_OF_STEP, "it wrote to the checker's own pipe")
        if "fault" not in reply:
            return reply
        kind, message, place, error, _ = reply["fault"]
        return (
            self._out_of_memory(place)
            if kind == FaultKind.MEMORY
            else Fault(FaultKind(kind), message, place, error)
        )

    def _line(self, child: Child, seconds: float, grace: float) -> str | Fault:
        is_a_command = not self._submission.file
        try:
            return child.receive(seconds + grace)
        except TimeoutError:
            hint = " (does it flush each line?)" if is_a_command else ""
            return Fault(FaultKind.TIMEOUT, f"it gave no answer within {seconds:g} s{hint}")
        except EndedError as error:
            if is_a_command and error.status == CANT_START:
                raise NotRunningError(str(error)) from None
            if error.last_words == MemoryError.__name__:  # That is how a Python program ends.
                return self._out_of_memory("")
            hint = " (it must go on reading)" if is_a_command and error.status == 0 else ""
            return Fault(FaultKind.ENDED, f"{error}{hint}", error=str(error.status))

    def _out_of_memory(self, place: str) -> Fault:
        return Fault(FaultKind.MEMORY, f"it needed over {self._options.megabytes} MB", place)


@cache
def _question(position: Position) -> str:
    return f"{position} {position.turn}"
