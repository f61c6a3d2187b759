"""A search drawn from the top down: boards or numbers, joined by branches.

A tree that fits is drawn whole, with each node in the place that it has at the end. Of a larger one
the drawing keeps the root, and the way to the node in question. It never needs to be scrolled.
"""

from collections.abc import Collection, Mapping
from functools import cache, partial
from typing import NamedTuple

from ttt_tui.console.charset import SPELLED_OUT
from ttt_tui.explorer.moment import Moment, NodeState, NodeView, Question, QuestionKind
from ttt_tui.explorer.placing import Columns, Reach, place_along, place_whole
from ttt_tui.explorer.trees import Path
from ttt_tui.game import Position
from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Lines, Role, Span, Tint, accent, bad, faint, player_role, strong
from ttt_tui.text.words import counted

_MARGIN = 4
"""The columns at the left, for "max" and "min"."""
_NUMBER_SPACINGS = ((8, 4), (5, 2), (4, 2), (3, 1), (2, 2), (1, 1))
_BOARD_SPACINGS = ((6, 4), (2, 2), (1, 0), (0, 0))
"""The spare columns for each leaf and after each family, from the roomiest to the closest."""

_JOINTS = {
    (False, False): "────",
    (False, True): "│╮╭┬",
    (True, False): "│╯╰┴",
    (True, True): "│┤├┼",
}
"""By whether a joint goes up and whether it goes down: with no arm, a left, a right or both."""

_GIVEN_AWAY_BY: dict[QuestionKind | None, set[QuestionKind]] = {
    QuestionKind.ALPHA: {QuestionKind.BETA, QuestionKind.CUT, QuestionKind.VALUE},
    QuestionKind.BETA: {QuestionKind.CUT, QuestionKind.VALUE},
    QuestionKind.VALUE: {QuestionKind.ALPHA, QuestionKind.BETA},
}
"""What else is hidden at the node of a question, since it would answer this one or the next."""


class Viewing(NamedTuple):
    """What the reader of a drawing is to see, and what not."""

    marked: Path | None = None
    """A node to mark and keep in view, in place of the one that the search is at."""
    question: Question | None = None
    """Its node is marked, and nothing that would answer it is shown."""
    given: str | None = None
    """The answer that was given to the question. With it, the right one is shown on the node."""
    unknown: Collection[Path] = ()
    """Nodes that show a question mark for their value."""
    windows: bool = True
    """Whether α and β are shown."""
    names: Mapping[Path, str] = {}
    """A worksheet's names. With them every node is drawn, whether it was visited or not."""
    ascii_only: bool = False

    def spelled(self, text: str) -> str:
        """In ASCII a bound is `>=3`, so the pointer before a node can't be `>`."""
        return text.translate(SPELLED_OUT).replace("▸", "@") if self.ascii_only else text

    def calls(self, moment: Moment) -> list[NodeView]:
        """The calls under way, down to the node of the question if there is one."""
        return moment.way_to(self.question.path) if self.question else moment.path

    def kind_at(self, view: NodeView) -> QuestionKind | None:
        """The kind of the question, if it is about this node."""
        return self.question.kind if self.question and self.question.path == view.path else None

    def asks(self, kind: QuestionKind, view: NodeView) -> bool:
        """Whether this is what the question is waiting to be told about a node."""
        return self.kind_at(view) is kind and self.given is None

    def hides(self, kind: QuestionKind, view: NodeView) -> bool:
        return self.asks(kind, view) or kind in _GIVEN_AWAY_BY.get(self.kind_at(view), ())

    def window_words(self, view: NodeView) -> list[str]:
        """A node's α and β, as far as they are to be shown."""
        if not self.windows or not view.has_children:
            return []
        shown = []
        kinds = (QuestionKind.ALPHA, QuestionKind.BETA)
        for kind, words in zip(kinds, view.window_words, strict=False):
            if self.hides(kind, view):
                words = f"{words[0]} ?" if self.asks(kind, view) else ""
            shown.append(self.spelled(words))
        return shown


