"""Answers the checker's requests about one Python file.

A request is a line of JSON: the name of one of `EngineHost`'s methods, and then its arguments. Each
gets one line of JSON in reply, and the first reply, unasked, says how the loading went. While a
reply is slow to come, lines with the key `running` say where the engine is.
"""

import ast
import errno
import inspect
import json
import linecache
import os
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cached_property
from numbers import Real
from pathlib import Path
from types import FrameType
from typing import Any, TextIO

from ttt_tui.checker.host import assignment
from ttt_tui.checker.host.loading import LoadedEngine, Loader
from ttt_tui.checker.host.recording import def_line, record_calls
from ttt_tui.checker.host.shapes import adapter_to_start_from, other_shape
from ttt_tui.checker.host.specification import FUNCTIONS, RIGHT_FUNCTIONS, Board
from ttt_tui.engine.faults import FaultKind

Reply = dict[str, Any]

_REFUSALS = (errno.EACCES, errno.EPERM, errno.EFBIG)
_RESERVE = 4 << 20
_WATCH_SECONDS = 0.1
_WATCH_STACK = 256 << 10


def serve(is_in_a_class: bool, path: str, adapter: str, *replaced: str) -> None:
    """Serve until the checker closes the pipe. `adapter` may be empty."""
    # The conversation moves to descriptors of its own, out of the way of print() and input().
    requests = os.fdopen(os.dup(0))
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.stdin, sys.stdout = (open(os.devnull, m, encoding="utf-8") for m in "rw")  # noqa: SIM115
    host = EngineHost(Loader(Path(path), Path(adapter) if adapter else None), replies)
    if is_in_a_class:
        _bar_this_package(replies)
    if host.reply("load", replaced):
        for request in requests:
            host.reply(*json.loads(request))


def _bar_this_package(replies: TextIO) -> None:
    """To import it ends the process, so that no `except` in the engine can hide the attempt."""

    class Finder:
        def find_spec(self, name: str, *_: object, **__: object) -> None:
            if name == "ttt_tui":
                message = "it imports ttt_tui, which can make its moves for it"
                print(json.dumps({"fault": FaultKind.BARRED, "message": message}), file=replies)
                os._exit(0)

    for name in [name for name in sys.modules if name.partition(".")[0] == "ttt_tui"]:
        del sys.modules[name]
    sys.meta_path.insert(0, Finder())


class EngineHost:
    def __init__(self, loader: Loader, replies: TextIO) -> None:
        self._loader = loader
        self._replies = replies
        self._engine = LoadedEngine()
        self._replacements = ExitStack()
        self._reserve = bytearray(_RESERVE)  # Room to reply in, once the engine has taken the rest.
        self._writing = threading.Lock()
        self._latest_call: tuple[str, tuple[object, ...]] | None = None
        self._frames: list[FrameType] | None = None
        """The engine's frames when it was last looked at, or `None` if it has replied since."""
        usual = threading.stack_size(_WATCH_STACK)  # A stack counts toward the memory limit.
        threading.Thread(target=self._watch, daemon=True).start()
        threading.stack_size(usual)

    def reply(self, request: str, *arguments: object) -> bool:
        """Carry out a request, and say whether that went without a fault."""
        try:
            reply = getattr(self, request)(*arguments)
        except BaseException as error:
            self._reserve.clear()
            reply = _fault(error, self._loader.is_own)
        with self._writing:
            self._frames = self._latest_call = None
            self._replies.write(f"{json.dumps(reply)}\n")
        return "fault" not in reply

    def load(self, replaced: list[str]) -> Reply:
        """Import the engine, with right functions in place of some of its own."""
        self._engine = engine = self._loader.load()
        self._replacements.enter_context(engine.replacing(replaced))
        defined = [name for name in FUNCTIONS if callable(engine.names.get(name))]
        shape = other_shape(engine.names["minimax"]) if "minimax" in defined else None
        return {
            "defined": {name: self._line_of(engine.names[name]) for name in defined},
            "skipped": engine.skipped,
            "failed": engine.failed,
            "shape": shape,
        }

    def write_adapter(self, by_trial: bool) -> Reply:
        """An adapter to start from, for an engine of another shape."""
        source = ast.parse(self._loader.source())
        return {
            "adapter": adapter_to_start_from(source, self._engine.modules[0] if by_trial else None)
        }

    def move(self, position: str, seed: int) -> Reply:
        """The engine's move. The seed makes a random choice the same in every run."""
        random.seed(seed)
        before = random.getstate()
        began = time.perf_counter()
        move = self._engine.names["minimax"](_board(position))
        seconds = time.perf_counter() - began
        return _move_reply(move) | {"seconds": seconds, "is_random": random.getstate() != before}

    def check(self, name: str, alone: bool) -> Reply:
        """Try one of the assignment's functions: alone, or with the others as they are written."""
        engine = self._unused_engine if alone else self._engine
        function = engine.names[name]

        def watched(*arguments: object) -> object:
            self._latest_call = name, arguments
            return function(*arguments)

        with engine.replacing(RIGHT_FUNCTIONS.keys() - {name} if alone else ()):
            return assignment.check(name, watched)

    def record(self, questions: list[tuple[str, int]], fresh: bool) -> Reply:
        """The calls made for each position and seed. A fresh engine remembers no earlier ones."""
        minimax = (self._loader.load() if fresh else self._engine).names["minimax"]
        recordings = []
        for position, seed in questions:
            random.seed(seed)
            recordings.append(record_calls(minimax, _board(position), self._loader.is_own))
        return {"recordings": recordings}

    @cached_property
    def _unused_engine(self) -> LoadedEngine:
        return self._loader.load()

    def _line_of(self, function: Callable[..., Any]) -> int | None:
        code = getattr(inspect.unwrap(function), "__code__", None)
        return def_line(code) if code and code.co_filename == str(self._loader.file) else None

    def _watch(self) -> None:
        while True:
            time.sleep(_WATCH_SECONDS)
            with self._writing, suppress(Exception):
                self._say_where_it_is()

    def _say_where_it_is(self) -> None:
        """An endless loop is in the deepest call that has lasted since the look before."""
        top = sys._current_frames()[threading.main_thread().ident or 0]
        stack = [frame for frame, _ in traceback.walk_stack(top)]
        frames = [frame for frame in stack if self._loader.is_own(frame.f_code.co_filename)]
        earlier = self._frames
        self._frames = frames
        lasting = [frame for frame in frames if frame in (earlier or ())] or frames[-1:]
        if earlier is not None and lasting:
            place = [lasting[0].f_code.co_filename, lasting[0].f_lineno]
            call = self._latest_call and assignment.call_words(*self._latest_call)
            self._replies.write(f"{json.dumps({'running': place, 'call': call})}\n")


