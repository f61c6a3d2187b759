"""The source of the function that a search runs, with the running line marked."""

import inspect
import re
from collections.abc import Callable
from functools import cache

from ttt_tui.explorer.moment import Moment
from ttt_tui.text.layout import wrap
from ttt_tui.text.spans import Line, Role, Span, Tint

_FEW_ROWS = 5
_KEYWORDS = re.compile(r"\b(def|if|else|for|in|while|return|break|not|or|and)\b")


@cache
def source_of(function: Callable[..., float]) -> list[str]:
    return [line.partition("  # noqa")[0] for line in inspect.getsource(function).splitlines()]


def source_lines(moment: Moment, width: int, height: int, asking: bool = False) -> list[Line]:
    """As many lines as fit around the running one, with its values under it.

    While a quiz is asking, no line is marked, since the running line would give the answer away.
    """
    source = source_of(type(moment.trace).FUNCTION)
    running, values = -1, ""
    if not asking:
        start, values = moment.running_line()
        running = next(row for row, line in enumerate(source) if line.lstrip().startswith(start))
    indents = [(len(line) - len(line.lstrip())) // 2 for line in source]  # Half saves room.
    if height < _FEW_ROWS:  # What the lines around the running one share is left out too.
        indents = [max(0, indent - min(indents[max(0, running) :][:2])) for indent in indents]
    blocks = [
        _wrapped(line.lstrip(), indent, width, is_running=row == running)
        for row, (line, indent) in enumerate(zip(source, indents, strict=True))
    ]
    if values:
        blocks[running].append([Span(f"{'':{indents[running] + 4}}{values}", Role.ACCENT)])
    lines = [line for block in blocks for line in block]
    first = len(lines) - height
    if not asking:
        before = max(0, height - len(blocks[running])) // 2
        first = min(first, sum(map(len, blocks[:running])) - before)
    return lines[max(0, first) :][:height]


def _wrapped(code: str, indent: int, width: int, is_running: bool) -> list[Line]:
    tint = Tint.MARKED if is_running else Tint.NONE
    plain = Role.GRID if code.startswith("trace.") else Role.PLAIN
    pieces = enumerate(_KEYWORDS.split(code))
    spans = [Span(piece, Role.O if n % 2 else plain, tint) for n, piece in pieces]
    first, *rest = wrap(spans, max(1, width - 2 - indent), indent=4)
    marker, margin = Span("▸ " if is_running else "  ", Role.ACCENT), Span(" " * indent)
    return [[marker, margin, *first], *([Span("  "), margin, *line] for line in rest)]