def diagram_lines(moment: Moment, viewing: Viewing, width: int, height: int) -> Lines:
    return Diagram(moment, viewing, width, height).lines()


class Diagram:
    """One moment, drawn in a space. A click on a node gives that node's path."""

    def __init__(self, moment: Moment, viewing: Viewing, width: int, height: int) -> None:
        self._moment = moment
        self._viewing = viewing
        self._sheet = Sheet(width, height)
        self._room = width - _MARGIN
        self._board = moment.path[0].position
        self._rows = self._board.rules.height if self._board else 1
        self._half = self._board.rules.width if self._board else 0
        """The columns of a board to the left of its middle one."""
        self._tile = 0
        """The least width of the tile on which a number stands. Close numbers have no tiles."""

        calls = viewing.calls(moment)
        way = calls if viewing.marked is None else moment.way_to(viewing.marked)
        shows_best = moment.is_last and not viewing.question and viewing.marked is None
        best = moment.best_line() if shows_best else []
        self._present = way[-1].path
        self._active = {view.path for view in calls}
        self._best = {view.path for view in best}
        self._way = {view.path for view in way + best}
        """The nodes whose children are drawn even if the tree is not whole."""

        levels = max(1, (height + 1) // (self._rows + 1))
        whole = self._place_whole(levels)
        self.is_whole = bool(whole)
        columns = whole or place_along(
            moment, best[:levels] or way, levels, self._extent, self._room, bool(viewing.question)
        )
        depths = sorted({len(view.path) for view in columns})
        self._pitch, top = self._spacing(len(depths) - 1)
        self._points = {
            view.path: (_MARGIN + column, top + depths.index(len(view.path)) * self._pitch)
            for view, column in columns.items()
        }
        """The middle column and the top row of each node that is drawn."""
        self._bottom = top + (len(depths) - 1) * self._pitch + self._rows

    def lines(self) -> Lines:
        self._draw(self._moment.path[0])
        return self._sheet.lines()[: self._bottom]

    # Where the nodes go.

    def _place_whole(self, levels: int) -> Columns:
        """The tree as it is at the end, with the roomiest spacing that fits, or else nothing."""
        trace = self._moment.trace
        if trace.value is None or trace.nodes > levels * self._room:
            return {}
        end = trace.end
        if end.root.node != self._moment.path[0].node:
            return {}
        below = cache(lambda view: end.children(view) if self._opens(view) else [])
        for spacing, gap in _BOARD_SPACINGS if self._board else _NUMBER_SPACINGS:
            extent = partial(self._extent, spacing=spacing)
            if columns := place_whole(end.root, below, extent, gap, self._room, levels):
                if not self._board:
                    self._choose_tiles(spacing, max(len(view.path) for view in columns))
                return columns
        return {}

    def _choose_tiles(self, spacing: int, depth: int) -> None:
        """A number stands on as large a tile as the spacing and the height allow."""
        if spacing >= 3 and not self._viewing.names:
            self._tile = 3
            if spacing >= 5 and self._sheet.height >= 6 * depth + 3:
                self._tile = min(spacing, 7)
                self._rows = 3

    def _opens(self, view: NodeView) -> bool:
        """All the leaves of a tree of numbers are given, but a board is opened once it is met."""
        is_met = view.visit is not None or view.path in self._way
        return is_met or not self._board or bool(self._viewing.names)

    def _extent(self, view: NodeView, spacing: int | None = None) -> Reach:
        """A whole tree has a `spacing`, and room for any label that a node has at any step."""
        if self._board:
            label = "α −∞" if self._viewing.window_words(view) else "≤−1"
            if spacing is None and view.path not in self._active:
                label = self._label(view).text
            # A blank column stands on each side of the label, so that it touches no board.
            right = len(self._viewing.spelled(label)) + 2 if label else 1
            return self._half, self._half + 1 + right + (spacing or 0)
        name = self._name(view)
        size = len(f"{name} {view.given}".strip() if view.given else f"{name or 'Z'} ≥0")
        if spacing is None:
            size = max(len(name + self._label(view).text), 3)
            spacing = 4
        return size // 2 + spacing // 2, size - size // 2 + spacing - spacing // 2

    def _spacing(self, gaps: int) -> tuple[int, int]:
        """The rows from one level to the next, and those above the first."""
        if self._viewing.names:
            return self._rows + (1 if self._board else 2), 0
        spare = self._sheet.height - self._rows
        longest_branch = 3 if self._board else 5
        pitch = max(self._rows + 1, min(spare // max(1, gaps), self._rows + longest_branch))
        return pitch, max(0, spare - gaps * pitch) // 2 if self.is_whole else 0

    # The drawing.

    def _draw(self, view: NodeView) -> None:
        """Draw a node if it has a place, and then whatever has a place below it."""
        if view.path in self._points:
            x, y = self._points[view.path]
            if view.has_children:
                self._sheet.put(0, y + (self._rows - 1) // 2, view.side, Role.FAINT)
            (self._draw_board if self._board else self._draw_number)(view, x, y)
        if view.path in self._way or (self.is_whole and self._opens(view)):
            children = self._moment.children(view)
            if self._viewing.hides(QuestionKind.CUT, view):
                children = list(map(_uncut, children))
            if shown := [child for child in children if child.path in self._points]:
                self._draw_family(view, shown, len(children))
            for child in children:
                self._draw(child)

    def _draw_family(self, parent: NodeView, shown: list[NodeView], count: int) -> None:
        """What joins the children to the level above, and the counts of those that are left out."""
        xs = [self._points[child.path][0] for child in shown]
        _, y = self._points[shown[0].path]
        middle = y + (self._rows - 1) // 2
        if before := shown[0].path[-1]:
            left, _ = self._extent(shown[0])
            self._sheet.put(xs[0] - left - 4, middle, f"‹{before}".rjust(3), Role.FAINT)
        if after := count - before - len(shown):
            _, right = self._extent(shown[-1])
            self._sheet.put(xs[-1] + right, middle, f"{after}›", Role.FAINT)
        if parent.path in self._points:
            self._draw_branches(parent, shown, xs, y - 1)
        elif () in self._points:
            words = f"↓ {counted(len(parent.path) + 1, 'level')} down ↓"
            row = y - 1 - (self._pitch - self._rows - 1) // 2
            self._sheet.put(self._points[()][0] - len(words) // 2, row, words, Role.FAINT)

    def _draw_branches(
        self, parent: NodeView, children: list[NodeView], xs: list[int], row: int
    ) -> None:
        sheet = self._sheet
        x, y = self._points[parent.path]
        left = min(x, xs[0])
        right = max(x, xs[-1])
        paths = self._best or self._active
        lit = [at for at, child in zip(xs, children, strict=True) if child.path in paths]
        for stem in range(y + self._rows, row):
            sheet.put(x, stem, "│", Role.ACCENT if lit else Role.GRID)
        for column in range(left, right + 1):
            joint = _JOINTS[column == x, column in xs][(column > left) + 2 * (column < right)]
            is_lit = any(min(x, at) <= column <= max(x, at) for at in lit)
            sheet.put(column, row, joint, Role.ACCENT if is_lit else Role.GRID)
        for at, child in zip(xs, children, strict=True):
            if child.state is NodeState.CUT and parent.state is not NodeState.CUT:
                sheet.put(at, row, "╳", Role.LOSS)
            elif child.state is NodeState.WAITING and self._viewing.asks(QuestionKind.CUT, parent):
                sheet.put(at, row, "?", Role.ACCENT)

    def _draw_board(self, view: NodeView, x: int, y: int) -> None:
        """A board whose middle column is `x`. Its latest mark stands out."""
        position: Position = view.node
        latest = (view.parent or position).empty ^ position.empty
        is_faint = view.visit is None and self._moment.step >= 0
        tint = self._tint(view)
        for cell in range(position.rules.size):
            row, column = divmod(cell, position.rules.width)
            mark = position.mark_at(cell)
            role = player_role(mark) if mark and not is_faint else Role.GRID
            if not mark and tint is Tint.MARKED:
                role = Role.FAINT
            if latest >> cell & 1:
                role = Role.FAINT if is_faint else Role.STRONG
            self._sheet.put(
                x - self._half + 2 * column, y + row, f" {mark or '·'} ", role, tint, view.path
            )
        self._draw_pointer(view, x - self._half, y + (self._rows - 1) // 2, tint)
        labels = [self._label(view), *self._window(view)]
        if name := self._name(view):
            labels.insert(0, strong(name))
        for row, label in enumerate(labels, y + (len(labels) == 1)):
            self._sheet.put(x + self._half + 2, row, label.text, label.role)

    def _draw_number(self, view: NodeView, x: int, y: int) -> None:
        sheet = self._sheet
        label = self._label(view)
        text = f"{self._name(view)} {label.text}".strip()
        tint = self._tint(view)
        if tint is Tint.TILE and not self._tile:
            tint = Tint.NONE
        start = x - len(text) // 2
        middle = y + self._rows // 2
        if self._tile:
            tile = " " * max(self._tile, len(text) + 2)
            for row in range(y, y + self._rows):
                sheet.put(x - len(tile) // 2, row, tile, Role.PLAIN, tint, view.path)
        sheet.put(start, middle, text, label.role, tint, view.path)
        self._draw_pointer(view, start - 1, middle, tint if self._tile else Tint.NONE)
        if (window := self._window(view)) and self._pitch > self._rows + 1:
            alpha, beta = window
            sheet.put(max(0, x - len(alpha.text) - 1), y + self._rows, alpha.text, alpha.role)
            sheet.put(x + 2, y + self._rows, beta.text, beta.role)

    def _draw_pointer(self, view: NodeView, x: int, y: int, tint: Tint) -> None:
        """The sign before the marked node, or a tick once it has been rightly answered for."""
        viewing = self._viewing
        if view.path == self._present and not viewing.names:
            is_right = viewing.question and viewing.given == viewing.question.answer
            sign = "✓" if is_right else viewing.spelled("▸")
            self._sheet.put(x, y, sign, Role.WIN if is_right else Role.ACCENT, tint, view.path)

    # What is said of a node.

    def _label(self, view: NodeView) -> Span:
        viewing = self._viewing
        if viewing.asks(QuestionKind.VALUE, view) or view.path in viewing.unknown:
            return accent("?")
        if view.state is NodeState.CUT and (view.given or self.is_whole):
            return Span(view.given, Role.GRID) if view.given else bad("cut")
        label = self._moment.value_span(view)
        if not label.text or viewing.hides(QuestionKind.VALUE, view):
            no_value = "__" if viewing.names else "" if self._board else "○"
            return faint(view.given or no_value)
        return Span(viewing.spelled(label.text), label.role)

    def _name(self, view: NodeView) -> str:
        return self._viewing.names.get(view.path, view.name)

    def _window(self, view: NodeView) -> list[Span]:
        window = self._viewing.window_words(view) if view.path in self._active else []
        return [Span(words, Role.ACCENT if "?" in words else Role.FAINT) for words in window]

    def _tint(self, view: NodeView) -> Tint:
        return Tint.MARKED if view.path == self._present or view.path in self._best else Tint.TILE


def _uncut(view: NodeView) -> NodeView:
    """A node that was cut, as it would be if the search had not come to it yet."""
    return view._replace(state=NodeState.WAITING) if view.state is NodeState.CUT else view
