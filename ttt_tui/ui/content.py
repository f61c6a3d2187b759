"""Turns spans into Textual's content. No markup is parsed, so a user's text stays text."""

from collections.abc import Iterable
from itertools import groupby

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
    return Content("\n").join(map(_line_content, lines))


def _line_content(line: Line) -> Content:
    runs = []
    for target, spans in groupby(line, key=lambda span: span.target):
        parts = ((text, f"{_ROLES[role]} {_TINTS[tint]}".strip()) for text, role, tint, _ in spans)
        run = Content.assemble(*parts)
        runs.append(run if target is None else run.stylize(Style.from_meta({"target": target})))
    return Content.assemble(*runs)
