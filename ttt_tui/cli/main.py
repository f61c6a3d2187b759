"""Picks the command, and turns whatever goes wrong into a message and an exit status."""

import errno
import os
import sys
from importlib import import_module

from ttt_tui.cli.arguments import COMMANDS, Parser
from ttt_tui.cli.status import INTERRUPTED, OK, UNUSABLE
from ttt_tui.game.errors import InputError
from ttt_tui.text.streams import Streams


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    named = bool(words) and words[0] in COMMANDS
    name = words[0] if named else "play"
    _open_missing_streams()
    try:
        status = _run(name, words[named:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more on its way out, and must find nothing to complain of.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EIO):  # The reader, or the terminal, has gone.
            return OK
        print(f"ttt-tui: {error.strerror or error}", file=sys.stderr)
        return UNUSABLE
    return status


def _run(name: str, words: list[str]) -> int:
    command = import_module(f"ttt_tui.cli.{name}")
    parser = Parser(name)
    command.add_arguments(parser)
    args = parser.read(words)
    streams = Streams(getattr(args, "ascii", False))
    try:
        return int(command.run(args, streams))
    except InputError as error:
        if getattr(args, "json", False):
            streams.emit_error(error)
        streams.warn(str(error))
        return UNUSABLE


def _open_missing_streams() -> None:
    """A stream that was closed, as by `<&-`, behaves like an empty one."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
