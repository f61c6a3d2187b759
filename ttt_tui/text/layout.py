"""Fits spans into a space, by wrapping them or by placing them on a sheet."""

import math
import re
from collections.abc import Iterable
from itertools import chain, groupby
from operator import itemgetter

from ttt_tui.text.spans import Line, Lines, Role, Span, Tint

_Piece = tuple[str, Role, Tint, tuple[int, ...] | str | None]
"""The fields of a span. A sheet holds many, and a plain tuple is quicker to make."""


def width_of(line: Line) -> int:
    return sum(len(span.text) for span in line)


def wrap(line: Line, width: int, indent: int = 0) -> Lines:
    """Break a line at spaces, and within a word only if it is wider than the space."""
    lines: Lines = [[]]
    longest = max(1, width - indent)
    for span in line:
        for word in re.findall(rf"[^ ]{{1,{longest}}} *| +", span.text):
            if lines[-1] and width_of(lines[-1]) + len(word.rstrip()) > width:
                lines.append([Span(" " * indent)] if indent else [])
            lines[-1].append(span._replace(text=word))
    return list(map(joined, lines))


def beside(picture: Lines, words: Line, width: int) -> Lines:
    """Words that run down the right of a picture, and then on below it."""
    margin = max(map(width_of, picture), default=0) + 2
    narrow = iter(wrap(words, max(1, width - margin)))
    lines = [[*row, Span(" " * (margin - width_of(row))), *next(narrow, [])] for row in picture]
    below = list(chain(*narrow))
    return lines + wrap(below, width) if below else lines


def joined(pieces: Iterable[_Piece]) -> Line:
    """The same line in the fewest spans. Each span adds to the bytes that a terminal is sent."""
    runs = groupby(pieces, key=itemgetter(1, 2, 3))
    return [Span("".join(map(itemgetter(0), run)), *style) for style, run in runs]


def meter(done: int, total: int, width: int, role: Role = Role.WIN) -> Line:
    """A bar of progress. It rounds up, so that the first step shows."""
    filled = math.ceil(width * min(done, total) / total) if total else 0
    return [Span("■" * filled, role), Span("·" * (width - filled), Role.GRID)]


class Sheet:
    """A rectangle of characters, to write on anywhere. What falls outside it is dropped."""

    def __init__(self, width: int, height: int, role: Role = Role.PLAIN) -> None:
        self.width = width
        self.height = height
        self._rows: list[list[_Piece]] = [[Span(" ", role)] * width for _ in range(height)]

    def put(
        self,
        x: int,
        y: int,
        text: str,
        role: Role = Role.PLAIN,
        tint: Tint = Tint.NONE,
        target: tuple[int, ...] | None = None,
    ) -> None:
        """Write some text, with its first character in column `x` of row `y`."""
        if 0 <= y < self.height:
            row = self._rows[y]
            for column in range(max(0, x), min(self.width, x + len(text))):
                row[column] = (text[column - x], role, tint, target)

    def centre(self, y: int, text: str, role: Role = Role.PLAIN) -> None:
        self.put((self.width - len(text)) // 2, y, text, role)

    def lines(self) -> Lines:
        return list(map(joined, self._rows))