def _board(position: str) -> Board:
    return [[None if mark == "." else mark for mark in row] for row in position.split("/")]


def _move_reply(move: Any) -> Reply:
    if pair := _pair(move):
        return {"pair": pair, "not_a_tuple": None if isinstance(move, tuple) else f"{move!r:.60}"}
    parts = move if isinstance(move, tuple | list) and len(move) == 2 else ()
    has_both = any(map(_pair, parts)) and any(isinstance(part, Real) for part in parts)
    kind = FaultKind.VALUE_AND_MOVE if has_both else FaultKind.NO_MOVE
    return {"fault": kind, "message": f"it returned {move!r:.60}, which is no (row, column)"}


def _pair(move: Any) -> tuple[int, int] | None:
    with suppress(TypeError, ValueError, AttributeError):
        row, column = move
        if not isinstance(move, set | frozenset | dict) and bool not in (type(row), type(column)):
            return max(-999, min(row.__index__(), 999)), max(-999, min(column.__index__(), 999))
    return None


def _fault(error: BaseException, is_own: Callable[[str], bool]) -> Reply:
    """The engine's own error, with the last line of its own code that led there."""
    place = None
    for frame, line in traceback.walk_tb(error.__traceback__):
        if is_own(frame.f_code.co_filename):
            place = frame.f_code.co_filename, line
    # Calls that use up the memory give a `SystemError`.
    if isinstance(error, MemoryError | SystemError):
        return {"fault": FaultKind.MEMORY, "message": "", "place": place}
    if isinstance(error, SystemExit):
        status = "" if error.code is None else repr(error.code)
        return {"fault": FaultKind.EXIT, "message": f"it called exit({status:.60})", "place": place}
    if isinstance(error, EOFError) and place:
        return {"fault": FaultKind.EXIT, "message": "it asked for input", "place": place}
    detail = str(error)
    if isinstance(error, SyntaxError) and error.lineno and is_own(str(error.filename)):
        place = str(error.filename), error.lineno
        detail = error.msg
    if isinstance(error, RecursionError):
        place = _repeated_call(error, is_own)
    name = type(error).__name__
    message = " ".join(f"{name}: {detail:.200}".removesuffix(": ").split())
    reply = {"fault": FaultKind.EXCEPTION, "message": message, "place": place, "error": name}
    return reply | _what_it_lacked(error, linecache.getline(*place).strip() if place else name)


def _what_it_lacked(error: BaseException, statement: str) -> Reply:
    """The path or the statement that was `refused`, or the file that was `missing`, if any."""
    for cause in filter(None, [error, error.__cause__ or error.__context__]):
        path = getattr(cause, "filename", None)
        path = os.path.abspath(path) if isinstance(path, str) else None
        if isinstance(cause, ModuleNotFoundError):
            return {"missing": os.path.abspath(f"{cause.name}.py")}
        if isinstance(cause, FileNotFoundError):
            return {"missing": path}
        is_offline = type(cause).__module__ == "socket"  # A name can't be looked up.
        if isinstance(cause, OSError) and (cause.errno in _REFUSALS or is_offline):
            return {"refused": path or statement}
    return {}


def _repeated_call(error: RecursionError, is_own: Callable[[str], bool]) -> tuple[str, int] | None:
    """A recursion ends at whichever line happens to be running, so take the one that repeats."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    middle = places[len(places) // 3 : 2 * len(places) // 3]
    return min((place for place in middle if is_own(place[0])), default=None)
