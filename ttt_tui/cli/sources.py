"""The boards that a SOURCE argument stands for."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from ttt_tui.cli.status import CHECK_FAILED, UNUSABLE
from ttt_tui.console.streams import Streams
from ttt_tui.game.errors import IncompleteError, InputError, UnreadableError, quoted
from ttt_tui.reading.lines import decode, lines_of
from ttt_tui.reading.options import Options
from ttt_tui.reading.positions import Reading
from ttt_tui.reading.source import read_boards

_PAUSE_IN_A_PASTE = 0.05


def names_a_file(source: str) -> bool:
    """Whether an argument stands for a file or standard input, rather than for itself."""
    return source == "-" or os.path.exists(source)


def lines_in(source: str) -> Iterator[str]:
    """The lines of a file, or of standard input for `-`."""
    try:
        stream = open(sys.stdin.fileno() if source == "-" else source, "rb", closefd=source != "-")  # noqa: SIM115
    except OSError as error:
        raise UnreadableError(f"can't read {quoted(source, 200)}: {error.strerror}") from None
    with stream:
        can_wait = not stream.seekable()
        for line in lines_of(decode(stream)):
            yield line
            if can_wait:
                sys.stdout.flush()  # Whoever writes the lines may be waiting for the last answer.


def read_source(source: str, options: Options) -> Iterator[Reading]:
    """The boards in a file, in standard input for `-`, or else in the argument itself."""
    if source == "-" and sys.stdin.isatty():
        print("Type or paste a board, in rows such as: O O X", file=sys.stderr)
        yield _typed_board(options)
    elif source == "-":
        yield from read_boards(lines_in(source), options, lambda: _is_quiet(0))
    elif names_a_file(source):
        is_a_pipe = not os.path.isfile(source)
        yield from read_boards(lines_in(source), options, lambda: is_a_pipe)
    else:
        try:
            yield from read_boards(lines_of(io.StringIO(source, newline=None)), options)
        except UnreadableError:
            raise UnreadableError(
                f"{quoted(source, 200)} is neither a file nor a board such as X../.O./..."
            ) from None


def refuse(line: int, error: InputError, streams: Streams, as_json: bool) -> int:
    """Keep a bad board's or game's place in the output. Returns `judge`'s status for it."""
    if as_json:
        streams.emit_error(error)
    else:
        streams.say(f"Invalid: {error}")
    streams.warn(f"line {line}: {error}")
    return UNUSABLE if isinstance(error, UnreadableError) else CHECK_FAILED


def _typed_board(options: Options) -> Reading:
    """The first board at a terminal, as soon as the lines that are typed make one."""
    lines = []
    for line in lines_in("-"):
        lines.append(line)
        if _is_quiet(_PAUSE_IN_A_PASTE):
            with suppress(UnreadableError):  # There is no board yet, but perhaps a title.
                reading = next(read_boards(lines, options))
                if not isinstance(reading.error, IncompleteError):
                    return reading
    return next(read_boards(lines, options))


def _is_quiet(seconds: float) -> bool:
    """Whether nothing more comes on standard input within some time."""
    if sys.platform == "win32":
        return True
    import select

    return not select.select([sys.stdin], [], [], seconds)[0]
