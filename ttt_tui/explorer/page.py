"""A worksheet as one HTML page that needs no other file, and prints on A4 or Letter.

The tree is drawn in SVG, in units of a quarter of a millimetre. One that is too wide for the paper
is drawn in parts: a node with its children, and then what lies below each child.
"""

from collections.abc import Iterator, Sequence
from html import escape

from ttt_tui.explorer.moment import NodeState, NodeView
from ttt_tui.explorer.trees import Path
from ttt_tui.explorer.worksheet import Worksheet
from ttt_tui.game.position import Position

_PAPER_WIDTH = 720
_PAPER_HEIGHT = 600
"""The most that one part of the tree may take, which leaves room for the task above it."""
_MARGIN = 36
"""The room at the left, for "max" and "min"."""
_WIDEST_SLOT = 110
_CELL = 13
_LETTER = 8
_BOX = 24
_BRANCH = 48

_STYLE = """
@page { margin: 14mm; }
body { max-width: 180mm; margin: 0 auto; font: 10.5pt/1.35 sans-serif; }
body { color: black; background: white; }
@media screen { body { margin: 10mm auto; } }
header { display: flex; justify-content: space-between; align-items: baseline; }
h1 { font-size: 16pt; margin: 0; }
p { margin: 2mm 0; }
figure { margin: 4mm 0; break-inside: avoid; }
figcaption { font-weight: bold; }
svg { display: block; width: 100%; }
svg text { font-size: 13px; text-anchor: middle; dominant-baseline: central; }
svg .small { font-size: 10px; fill: #444; stroke: white; stroke-width: 4px; paint-order: stroke; }
svg .mark { font-size: 11px; }
svg .name { font-weight: bold; text-anchor: end; }
svg line, svg rect { stroke: black; fill: white; }
svg .cell { stroke: #888; stroke-width: 0.6; }
svg .best line { stroke-width: 2.5; }
svg .cut { opacity: 0.55; }
svg .cut line { stroke-dasharray: 3 3; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; margin: 3mm 0; }
th, td { border: 0.2mm solid #666; padding: 0 2mm; height: 6mm; text-align: left; }
th:nth-child(5) { width: 36%; }
tr { break-inside: avoid; }
.blank { display: inline-block; width: 40mm; border-bottom: 0.2mm solid black; }
"""
_BLANK = '<span class="blank"></span>'


def worksheet_page(sheet: Worksheet) -> str:
    """The page, in ASCII, so that no terminal's or shell's encoding can damage it."""
    title = escape(sheet.title)
    questions = sheet.last_questions()
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<header><h1>{title}</h1>{f'<span>Name: {_BLANK}</span>' * sheet.blank}</header>",
        *(f"<p>{escape(words)}</p>" for words in sheet.instructions()),
        *_figures(sheet, sheet.end.root),
        f"<table>\n<thead>{_row('th', sheet.columns)}</thead>",
        *(_row("td", fields) for fields in sheet.rows()),
        "</table>",
        *(f"<p>{text}: {escape(answer) or _BLANK}</p>" for text, answer in questions),
        "</body>\n</html>",
    ]
    return "\n".join(parts).encode("ascii", "xmlcharrefreplace").decode()


def _row(tag: str, fields: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(field)}</{tag}>' for field in fields)}</tr>"


def _figures(sheet: Worksheet, top: NodeView) -> Iterator[str]:
    """The tree from a node down, in as few parts as fit."""
    children = sheet.end.children(top)
    whole = _Figure(sheet, top, children, goes_on=True)
    if whole.fits or not children:
        yield whole.html()
        return
    start = 0
    while start < len(children):
        end = start + 1
        while end < len(children) and _Figure(sheet, top, children[start : end + 1]).fits:
            end += 1
        yield _Figure(sheet, top, children[start:end]).html()
        start = end
    for child in filter(sheet.end.has_children, children):
        yield from _figures(sheet, child)


