"""Fitting spans into a space: wrapping, spreading, scrolling and free placing."""

import re
from collections.abc import Iterable
from itertools import groupby

from ttt_tui.text.spans import Line, Role, Span


def width_of(line: Line) -> int:
    return sum(len(span.text) for span in line)


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Break a line at spaces, and within a word only if it is wider than the space."""
    lines: list[Line] = [[]]
    longest = max(1, width - indent)
    for text, role in line:
        for word in re.findall(rf"[^ ]{{1,{longest}}} *| +", text):
            if lines[-1] and width_of(lines[-1]) + len(word.rstrip()) > width:
                lines.append([Span(" " * indent)] if indent else [])
            lines[-1].append(Span(word, role))
    return lines


def wrap_paragraphs(paragraphs: Iterable[Line], width: int) -> list[Line]:
    return [line for paragraph in paragraphs for line in wrap(paragraph, width)]


def meter(done: int, total: int, width: int) -> Line:
    """A bar of progress. It rounds up, so that the first step shows."""
    filled = -(-width * done // total)
    return [Span("━" * filled, Role.WIN), Span("·" * (width - filled), Role.GRID)]


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end, or only the left one if there is no room for both."""
    gap = width - width_of(left) - width_of(right)
    return [*left, Span(" " * gap), *right] if gap > 0 else left


def window(count: int, room: int, focus: int) -> range:
    """Which of so many items to show, so that one of them is as near the middle as can be."""
    start = max(0, min(focus - room // 2, count - room))
    return range(start, min(count, start + max(0, room)))


class Sheet:
    """A rectangle of characters, to write on anywhere. What falls outside it is dropped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._cells: list[list[tuple[str, Role | None]]] = [
            [(" ", None)] * width for _ in range(height)
        ]

    def put(self, x: int, y: int, text: str, role: Role = Role.PLAIN) -> None:
        if 0 <= y < self.height:
            for column in range(max(0, x), min(self.width, x + len(text))):
                self._cells[y][column] = (text[column - x], role)

    def centre(self, y: int, text: str, role: Role = Role.PLAIN) -> None:
        self.put((self.width - len(text)) // 2, y, text, role)

    def lines(self) -> list[Line]:
        return list(map(_joined, self._cells))


def _joined(cells: list[tuple[str, Role | None]]) -> Line:
    """As few spans as can be, since each costs bytes. A blank joins the span beside it."""
    role = next((role for _, role in cells if role), Role.PLAIN)
    filled = [(char, role := own or role) for char, own in cells]
    return [
        Span("".join(char for char, _ in run), role)
        for role, run in groupby(filled, key=lambda cell: cell[1])
    ]
