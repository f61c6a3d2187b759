"""Bytes to lines of plain, lower-case text."""

import io
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import TextIO

from ttt_tui.game import UnreadableError

LONGEST_LINE = 64 * 1024

_LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+"),  # These draw boxes.
        **dict.fromkeys("│┃║‖¦", "|"),
        **dict.fromkeys("─━═−–—", "-"),
        **dict.fromkeys("\u2018\u2019", "'"),
        **dict.fromkeys("\u201c\u201d", '"'),
        **dict.fromkeys("\ufeff\u200b\u200d\ufe0e\ufe0f\u20e3"),  # These are invisible.
    }
)
_DECORATION = re.compile(
    r"^\s*```[a-z]+\s*$|\x1b\[[0-9;]*m|[\x1a`]"  # Code fences, colours and the DOS end of file.
    r"|(?<=\d)(\.0++)?e\+00\b"  # NumPy saves 1 as 1.000e+00.
    r"|^\s*(?:>+|(?:in|out) ?\[\d+\]:)(?: |$)"  # Prompts and quoted replies.
)
_EMOJI_NAME = r":([xo]):|:(?:white|black)_\w+_square:"
_BOXED_CELLS = r"\s*+(\[[^\[\],]{0,3}\]\s*+){2,}"  # As in [x][ ][o].
_UNDERLINED_CELLS = r"[\s|]*+(_[xo\d_]_[\s|]*+){3,}"  # As in _x_|_o_|___.
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(stream: io.BufferedReader) -> TextIO:
    """The text of a stream in UTF-8, UTF-16 or UTF-32."""
    import json  # A position on the command line starts sooner without it.

    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors="replace")


def lines_of(text: TextIO) -> Iterator[str]:
    """Each line as it arrives. Raises `UnreadableError` at a binary or overlong one."""
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 2), ""), 1):
        if _BINARY.search(line):
            raise UnreadableError("this is binary data; save it as plain text, CSV or JSON")
        if len(line := line.removesuffix("\n")) > LONGEST_LINE:
            raise UnreadableError(
                f"line {number} is over 64 kB long; put each board on its own line"
            )
        yield line


@lru_cache(maxsize=64)  # The same few cells fill every list.
def tidy(line: str) -> str:
    """A line in lower case and plain characters, without what terminals and chats add to it."""
    if not line.isascii():
        line = unicodedata.normalize("NFKC", line).translate(_LOOKALIKES)
    line = _DECORATION.sub("", line.lower())
    line = re.sub(_EMOJI_NAME, lambda emoji: emoji[1] or ".", line) if ":" in line else line
    if "]" in line and re.fullmatch(_BOXED_CELLS, line):
        return "|".join(cell.strip() or "." for cell in re.findall(r"\[(.*?)\]", line))
    if "_|" in line and re.fullmatch(_UNDERLINED_CELLS, line) and line.strip("_| "):
        return line.replace("_", " ")
    return line
