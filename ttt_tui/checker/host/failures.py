"""What a program's error was, and at which of its own lines."""

import errno
import io
import linecache
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr
from types import CodeType
from typing import Any

from ttt_tui.checker.sources import PYTHON
from ttt_tui.engine.faults import FaultKind

Reply = dict[str, Any]
"""A message from the host to the checker."""

_REFUSALS = (errno.EACCES, errno.EPERM, errno.EFBIG)


def function_of(code: CodeType) -> str:
    """A lambda or a comprehension is taken for a part of the function that has it."""
    names = [name for name in code.co_qualname.split(".") if not name.startswith("<")]
    return names[-1] if names else "<module>"


def describe(error: BaseException, is_own: Callable[[str], bool]) -> Reply:
    """Its `place` is the last line of the program's own code that led there, with its function."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line, function_of(frame.f_code)) for frame, line in frames]
    places = [place for place in places if is_own(place[0])]
    if isinstance(error, SyntaxError) and error.lineno and is_own(str(error.filename)):
        places.append((str(error.filename), error.lineno, "<module>"))
    if isinstance(error, RecursionError):  # It ends at any line, so take one that repeats.
        places = sorted(places[len(places) // 3 : 2 * len(places) // 3])[:1]
    place = places[-1] if places else None
    reply: Reply = {"place": place, "fault": FaultKind.EXIT}
    # Calls that use up the memory give a `SystemError`.
    if isinstance(error, MemoryError | SystemError):
        return reply | {"fault": FaultKind.MEMORY, "message": ""}
    if isinstance(error, SystemExit):
        status = "" if error.code is None else repr(error.code)
        return reply | {"message": f"it called exit({status:.60})"}
    if isinstance(error, EOFError) and place:
        return reply | {"message": "it asked for input"}
    statement = linecache.getline(*place[:2]).strip() if place else type(error).__name__
    reply |= {"fault": FaultKind.EXCEPTION, "message": _words(error), "statement": statement}
    return reply | {"error": type(error).__name__} | _what_it_lacked(error, statement)


def _words(error: BaseException) -> str:
    """Only Python's own display of an error has its suggestion, such as "Did you mean"."""
    cause = f"{error.msg} ({PYTHON})" if isinstance(error, SyntaxError) else error
    words = f"{type(error).__name__}: {cause}"
    if isinstance(error, NameError | AttributeError):
        with redirect_stderr(io.StringIO()) as shown:
            sys.__excepthook__(type(error), error, error.__traceback__)
        words = shown.getvalue().strip().rpartition("\n")[2] or words
    return " ".join(words[:200].removesuffix(": ").split())


def _what_it_lacked(error: BaseException, statement: str) -> Reply:
    """The path or statement that was `refused`, or the file or `module` that was `missing`."""
    for cause in filter(None, [error, error.__cause__ or error.__context__]):
        path = getattr(cause, "filename", None)
        path = os.path.abspath(path) if isinstance(path, str) else None
        if isinstance(cause, ModuleNotFoundError):
            return {"missing": os.path.abspath(f"{cause.name}.py"), "module": cause.name}
        if isinstance(cause, FileNotFoundError):
            return {"missing": path}
        is_offline = type(cause).__module__ == "socket"  # A name can't be looked up.
        if isinstance(cause, OSError) and (cause.errno in _REFUSALS or is_offline):
            return {"refused": path or statement}
    return {}
