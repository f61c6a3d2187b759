"""Turns spans into Textual's content. No markup is parsed, so a user's text stays text."""

from collections.abc import Iterable
from itertools import groupby

from textual import content as textual_content
from textual.content import Content
from textual.style import Style

from ttt_tui.text.spans import Line, Role, Tint

_ROLES = {
    Role.PLAIN: "",
    Role.FAINT: "$faint-text",
    Role.GRID: "$grid-text",
    Role.STRONG: "bold",
    Role.ACCENT: "bold $accent",
    Role.X: "bold $x",
    Role.O: "bold $o",
    Role.WIN: "$win",
    Role.DRAW: "",
    Role.LOSS: "$loss",
    Role.ESTIMATE: "italic $estimate",
}
_TINTS = {Tint.NONE: "", Tint.TILE: "on $tile", Tint.MARKED: "$marked-text"}


def content(lines: Iterable[Line]) -> Content:
    """A click on a span that has a target finds it in `event.style.meta["target"]`."""
    pieces = []
    spans = []
    start = 0
    for line in lines:
        for target, run in groupby(line, key=lambda span: span.target):
            run_start = start
            for text, role, tint, _ in run:
                if style := f"{_ROLES[role]} {_TINTS[tint]}".strip():
                    spans.append(textual_content.Span(start, start + len(text), style))
                pieces.append(text)
                start += len(text)
            if target is not None:
                spans.append(
                    textual_content.Span(run_start, start, Style.from_meta({"target": target}))
                )
        pieces.append("\n")
        start += 1
    return Content("".join(pieces[:-1]), spans)