class _Figure:
    """A node and some of its children. With `goes_on`, all that lies below those as well."""

    def __init__(
        self, sheet: Worksheet, top: NodeView, children: list[NodeView], goes_on: bool = False
    ) -> None:
        self._sheet = sheet
        self._end = sheet.end
        self._top = top
        self._children = children
        self._goes_on = goes_on
        self._best = set() if sheet.blank else {view.path for view in self._end.best_line()}
        board = self._end.tree.position(top.node)
        self._board_height = board.rules.height * _CELL + 4 if board else 0
        self._pitch = self._board_height + _BOX + _BRANCH
        self._sides: dict[int, str] = {}
        self._xs: dict[Path, float] = {}
        self._width = self._place(top, 0, 0)
        self._levels = max(map(len, self._xs)) - len(top.path) + 1
        self._height = self._levels * self._pitch - _BRANCH + 4
        self.fits = self._width <= _PAPER_WIDTH - _MARGIN and (
            self._height <= _PAPER_HEIGHT or not goes_on
        )

    def html(self) -> str:
        name = self._sheet.names.get(self._top.path, "")
        caption = f"<figcaption>Below {escape(name)}</figcaption>" if self._top.path else ""
        shapes = "\n".join(self._shapes(self._top))
        sides = "".join(
            _text(14, level * self._pitch + self._board_height + _BOX / 2 + 2, side, "small")
            for level, side in self._sides.items()
        )
        box = f"0 0 {_PAPER_WIDTH} {self._height}"
        return f'<figure>{caption}<svg viewBox="{box}">\n{sides}\n{shapes}\n</svg></figure>'

    def _below(self, view: NodeView) -> list[NodeView]:
        if view.path == self._top.path:
            return self._children
        return self._end.children(view) if self._goes_on else []

    def _place(self, view: NodeView, left: float, at_least: float) -> float:
        """Place a node over its children, from `left` on. Returns where they end."""
        children = self._below(view)
        needed = max(at_least, self._slot(view))
        if not children:
            self._xs[view.path] = left + needed / 2
            return left + needed
        for child in children:
            left = self._place(child, left, needed / len(children))
        self._xs[view.path] = (self._xs[children[0].path] + self._xs[children[-1].path]) / 2
        self._sides[len(view.path) - len(self._top.path)] = view.side
        return left

    def _slot(self, view: NodeView) -> float:
        """The width that a node needs. Its name stands to the left of its box."""
        position = self._end.tree.position(view.node)
        name = self._sheet.names.get(view.path, "")
        board = position.rules.width * _CELL + 8 if position else 0
        return max(board, self._box_width(view) + 2 + bool(name) * 2 * (len(name) * _LETTER + 4))

    def _box_width(self, view: NodeView) -> float:
        tree = self._end.tree
        if self._end.has_children(view) or tree.position(view.node):
            return 34
        return max(2, len(tree.value_words(tree.value(view.node)))) * _LETTER + 6

    def _point(self, view: NodeView) -> tuple[float, float]:
        """The middle of a node's top edge. A narrow tree is spread over the paper."""
        room = _PAPER_WIDTH - _MARGIN
        leaves = len(set(self._xs) - {path[:-1] for path in self._xs if path})
        width = max(self._width, min(room, leaves * _WIDEST_SLOT))
        x = _MARGIN + (room - width) / 2 + self._xs[view.path] * width / self._width
        return x, (len(view.path) - len(self._top.path)) * self._pitch + 2

    def _shapes(self, view: NodeView) -> Iterator[str]:
        x, y = self._point(view)
        bottom = y + self._board_height + _BOX
        for child in self._below(view):
            to_x, to_y = self._point(child)
            yield f'<g class="{self._style(child)}">'
            yield f'<line x1="{x:.1f}" y1="{bottom}" x2="{to_x:.1f}" y2="{to_y}"/>'
            # A number on every branch would be taken for a value, so they are given only at need.
            is_needed = self._board_height or self._sheet.is_sorted or not self._goes_on
            if is_needed and not self._end.tree.name(child.node):
                move = str(self._end.tree.move(view.node, child.node))
                yield _text(to_x + (x - to_x) * 0.2, to_y - _BRANCH * 0.2 - 1, move, "small")
            yield "</g>"
            yield from self._shapes(child)
        yield f'<g class="{self._style(view)}">'
        if position := self._end.tree.position(view.node):
            yield from _board(position, x, y)
        yield from self._box(view, x, y + self._board_height)
        yield "</g>"

    def _box(self, view: NodeView, x: float, y: float) -> Iterator[str]:
        """Max's box is square and min's is round. A given number has no box."""
        end = self._end
        width = self._box_width(view)
        value = "" if self._sheet.blank else end.value_span(view).text or "cut"
        if end.has_children(view) or end.tree.position(view.node):
            radius = _BOX / 2 if end.has_children(view) and not view.maximizing else 0
            size = f'width="{width}" height="{_BOX}" rx="{radius}"'
            yield f'<rect x="{x - width / 2:.1f}" y="{y}" {size}/>'
        else:
            value = end.tree.value_words(end.tree.value(view.node))
        yield _text(x, y + _BOX / 2, value)
        if name := self._sheet.names.get(view.path):
            yield _text(x - width / 2 - 3, y + _BOX / 2, name, "name")

    def _style(self, view: NodeView) -> str:
        if view.state is NodeState.CUT and not self._sheet.blank:
            return "cut"
        return "best" if view.path in self._best else ""


def _board(position: Position, middle: float, top: float) -> Iterator[str]:
    left = middle - position.rules.width * _CELL / 2
    for cell in range(position.rules.size):
        row, column = divmod(cell, position.rules.width)
        x = left + column * _CELL
        y = top + row * _CELL
        yield f'<rect class="cell" x="{x:.1f}" y="{y}" width="{_CELL}" height="{_CELL}"/>'
        if mark := position.mark_at(cell):
            yield _text(x + _CELL / 2, y + _CELL / 2, mark, "mark")


def _text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text class="{style}" x="{x:.1f}" y="{y:.1f}">{escape(words)}</text>'
