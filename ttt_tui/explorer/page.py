"""A worksheet as one HTML page that needs no other file, and prints on A4 or Letter.

The tree is drawn in SVG, in units of a quarter of a millimetre. One that is too wide for the paper
is drawn in parts: a node with its children, and then what lies below each child.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape

from ttt_tui.explorer.moment import NodeState, NodeView
from ttt_tui.explorer.placing import Below, Columns, Reach, place_whole
from ttt_tui.explorer.worksheet import Worksheet
from ttt_tui.game import Position

_PAPER_WIDTH = 720
_PAPER_HEIGHT = 600
"""The most that one part of the tree may take, which leaves room for the task above it."""
_MARGIN = 36
"""The room at the left, for "max" and "min"."""
_ROOM = _PAPER_WIDTH - _MARGIN
_SPACINGS = range(110, -1, -10)
"""The least width of a node, from the roomiest to the closest."""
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
        *_Drawing(sheet).figures(sheet.moment.root),
        f"<table>\n<thead>{_row('th', sheet.columns)}</thead>",
        *(_row("td", fields) for fields in sheet.rows()),
        "</table>",
        *(f"<p>{text}: {escape(answer) or _BLANK}</p>" for text, answer in questions),
        "</body>\n</html>",
    ]
    return "\n".join(parts).encode("ascii", "xmlcharrefreplace").decode()


def _row(tag: str, fields: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(field)}</{tag}>' for field in fields)}</tr>"


class _Drawing:
    def __init__(self, sheet: Worksheet) -> None:
        self._sheet = sheet
        self._moment = sheet.moment
        self._best = sheet.moment.best_line()
        board = sheet.moment.root.position
        self._board_height = board.rules.height * _CELL + 4 if board else 0
        self._pitch = self._board_height + _BOX + _BRANCH

    def figures(self, top: NodeView) -> Iterator[str]:
        """The tree from a node down, whole if it fits and otherwise in parts."""
        if whole := self._place(top, self._moment.children):
            # A number on every branch would be taken for a value, so they are given only at need.
            yield self._figure(top, whole, bool(top.position) or self._sheet.is_sorted)
            return
        children = self._moment.children(top)
        count = _ROOM // max(sum(self._extent(child, 0)) for child in children)
        for start in range(0, len(children), count):
            part = {top: children[start : start + count]}
            yield self._figure(top, self._place(top, part.get), has_moves=True)
        for child in children:
            if child.has_children:
                yield from self.figures(child)

    def _place(self, top: NodeView, below: Below) -> Columns:
        levels = (_PAPER_HEIGHT + _BRANCH) // self._pitch
        for spacing in _SPACINGS:
            extent = partial(self._extent, spacing=spacing)
            if columns := place_whole(top, below, extent, 0, _ROOM, levels):
                break
        return columns

    def _extent(self, view: NodeView, spacing: int) -> Reach:
        """A node's name stands to the left of its box, and as much is kept free on the right."""
        name = self._sheet.names.get(view.path)
        board = view.position.rules.width * _CELL + 8 if view.position else 0
        box = _box_width(view) + 2 + (2 * (len(name) * _LETTER + 4) if name else 0)
        half = max(spacing, board, box) // 2
        return half, half

    def _figure(self, top: NodeView, columns: Columns, has_moves: bool) -> str:
        xs = {view.path: _MARGIN + column for view, column in columns.items()}
        ys = {view: (len(view.path) - len(top.path)) * self._pitch + 2 for view in columns}
        sides = {y + self._board_height: view.side for view, y in ys.items() if view.has_children}
        shapes = [_text(14, y + _BOX / 2, side, "small") for y, side in sides.items()]
        for view, y in ys.items():
            x = xs[view.path]
            style = "cut" if view.state is NodeState.CUT else "best" if view in self._best else ""
            shapes.append(f'<g class="{style}">')
            if view != top:
                above = xs[view.path[:-1]]
                shapes.append(f'<line x1="{above}" y1="{y - _BRANCH}" x2="{x}" y2="{y}"/>')
                if has_moves and not view.name:
                    move = str(self._moment.tree.move(view.parent, view.node))
                    shapes.append(_text(x + (above - x) / 5, y - _BRANCH / 5 - 1, move, "small"))
            if view.position:
                shapes += _board(view.position, x, y)
            shapes += [*self._box(view, x, y + self._board_height), "</g>"]
        name = self._sheet.names.get(top.path, "")
        caption = f"<figcaption>Below {escape(name)}</figcaption>" if top.path else ""
        height = max(ys.values()) + self._board_height + _BOX + 2
        start = f'<figure>{caption}<svg viewBox="0 0 {_PAPER_WIDTH} {height}">'
        return "\n".join([start, *shapes, "</svg></figure>"])

    def _box(self, view: NodeView, x: int, y: int) -> Iterator[str]:
        """Max's box is square and min's is round. A given number has no box."""
        width = _box_width(view)
        left = x - width // 2
        if not view.given:
            radius = _BOX / 2 if view.has_children and not view.maximizing else 0
            yield f'<rect x="{left}" y="{y}" width="{width}" height="{_BOX}" rx="{radius}"/>'
        value = "cut" if view.state is NodeState.CUT else self._moment.value_span(view).text
        yield _text(x, y + _BOX / 2, view.given or value)
        if name := self._sheet.names.get(view.path):
            yield _text(left - 3, y + _BOX / 2, name, "name")


def _box_width(view: NodeView) -> int:
    return max(2, len(view.given)) * _LETTER + 6 if view.given else 34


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
