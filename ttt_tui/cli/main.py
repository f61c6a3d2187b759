"""Picks the command, and turns whatever goes wrong into a message and an exit status."""

import atexit
import errno
import gc
import io
import os
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module

from ttt_tui.cli.arguments import COMMANDS, Parser
from ttt_tui.cli.status import INTERRUPTED, OK, UNUSABLE
from ttt_tui.console.limits import confine_process
from ttt_tui.console.streams import Streams
from ttt_tui.game import InputError

_NO_READER = (errno.EPIPE, errno.ECONNRESET, errno.EINVAL, errno.EIO)
"""A closed pipe is `EINVAL` on Windows, and a terminal that has hung up is `EIO`."""


def main(argv: list[str] | None = None) -> int:
    atexit.register(gc.freeze)  # A last search for garbage would add a tenth to a short command.
    _prepare_streams()
    try:
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        finally:
            sys.stdout.flush()
            # A file server may report a failed write only when a descriptor is closed.
            with suppress(io.UnsupportedOperation):
                os.close(os.dup(sys.stdout.fileno()))
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        has_gone = error.errno in _NO_READER and _reader_has_gone()
        if not has_gone:
            with suppress(OSError):
                cause = error.strerror or error
                print(f"ttt-tui: {cause}; the output may be incomplete", file=sys.stderr)
        _discard_unwritten_output()
        return OK if has_gone else UNUSABLE


def _run(words: list[str]) -> int:
    name, *words = words if words and words[0] in COMMANDS else ["play", *words]
    command = import_module(f"ttt_tui.cli.{name}")
    parser = Parser(name)
    command.add_arguments(parser)
    args = parser.read(words)
    streams = Streams(args.ascii, args.json)
    args.note = cache(streams.warn)  # Each note is given once.
    if args.guest:
        confine_process(streams.warn)
    try:
        return int(command.run(args, streams))
    except InputError as error:
        streams.refuse(error)
        return UNUSABLE


def _prepare_streams() -> None:
    """A stream that was closed, as by `<&-`, behaves like an empty one."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    # Under `PYTHONUNBUFFERED`, a write that a full disk cuts short would raise no error.
    output = sys.__stdout__
    if output and isinstance(output.buffer, io.RawIOBase) and output is sys.stdout:
        sys.stdout = open(output.fileno(), "w", encoding=output.encoding, closefd=False)  # noqa: SIM115


def _reader_has_gone() -> bool:
    """The same errors come from other files and pipes, so one more write tells whose it was."""
    try:
        if not os.path.isfile(sys.stdout.fileno()):
            os.write(sys.stdout.fileno(), b"\n")
    except OSError as error:
        return error.errno in _NO_READER
    return False


def _discard_unwritten_output() -> None:
    """Python flushes once more on its way out, and must find nothing to complain of."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())
