"""Asks a file that has `minimax(board)`, or a command, and starts it again after a fault."""

import json
import re
import time
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from ttt_tui.checker.child import Child
from ttt_tui.checker.host.specification import board_of
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.process import (
    MOST_OVERRUNS,
    OVERRUNS,
    POLL_SECONDS,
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
from ttt_tui.game import USUAL, InputError, Position, parse_cell, quoted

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
        self.replies: dict[Position, Reply] = {}
        """The latest for each position, with the `seconds` that it took."""

    def with_right(self, functions: Sequence[str]) -> "EngineRunner":
        """A second runner of this engine, with right functions in place of some of its own."""
        return EngineRunner(self.submission, self.options, self._stop, self.adapter, functions)

    def start(self) -> Child:
        """The engine's process, which is started if there is none."""
        if self._child:
            return self._child
        if not self.submission.file:
            return self._start("command", *self.submission.command)
        child = self._start("file", self.submission.file, self.adapter or "")
        child.send(json.dumps(["load", self._replaced]))
        self.loaded = self._reply(child, self.seconds_for(Position()), _SECONDS_TO_START)
        if "fault" in self.loaded:
            fault = self.fault_of(self.loaded)
            raise NotRunningError(f"while loading, {fault}", fault)
        return child

    def require_what_its_cells_lacked(self) -> None:
        """Raises `NotCheckedError` if a notebook's line failed for the lack of a package."""
        for failure in self.loaded.get("failed", ()):
            self.fault_of(failure)

    def answer(self, position: Position, attempt: int = 0) -> Answer:
        """Its move in one position. Each attempt has a seed of its own for `random`."""
        if self.submission.file:
            self.start().send(_request(position, attempt))
        return self._next_answer(position)

    def answers(self, positions: Sequence[Position]) -> Iterator[tuple[Position, Answer]]:
        """Each position with its answer, unless it keeps failing. All of them must be read."""
        overruns = restarts = 0
        wasted = 0.0
        for index, position in enumerate(positions):
            if self.submission.file and (index == 0 or not self._child):
                # The host gets them all at once, which spares a round trip for each.
                self.start().send(*map(_request, positions[index:]))
            answer = self._next_answer(position)
            yield position, answer
            kind = answer.kind if isinstance(answer, Fault) else None
            restarts = restarts + 1 if kind in RESTARTS else 0
            overruns += kind in OVERRUNS
            if kind in (FaultKind.EXCEPTION, FaultKind.EXIT, FaultKind.ENDED):
                wasted += self.replies[position]["seconds"]
            is_hopeless = overruns == MOST_OVERRUNS or restarts == _MOST_RESTARTS_IN_A_ROW
            if is_hopeless or wasted > _MOST_SECONDS_OF_CRASHES:
                self._end_the_process()
                return

    def check(self, function: str, neighbours: str) -> Reply:
        """What the host finds of one of the assignment's functions, or else a `fault`."""
        seconds = max(_SECONDS_FOR_A_FUNCTION, self.options.timeout or 0)
        return self._ask(["check", function, neighbours], seconds)

    def record(self, positions: Sequence[Position], in_detail: bool) -> list[Reply]:
        """The calls that it makes for each position. A recording that failed is empty."""
        seconds = self.options.timeout or SECONDS_LATER
        reply = self._ask(["record", list(map(board_of, positions)), in_detail], seconds)
        return list(reply.get("recordings") or [{}] * len(positions))

    def positions_like(self, position: Position) -> list[Position]:
        return positions_for(self.options.side)

    def _ask(self, request: list[object], seconds: float) -> Reply:
        """The host may have to import the file again, so the time for that is added."""
        child = self.start()
        child.send(json.dumps(request))
        reply = self._reply(child, seconds, 2 * self.loaded["seconds"], seconds / 10)
        if "fault" in reply:
            self._end_the_process()
        return reply

    def _next_answer(self, position: Position) -> Answer:
        began = time.monotonic()
        if self.submission.file:
            reply = self._reply(self.start(), self.seconds_for(position))
        else:
            reply = self._commands_reply(position)
        self.replies[position] = {"seconds": time.monotonic() - began} | reply
        answer = self.fault_of(reply) if "fault" in reply else self._move_in(reply, position)
        if isinstance(answer, Fault) and answer.kind in RESTARTS:
            self._end_the_process()
        return answer

    def _commands_reply(self, position: Position) -> Reply:
        is_fresh = self._child is None
        child = self.start()
        child.send(f"{position} {position.turn}")
        reply = self._reply(child, self.seconds_for(position), _SECONDS_TO_START * is_fresh)
        # A chatty command shows at its first answer, so only that one is waited for.
        if "line" in reply and child.receive(POLL_SECONDS * is_fresh):
            advice = "send all but the cell to standard error"
            message = f"it wrote more lines after {quoted(reply['line'])}: {advice}"
            return self._abandon(FaultKind.OUT_OF_STEP, message)
        return reply

    def _move_in(self, reply: Reply, position: Position) -> Answer:
        """A command gives a `line`, and a file a `pair` that counts from 0."""
        text = re.sub(r"^\d[\s,]+\d$", r"[\g<0>]", reply.get("line") or str(reply["pair"]))
        numbering = USUAL if "pair" in reply else self.options.numbering
        try:
            return legal(position, parse_cell(text, position.rules, numbering))
        except InputError as error:
            if "pair" in reply:
                return Fault(FaultKind.OUTSIDE, error.cause)
            is_like_a_cell = len(text) <= len("[0, 0]") and re.search(r"\d", text)
            return Fault(FaultKind.OUTSIDE if is_like_a_cell else FaultKind.OUT_OF_STEP, str(error))


@cache
def _request(position: Position, attempt: int = 0) -> str:
    return json.dumps(["move", board_of(position), attempt])
