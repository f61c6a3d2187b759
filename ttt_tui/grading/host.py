"""The script in an engine's own process. It imports nothing of ours, so the engine starts clean.

    host.py MEGABYTES command WORD...   becomes that command
    host.py MEGABYTES file PATH         answers for the file's `minimax`

For a file it writes `ready`, and then answers each position with `[row, column]`. In place of
either it may write `error` or `memory`, and the cause.
"""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

CANT_START = "the program can't be started"

_SET_PARENT_DEATH_SIGNAL = 1
_RESERVE = 4 << 20


def limit_memory(megabytes: int) -> None:
    import resource  # Not at the top, since Windows lacks it and `check` must live to say so.

    for kind, limit in ((resource.RLIMIT_DATA, megabytes << 20), (resource.RLIMIT_CORE, 0)):
        hard = resource.getrlimit(kind)[1]
        lowest = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
        resource.setrlimit(kind, (lowest, lowest))


def die_with_the_checker() -> None:
    """Linux can end this process even if the checker is killed outright."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)


def become(command: list[str]) -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Or it would inherit that Python ignores it.
    os.environ["PYTHONUNBUFFERED"] = "1"
    try:
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"{CANT_START}: {error.strerror}")


def load(path: str) -> Callable[[Any], Any]:
    """Import a file as its own runner would: beside its neighbours, and not as `__main__`."""
    folder, name = os.path.split(path)
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.argv = [path]
    module = type(sys)(name[:-3].strip("_"))
    module.__file__ = path
    sys.modules[module.__name__] = module
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), vars(module))
    minimax: Callable[[Any], Any] | None = getattr(module, "minimax", None)
    if minimax is None:
        raise NameError("the file defines no minimax(board)")
    return minimax


def answer(minimax: Callable[[Any], Any], question: str) -> str:
    rows = question.split()[0].split("/")
    move = minimax([[None if mark == "." else mark for mark in row] for row in rows])
    try:
        row, column = move
        if isinstance(move, set | frozenset | dict) or bool in (type(row), type(column)):
            raise TypeError
        row, column = row.__index__(), column.__index__()
    except (TypeError, ValueError, AttributeError):
        return f"error it returned {move!r:.60}, which is no (row, column)"
    return f"[{row}, {column}]"


def complaint(error: BaseException, path: str) -> str:
    """The engine's own error, with the last line of its own code that led there."""
    place, trace = "", error.__traceback__
    while trace:
        file = trace.tb_frame.f_code.co_filename
        if os.path.dirname(file) == os.path.dirname(path):
            place = f" ({os.path.basename(file)}, line {trace.tb_lineno})"
        trace = trace.tb_next
    if isinstance(error, MemoryError | SystemError):  # The latter, if calls use up the memory.
        return f"memory {place}"
    if isinstance(error, SystemExit):
        return f"error it called exit({'' if error.code is None else repr(error.code):.60}){place}"
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return f"error it asked for input{place}"
    return f"error {f'{type(error).__name__}: {error!s:.200}'.removesuffix(': ')}{place}"


def serve(path: str) -> None:
    # The conversation moves to descriptors of its own, out of the way of print() and input().
    questions = os.fdopen(os.dup(0))
    answers = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    try:
        minimax = load(path)
    except BaseException as error:
        print(*complaint(error, path).split(), file=answers)
        return
    print("ready", file=answers)
    reserve = bytearray(_RESERVE)  # Room to complain in, once the engine has taken all the rest.
    for question in questions:
        try:
            reply = answer(minimax, question)
        except BaseException as error:
            reserve.clear()
            reply = complaint(error, path)
        answers.write(" ".join(reply.split()) + "\n")


if __name__ == "__main__":
    limit_memory(int(sys.argv[1]))
    die_with_the_checker()
    if sys.argv[2] == "command":
        become(sys.argv[3:])
    else:
        serve(sys.argv[3])
