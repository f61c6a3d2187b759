"""Answers the checker's requests about a file that has `minimax(board)`.

A request is the name of one of `EngineHost`'s methods, and then its arguments. The first is `load`.
"""

import inspect
import io
import json
import random
import time
from contextlib import suppress
from functools import cached_property, partial
from numbers import Real
from typing import Any

from ttt_tui.checker.host import assignment
from ttt_tui.checker.host.failures import Reply
from ttt_tui.checker.host.link import Link
from ttt_tui.checker.host.loading import LoadedEngine, Loader
from ttt_tui.checker.host.recording import Recorder
from ttt_tui.checker.host.specification import (
    RIGHT_FUNCTIONS,
    Action,
    Board,
    Function,
    initial_state,
)
from ttt_tui.engine.faults import FaultKind


class EngineHost:
    def __init__(self, loader: Loader, link: Link) -> None:
        self._loader = loader
        self._link = link

    def run(self) -> None:
        """Serve until the checker closes the pipe."""
        for request, *arguments in map(json.loads, io.BufferedReader(self._link.requests)):
            began = time.process_time()
            try:
                reply = getattr(self, request)(*arguments)
            except BaseException as error:
                reply = self._link.describe(error)
            self._link.send(reply | {"seconds": time.process_time() - began})

    def load(self, replaced: list[str]) -> Reply:
        """Import the engine, with right functions in place of some of its own."""
        self._engine = engine = self._loader.load()
        engine.put_right(replaced)
        return {
            "defined": list(engine.functions),
            "skipped": engine.omissions.skipped,
            "failed": list(map(self._link.describe, engine.omissions.errors)),
            "shape": _other_shape(engine.minimax),
            "printed": self._link.printed.since(0),
        }

    def move(self, board: Board, attempt: int) -> Reply:
        """The engine's move. A random choice is the same in every run."""
        random.seed(f"{board}{attempt}")
        before = random.getstate()
        return _move_reply(self._engine.minimax(board)) | {"is_random": random.getstate() != before}

    def check(self, name: str, neighbours: str) -> Reply:
        """Try one of the assignment's functions, and record the simplest call that fails.

        Its neighbours are `right`, or `mended` where the assignment says what they must give, or
        its `own`.
        """
        engine = self._engine
        if neighbours != "own":
            engine = self._unused_engine
            engine.put_right(RIGHT_FUNCTIONS.keys() - {name}, keeps_habits=neighbours == "mended")
        function = engine.minimax if name == "minimax" else engine.functions[name]

        def watched(*arguments: object) -> object:
            self._link.call = partial(assignment.call_words, name, arguments)
            return function(*arguments)

        reply, arguments = assignment.check(name, watched)
        if arguments is not None:
            before = self._link.printed.count
            reply["recording"] = self._recording(function, arguments, in_detail=True)
            reply["printed"] = self._link.printed.since(before)
        return reply

    def record(self, boards: list[Board], in_detail: bool) -> Reply:
        """The calls of the first attempt on each board. A new import has empty tables."""
        minimax = self._loader.load().minimax
        recordings = []
        for board in boards:
            random.seed(f"{board}0")
            recordings.append(self._recording(minimax, [board], in_detail))
        return {"recordings": recordings}

    def _recording(self, function: Function, arguments: Any, in_detail: bool) -> Reply:
        board = arguments[0] if arguments else initial_state()
        marks = "".join(mark or "." for row in board for mark in row)
        recorder = Recorder(self._link, marks, in_detail)
        try:
            result = function(*arguments)
        except BaseException as error:
            return recorder.stop() | {"failure": self._link.describe(error)}
        return recorder.stop() | {"pair": _move_reply(result).get("pair")}

    @cached_property
    def _unused_engine(self) -> LoadedEngine:
        return self._loader.load()


def _other_shape(minimax: Function) -> str | None:
    """The signature of a `minimax` that can't be called with a board alone."""
    try:
        inspect.signature(minimax).bind([])
    except TypeError:
        return f"it has minimax{inspect.signature(minimax)!s:.120}, not minimax(board)"
    except ValueError:  # A compiled function may not tell its signature.
        pass
    return None


def _move_reply(move: Any) -> Reply:
    if pair := _pair(move):
        slip = None if isinstance(move, tuple) else f"gave {move!r:.60}, which is no tuple"
        return {"pair": pair, "slip": slip}
    parts = move if isinstance(move, tuple | list) and len(move) == 2 else ()
    pair = next(filter(None, map(_pair, parts)), None)
    if pair and any(isinstance(part, Real) for part in parts):
        message = f"it returned {move!r:.60}, where the move alone is wanted"
        return {"fault": FaultKind.VALUE_AND_MOVE, "message": message, "pair": pair}
    message = f"it returned {move!r:.60}, which is no (row, column)"
    return {"fault": FaultKind.NO_MOVE, "message": message}


def _pair(move: Any) -> Action | None:
    with suppress(TypeError, ValueError, AttributeError):
        row, column = move
        if not isinstance(move, set | frozenset | dict) and bool not in (type(row), type(column)):
            return row.__index__(), column.__index__()
    return None
