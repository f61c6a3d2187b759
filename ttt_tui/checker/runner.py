"""Asks a file that has `minimax(board)`, or a command, and starts it again after a fault."""

import json
import re
import sys
import time
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from ttt_tui.checker.child import Child
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.process import (
    MOST_OVERRUNS,
    OVERRUNS,
    RESTARTS,
    SECONDS_LATER,
    EngineProcess,
    NotRunningError,
    Reply,
)
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.faults import Answer, Fault, FaultKind, legal
from ttt_tui.engine.judgement import positions_for
from ttt_tui.engine.solver import Stop
from ttt_tui.game.errors import InputError, quoted
from ttt_tui.game.notation import USUAL, parse_cell
from ttt_tui.game.position import Position

_SECONDS_TO_START = 3.0
_SECONDS_FOR_A_FUNCTION = 30.0
"""For all the boards together, and a tenth of it for one. A longer `timeout` raises it."""
_MOST_RESTARTS_IN_A_ROW = 50
_MOST_SECONDS_OF_CRASHES = 45.0


class EngineRunner(EngineProcess):
    def __init__(
        self,
        submission: Submission,
        options: CheckOptions,
        stop: Stop,
        adapter: Path | None = None,
        replaced: Sequence[str] = (),
    ) -> None:
        super().__init__(submission, options, stop)
        self.adapter = adapter
        self._replaced = replaced
        self.loaded: Reply = {}
        """What the host said when it had loaded the file."""
        self.not_tuples: dict[Position, str] = {}
        """Each move that was a pair, but no tuple."""
        self.used_random: set[Position] = set()
        self.seconds_taken: dict[Position, float] = {}

    def with_right(self, functions: Sequence[str]) -> "EngineRunner":
        """A second runner of this engine, with right functions in place of some of its own."""
        return EngineRunner(self.submission, self.options, self._stop, self.adapter, functions)

    def start(self) -> Child:
        """The engine's process, which is started if there is none."""
        if self._child:
            return self._child
        place = self._place
        if not (file := self.submission.file):
            words = list(map(place.inside, self.submission.command))
            # On Windows a process can't become another.
            return self._start(words if sys.platform == "win32" else place.host("command", *words))
        paths = map(place.inside, [str(file), str(self.adapter or "")])
        child = self._start(place.host("file", *paths, *self._replaced))
        self.loaded = self._reply(child, self.seconds_for(Position()), _SECONDS_TO_START)
        if "fault" in self.loaded:
            self.close()
            fault = self.fault_of(self.loaded)
            raise NotRunningError(f"while loading, {fault}", fault)
        return child

    def require_what_its_cells_lacked(self) -> None:
        """Raises `NotCheckedError` if a notebook's line failed for the lack of a package."""
        for failure in self.loaded.get("failed", ()):
            self.fault_of(failure)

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
            answer = self._next_answer(position)
            kind = answer.kind if isinstance(answer, Fault) else None
            restarts = restarts + 1 if kind in RESTARTS else 0
            overruns += kind in OVERRUNS
            if kind in (FaultKind.EXCEPTION, FaultKind.EXIT, FaultKind.ENDED):
                wasted += self.seconds_taken[position]
            try:
                yield position, answer
            except GeneratorExit:
                self.close()  # The answers that nobody reads must not be taken for later ones.
                raise
            is_hopeless = overruns == MOST_OVERRUNS or restarts == _MOST_RESTARTS_IN_A_ROW
            if is_hopeless or wasted > _MOST_SECONDS_OF_CRASHES:
                self.close()
                return

    def check(self, function: str, neighbours: str) -> Reply:
        """What the host finds of one of the assignment's functions, or else a `fault`."""
        seconds = max(_SECONDS_FOR_A_FUNCTION, self.options.timeout or 0)
        return self._ask(["check", function, neighbours], seconds, seconds / 10)

    def record(self, positions: Sequence[Position], fresh: bool, in_detail: bool) -> list[Reply]:
        """The calls that it makes for each position. A recording that failed is empty."""
        questions = [("/".join(position.rows), _seed(position, 0)) for position in positions]
        seconds = self.options.timeout or SECONDS_LATER
        reply = self._ask(["record", questions, fresh, in_detail], seconds, seconds)
        return list(reply.get("recordings") or [{}] * len(positions))

    def positions_like(self, position: Position) -> list[Position]:
        return positions_for(self.options.side)

    def _ask(self, request: list[object], seconds: float, seconds_for_a_call: float) -> Reply:
        """The host may have to import the file again, so the time for that is added."""
        child = self.start()
        child.send(json.dumps(request))
        reply = self._reply(child, seconds, 2 * self.loaded["seconds"], seconds_for_a_call)
        if "fault" in reply:
            self.close()
        return reply

    def _next_answer(self, position: Position) -> Answer:
        began = time.monotonic()
        self.seconds_taken.pop(position, None)
        answer = (self._files_answer if self.submission.file else self._commands_answer)(position)
        self.seconds_taken.setdefault(position, time.monotonic() - began)
        if isinstance(answer, Fault) and answer.kind in RESTARTS:
            self.close()
        return answer

    def _files_answer(self, position: Position) -> Answer:
        reply = self._reply(self.start(), self.seconds_for(position))
        if "seconds" in reply:
            self.seconds_taken[position] = reply["seconds"]
        if "fault" in reply:
            return self.fault_of(reply)
        if reply["is_random"]:
            self.used_random.add(position)
        if reply["not_a_tuple"]:
            self.not_tuples[position] = f"gave {reply['not_a_tuple']}, which is no tuple"
        try:
            return legal(position, parse_cell(str(reply["pair"]), position.rules, USUAL))
        except InputError as error:
            return Fault(FaultKind.OUTSIDE, error.cause)

    def _commands_answer(self, position: Position) -> Answer:
        is_fresh = self._child is None
        child = self.start()
        seconds = self.seconds_for(position)
        child.send(f"{position} {position.turn}")
        try:
            line = self._line(child, child.allowance(seconds + _SECONDS_TO_START * is_fresh))
        except TimeoutError:
            message = f"it gave no answer within {seconds:g} s; each line must be flushed"
            return Fault(FaultKind.TIMEOUT, message)
        if isinstance(line, Fault):
            return line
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


def _seed(position: Position, attempt: int) -> int:
    return hash((position.x, position.o, attempt))


@cache
def _request(position: Position, attempt: int = 0) -> str:
    return json.dumps(["move", "/".join(position.rows), _seed(position, attempt)])
