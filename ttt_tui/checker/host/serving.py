"""Answers the checker's requests about a file that has `minimax(board)`.

A request is the name of one of `EngineHost`'s methods, and then its arguments. The first reply,
unasked, says how the loading went.
"""

import inspect
import io
import json
import random
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cached_property, partial
from numbers import Real
from typing import Any

from ttt_tui.checker.host import assignment
from ttt_tui.checker.host.link import Link, Reply
from ttt_tui.checker.host.loading import LoadedEngine, Loader, missing_minimax
from ttt_tui.checker.host.recording import Recorder, def_line
from ttt_tui.checker.host.specification import FUNCTIONS, RIGHT_FUNCTIONS, Board, Function
from ttt_tui.engine.faults import FaultKind


def serve(loader: Loader, link: Link, *replaced: str) -> None:
    """Serve until the checker closes the pipe."""
    host = EngineHost(loader, link)
    if host.reply("load", replaced):
        for request in io.BufferedReader(link.requests):
            host.reply(*json.loads(request))


class EngineHost:
    def __init__(self, loader: Loader, link: Link) -> None:
        self._loader = loader
        self._link = link
        self._engine = LoadedEngine()
        self._replacements = ExitStack()

    def reply(self, request: str, *arguments: object) -> bool:
        """Carry out a request, and say whether that went without a fault."""
        began = time.process_time()
        try:
            reply = getattr(self, request)(*arguments)
        except BaseException as error:
            reply = self._link.describe(error)
        self._link.send(reply | {"seconds": time.process_time() - began})
        return "fault" not in reply

    def load(self, replaced: list[str]) -> Reply:
        """Import the engine, with right functions in place of some of its own."""
        self._engine = engine = self._loader.load()
        self._replacements.enter_context(engine.replacing(replaced))
        functions = {name: engine.names.get(name) for name in FUNCTIONS}
        defined = [
            n for n, each in functions.items() if callable(each) and each is not missing_minimax
        ]
        return {
            "defined": {name: self._line_of(engine.names[name]) for name in defined},
            "skipped": engine.skipped,
            "failed": list(map(self._link.describe, engine.failed)),
            "shape": _other_shape(engine.names["minimax"]) if "minimax" in defined else None,
            "printed": self._link.printed.since(0),
        }

    def move(self, position: str, seed: int) -> Reply:
        """The engine's move. The seed makes a random choice the same in every run."""
        random.seed(seed)
        before = random.getstate()
        move = self._engine.names["minimax"](_board(position))
        return _move_reply(move) | {"is_random": random.getstate() != before}

    def check(self, name: str, neighbours: str) -> Reply:
        """Try one of the assignment's functions, and record the simplest call that fails.

        Its neighbours are `right`, or `mended` where the assignment says what they must give, or
        its `own`.
        """
        engine = self._engine if neighbours == "own" else self._unused_engine
        function = engine.names[name]

        def watched(*arguments: object) -> object:
            self._link.call = partial(assignment.call_words, name, arguments)
            return function(*arguments)

        others = () if neighbours == "own" else RIGHT_FUNCTIONS.keys() - {name}
        with engine.replacing(others, keeps_habits=neighbours == "mended"):
            reply, arguments = assignment.check(name, watched)
            if arguments is not None:
                rows = arguments[0] if arguments else [[None] * 9]
                marks = "".join(mark or "." for row in rows for mark in row)
                reply["recording"] = self._recording(function, arguments, marks, in_detail=True)
        return reply

    def record(self, questions: list[tuple[str, int]], fresh: bool, in_detail: bool) -> Reply:
        """The calls made for each position and seed. A fresh engine remembers no earlier ones."""
        minimax = (self._loader.load() if fresh else self._engine).names["minimax"]
        recordings = []
        for position, seed in questions:
            random.seed(seed)
            marks = position.replace("/", "")
            recordings.append(self._recording(minimax, [_board(position)], marks, in_detail))
        return {"recordings": recordings}

    def _recording(self, function: Function, arguments: Any, marks: str, in_detail: bool) -> Reply:
        recorder = Recorder(self._link, marks, in_detail)
        try:
            result = function(*arguments)
        except BaseException as error:
            return recorder.stop() | {"failure": self._link.describe(error)}
        return recorder.stop() | {"pair": _move_reply(result).get("pair")}

    @cached_property
    def _unused_engine(self) -> LoadedEngine:
        return self._loader.load()

    def _line_of(self, function: Callable[..., Any]) -> int | None:
        code = getattr(inspect.unwrap(function), "__code__", None)
        return def_line(code) if code and code.co_filename == str(self._loader.file) else None


def _other_shape(minimax: Function) -> str | None:
    """The signature of a `minimax` that can't be called with a board alone."""
    try:
        inspect.signature(minimax).bind([])
    except TypeError:
        return f"it has minimax{inspect.signature(minimax)!s:.120}, not minimax(board)"
    except ValueError:  # A compiled function may not tell its signature.
        pass
    return None


def _board(position: str) -> Board:
    return [[None if mark == "." else mark for mark in row] for row in position.split("/")]


def _move_reply(move: Any) -> Reply:
    if pair := _pair(move):
        return {"pair": pair, "not_a_tuple": None if isinstance(move, tuple) else f"{move!r:.60}"}
    parts = move if isinstance(move, tuple | list) and len(move) == 2 else ()
    pair = next(filter(None, map(_pair, parts)), None)
    if pair and any(isinstance(part, Real) for part in parts):
        message = f"it returned {move!r:.60}, where the move alone is wanted"
        return {"fault": FaultKind.VALUE_AND_MOVE, "message": message, "pair": pair}
    message = f"it returned {move!r:.60}, which is no (row, column)"
    return {"fault": FaultKind.NO_MOVE, "message": message}


def _pair(move: Any) -> tuple[int, int] | None:
    with suppress(TypeError, ValueError, AttributeError):
        row, column = move
        if not isinstance(move, set | frozenset | dict) and bool not in (type(row), type(column)):
            return max(-999, min(row.__index__(), 999)), max(-999, min(column.__index__(), 999))
    return None
