"""The boards that a SOURCE argument stands for."""

import io
import os
import select
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from ttt_tui.cli.status import INTERRUPTED, OK, UNUSABLE
from ttt_tui.console.streams import Streams
from ttt_tui.game import IncompleteError, InputError, UnreadableError, quoted_path
from ttt_tui.reading.lines import decode, lines_of
from ttt_tui.reading.options import Options
from ttt_tui.reading.positions import Reading
from ttt_tui.reading.source import read_boards

T = TypeVar("T")

_PAUSE = 0.05


def names_a_file(source: str) -> bool:
    """Whether an argument stands for a file or standard input, rather than for itself."""
    return source == "-" or os.path.exists(source)


def has_input() -> bool:
    """Whether standard input is a pipe or a file, rather than a terminal or nothing."""
    with suppress(OSError):
        return not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)
    return False


def lines_in(source: str) -> Iterator[str]:
    """The lines of a file, or of standard input for `-`."""
    with _open(source) as stream:
        yield from _lines(stream)


def read_source(source: str | None, options: Options) -> Iterator[Reading]:
    """The boards in a file, in standard input for `-` or nothing, or else in the argument."""
    source = "-" if source is None else source
    if source == "-" and sys.stdin.isatty():
        print("Type or paste a board, in rows such as: O O X", file=sys.stderr)
        yield _typed_board(options)
    elif names_a_file(source):
        with _open(source) as stream:
            idle = None if stream.seekable() else lambda: _is_quiet(stream)
            yield from read_boards(_lines(stream), options, idle)
    else:
        try:
            yield from read_boards(lines_of(io.StringIO(source, newline=None)), options)
        except UnreadableError:
            raise UnreadableError(
                f"{quoted_path(source)} is neither a file nor a board such as X../.O./..."
            ) from None


def refuse(line: int, error: InputError, streams: Streams) -> None:
    """Keep a bad board's or game's place in the output."""
    streams.say(f"Invalid: {error}")
    streams.refuse(error, f"line {line}: ")


def work_on_each(
    found: Iterable[tuple[int, T | InputError]],
    work: Callable[[T], bool],
    streams: Streams,
) -> int:
    """Print a result or a refusal for each board or game. `work` is false if it is interrupted."""
    status = OK
    for count, (line, item) in enumerate(found):
        streams.show([[]] if count else [])
        if isinstance(item, InputError):
            refuse(line, item, streams)
            status = UNUSABLE
        elif not work(item):
            return INTERRUPTED
    return status


def _open(source: str) -> io.BufferedReader:
    try:
        return open(sys.stdin.fileno() if source == "-" else source, "rb", closefd=source != "-")
    except OSError as error:
        raise UnreadableError(f"can't read {quoted_path(source)}: {error.strerror}") from None


def _lines(stream: io.BufferedReader) -> Iterator[str]:
    can_wait = not stream.seekable()
    for line in lines_of(decode(stream)):
        yield line
        if can_wait:
            sys.stdout.flush()  # Whoever writes the lines may be waiting for the last answer.


def _typed_board(options: Options) -> Reading:
    """The first board at a terminal, as soon as the lines that are typed make one."""
    lines = []
    with _open("-") as stream:
        for line in _lines(stream):
            lines.append(line)
            if _is_quiet(stream):
                with suppress(UnreadableError):  # There is no board yet, but perhaps a title.
                    reading = next(read_boards(lines, options))
                    if not isinstance(reading.error, IncompleteError):
                        return reading
    return next(read_boards(lines, options))


def _is_quiet(stream: io.BufferedReader) -> bool:
    """Whether a terminal or a pipe has paused, as it does not in the middle of a paste."""
    if stream.closed:  # Its last line has been read.
        return False
    return sys.platform == "win32" or not select.select([stream], [], [], _PAUSE)[0]
