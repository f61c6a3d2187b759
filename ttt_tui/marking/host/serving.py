"""Answers the checker's requests about one Python file.

Each reply is one line of JSON. The first says how the loading went. After that, a request is a
position, or the name of a function to check and the seconds for that.
"""

import inspect
import json
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from numbers import Real
from typing import Any, TextIO

from ttt_tui.engine.faults import Fault, FaultKind
from ttt_tui.marking.host import assignment
from ttt_tui.marking.host.loading import load

_RESERVE = 4 << 20


def serve(path: str, adapter: str | None = None) -> None:
    # The conversation moves to descriptors of its own, out of the way of print() and input().
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.stdin, sys.stdout = (open(os.devnull, m, encoding="utf-8") for m in "rw")  # noqa: SIM115
    files = [path, *filter(None, [adapter])]
    try:
        names, skipped = load(path, adapter)
        defined = [name for name in assignment.FUNCTIONS if callable(names.get(name))]
        shape = _other_shape(names["minimax"]) if "minimax" in defined else None
    except BaseException as error:
        print(json.dumps({"fault": _fault(error, files)}), file=replies)
        return
    print(json.dumps({"defined": defined, "skipped": skipped, "shape": shape}), file=replies)
    reserve = bytearray(_RESERVE)  # This is room to reply in, once the engine has taken the rest.
    for subject, detail in map(str.split, requests):
        try:
            if subject in assignment.FUNCTIONS:
                reply = _check(subject, names[subject], float(detail), replies)
            else:
                reply = _answer(names["minimax"], subject)
        except BaseException as error:
            reserve.clear()
            reply = {"fault": _fault(error, files)}
        replies.write(f"{json.dumps(reply)}\n")


def _check(
    name: str, function: Callable[..., Any], seconds: float, replies: TextIO
) -> dict[str, Any]:
    """If the time runs out, another thread replies with the call that is still running."""
    latest: tuple[object, ...] = ()

    @wraps(function)
    def watched(*arguments: object) -> object:
        nonlocal latest
        latest = arguments
        return function(*arguments)

    def give_up() -> None:
        call = assignment.call_words(name, latest)
        message = f"{call} was still running when the {seconds:g} s for all boards were up"
        print(json.dumps({"overrun": message}), file=replies)

    timer = threading.Timer(seconds, give_up)
    timer.start()
    try:
        return assignment.check(name, watched)
    finally:
        timer.cancel()


def _other_shape(minimax: Callable[..., Any]) -> str | None:
    """The signature of a `minimax` that can't be called with a board alone."""
    try:
        inspect.signature(minimax).bind([])
    except TypeError:
        return f"it has minimax{inspect.signature(minimax)!s:.120}, not minimax(board)"
    except ValueError:  # A compiled function may not tell its signature.
        pass
    return None


def _answer(minimax: Callable[..., Any], position: str) -> dict[str, Any]:
    rows = position.split("/")
    move = minimax([[None if mark == "." else mark for mark in row] for row in rows])
    if pair := _pair(move):
        return {"pair": pair} | (
            {} if isinstance(move, tuple) else {"not_a_tuple": f"{move!r:.60}"}
        )
    parts = move if isinstance(move, tuple | list) and len(move) == 2 else ()
    has_both = any(map(_pair, parts)) and any(isinstance(part, Real) for part in parts)
    message = f"it returned {move!r:.60}, which is no (row, column)"
    return {"fault": Fault(FaultKind.VALUE_AND_MOVE if has_both else FaultKind.NO_MOVE, message)}


def _pair(move: Any) -> tuple[int, int] | None:
    with suppress(TypeError, ValueError, AttributeError):
        row, column = move
        if not isinstance(move, set | frozenset | dict) and bool not in (type(row), type(column)):
            return max(-999, min(row.__index__(), 999)), max(-999, min(column.__index__(), 999))
    return None


def _fault(error: BaseException, files: list[str]) -> Fault:
    """The engine's own error, with the last line of its own code that led there."""
    place, trace = "", error.__traceback__
    while trace:
        file = trace.tb_frame.f_code.co_filename
        if os.path.dirname(file) == os.path.dirname(files[0]) or file in files:
            place = f"{os.path.basename(file)}, line {trace.tb_lineno}"
        trace = trace.tb_next
    name = type(error).__name__
    # Calls that use up the memory give a `SystemError`.
    if isinstance(error, MemoryError | SystemError):
        return Fault(FaultKind.MEMORY, "", place)
    if isinstance(error, SystemExit):
        status = "" if error.code is None else repr(error.code)
        return Fault(FaultKind.EXIT, f"it called exit({status:.60})", place)
    if isinstance(error, EOFError) and place:
        return Fault(FaultKind.EXIT, "it asked for input", place)
    # A recursion ends at whichever line happens to be running, so its place tells nothing.
    place = "" if isinstance(error, RecursionError) else place
    message = " ".join(f"{name}: {error!s:.200}".removesuffix(": ").split())
    return Fault(FaultKind.EXCEPTION, message, place, name)
