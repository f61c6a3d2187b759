"""A search drawn from the top down: boards or numbers, joined by branches.

A tree that fits is drawn whole, with each node in the place that it has at the end. Of a larger one
the drawing keeps the root, and the way to the node in question. It never needs to be scrolled.
"""

from collections.abc import Collection, Mapping
from functools import cache, partial
from typing import NamedTuple

from ttt_tui.console.charset import SPELLED_OUT
from ttt_tui.explorer.moment import Moment, NodeState, NodeView, Question, QuestionKind
from ttt_tui.explorer.placing import Placing, place_along, place_whole
from ttt_tui.explorer.trees import Path
from ttt_tui.game.position import Position
from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Line, Role, Span, Tint, player_role
from ttt_tui.text.words import counted

_MARGIN = 4
"""The columns at the left, for "max" and "min"."""
_NUMBER_SPACINGS = ((8, 4), (5, 2), (4, 2), (3, 1), (2, 2), (1, 1), (0, 2), (0, 0))
_BOARD_SPACINGS = ((6, 4), (2, 2), (1, 0), (0, 0))
"""The spare columns for each leaf and after each family, from the roomiest to the closest."""

_GIVEN_AWAY_BY = {
    QuestionKind.ALPHA: {QuestionKind.BETA, QuestionKind.CUT, QuestionKind.VALUE},
    QuestionKind.BETA: {QuestionKind.CUT, QuestionKind.VALUE},
    QuestionKind.CUT: set(),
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
    blank: bool = False
    """A blank worksheet has only what is given."""
    ascii_only: bool = False

    def spelled(self, text: str) -> str:
        """In ASCII a bound is `>=3`, so the pointer before a node can't be `>`."""
        return text.translate(SPELLED_OUT).replace("▸", "@") if self.ascii_only else text

    def asks(self, kind: QuestionKind, view: NodeView) -> bool:
        """Whether this is what the question is waiting to be told about a node."""
        question = self.question
        if question is None or self.given is not None:
            return False
        return question.kind is kind and question.path == view.path

    def hides(self, kind: QuestionKind, view: NodeView) -> bool:
        if self.question is None or self.question.path != view.path:
            return False
        return self.asks(kind, view) or kind in _GIVEN_AWAY_BY[self.question.kind]

    def window_words(self, moment: Moment, view: NodeView) -> list[str]:
        """A node's α and β, as far as they are to be shown."""
        if not self.windows or self.names or not moment.has_children(view):
            return []
        shown = []
        kinds = (QuestionKind.ALPHA, QuestionKind.BETA)
        for kind, words in zip(kinds, moment.window_words(view), strict=False):
            if self.hides(kind, view):
                words = f"{words[0]} ?" if self.asks(kind, view) else ""
            shown.append(self.spelled(words).replace(" ", "") if self.ascii_only else words)
        return shown


def diagram_lines(moment: Moment, viewing: Viewing, width: int, height: int) -> list[Line]:
    return Diagram(moment, viewing, width, height).lines()


class Diagram:
    """One moment, drawn in a space. A click on a node gives that node's path."""

    def __init__(self, moment: Moment, viewing: Viewing, width: int, height: int) -> None:
        self._moment = moment
        self._viewing = viewing
        self._tree = moment.tree
        self._height = height
        self._room = width - _MARGIN
        self._board = self._tree.position(moment.path[0].node)
        self._rows = self._board.rules.height if self._board else 1
        self._half = self._board.rules.width if self._board else 0
        """The columns of a board to the left of its middle one."""
        self._widest_bound = len(viewing.spelled("≤−1"))
        shows_best = moment.is_last and not viewing.question and not viewing.blank
        best = moment.best_line() if shows_best else []
        self._best = {view.path for view in best}
        self._marked = viewing.question.path if viewing.question else viewing.marked
        searched = moment.way_to(viewing.question.path) if viewing.question else moment.path
        self._active = {view.path for view in searched}
        self._present = searched[-1].path if self._marked is None else self._marked
        self._staggered = False
        """Whether the leaves of a tree of numbers are so close that they take two rows."""
        self._tile = 0
        """The least width of the tile on which a number stands. Close numbers have no tiles."""
        levels = max(1, (height + 1) // (self._rows + 1))
        whole = self._place_whole(levels)
        self.is_whole = whole is not None
        way = (best[:levels] or searched) if self._marked is None else moment.way_to(self._marked)
        placing = whole or place_along(
            moment, way, levels, self._folded_extent, self._room, viewing.question is not None
        )
        self._columns, self._depths = placing
        self._pitch, self._top = self._spacing()
        self._sheet = Sheet(width, height)

    def lines(self) -> list[Line]:
        self._draw(self._moment.path[0], self._board)
        self._draw_stored()
        return self._sheet.lines()[: None if self._moment.stored(1) else self._bottom]

    def _place_whole(self, levels: int) -> Placing | None:
        trace = self._moment.trace
        if trace.value is None or trace.nodes > levels * self._room:
            return None
        end = trace.end
        if end.path[0].node != self._moment.path[0].node:
            return None
        children = cache(lambda view: end.children(view) if self._opens(view) else [])
        for spacing, gap in _BOARD_SPACINGS if self._board else _NUMBER_SPACINGS:
            extent = partial(self._whole_extent, spacing=spacing)
            if placing := place_whole(end.path[0], children, extent, gap, self._room):
                if len(placing.depths) > levels:
                    return None
                self._staggered = not self._board and not spacing
                if not self._board and not self._viewing.names:
                    self._choose_tiles(spacing, len(placing.depths))
                return placing
        return None

    def _choose_tiles(self, spacing: int, levels: int) -> None:
        """A number stands on as large a tile as the spacing and the height allow."""
        if spacing >= 5 and self._height >= 6 * levels - 3:
            self._tile = min(spacing, 7)
            self._rows = 3
        elif spacing >= 3:
            self._tile = 3

    def _opens(self, view: NodeView) -> bool:
        """All the leaves of a tree of numbers are given, but a board is opened once it is met."""
        is_met = view.visit is not None or view.path == self._marked
        return is_met or not self._board or bool(self._viewing.names)

    def _whole_extent(self, view: NodeView, spacing: int) -> tuple[int, int]:
        """There is room for any label that the node has at any step."""
        if self._board:
            has_window = self._moment.trace.method.cuts and view.visit is not None
            return self._board_extent(view, has_window, self._widest_bound, spacing)
        name = self._name(view)
        if given := self._given(view):
            size = len(f"{name} {given}".strip())
        else:
            size = len(f"{name or 'Z'} ≥0")
        if not spacing:
            size = max(2, (size + 2) // 2)
        return size // 2 + spacing // 2, size - size // 2 + spacing - spacing // 2

    def _folded_extent(self, view: NodeView) -> tuple[int, int]:
        if self._board:
            is_active = view.path in self._active
            label = self._widest_bound if is_active else len(self._label(view).text)
            return self._board_extent(view, is_active and self._moment.trace.method.cuts, label, 0)
        size = max(len(self._label(view).text), 3) + 4
        return size // 2, size - size // 2

    def _board_extent(
        self, view: NodeView, has_window: bool, label: int, spacing: int
    ) -> tuple[int, int]:
        """A blank column stands on each side of the label, so that it touches no board."""
        if has_window and self._viewing.windows and self._moment.has_children(view):
            label = len("a-inf" if self._viewing.ascii_only else "α −∞")
        return self._half, self._half + 1 + (label + 2 if label else 1) + spacing

    def _spacing(self) -> tuple[int, int]:
        """The rows from one level to the next, and those above the first."""
        gaps = len(self._depths) - 1
        spare = self._height - self._rows - self._staggered
        if self._viewing.names:
            return self._rows + (1 if self._board else 2), 0
        longest_branch = 3 if self._board else 5
        pitch = max(self._rows + 1, min(spare // max(1, gaps), self._rows + longest_branch))
        is_centred = self.is_whole and not (self._board and self._moment.stored(1))
        return pitch, max(0, spare - gaps * pitch) // 2 if is_centred else 0

    @property
    def _bottom(self) -> int:
        return self._top + (len(self._depths) - 1) * self._pitch + self._rows + self._staggered

    def _place(self, path: Path) -> tuple[int, int]:
        return _MARGIN + self._columns[path], self._top + self._depths.index(
            len(path)
        ) * self._pitch

    def _draw(self, view: NodeView, before: Position | None) -> None:
        """Draw a node if it has a place, and then whatever has a place below it."""
        depth = len(view.path)
        position = self._tree.position(view.node)
        if view.path in self._columns:
            x, y = self._place(view.path)
            if self._moment.has_children(view):
                self._sheet.put(0, y + (self._rows - 1) // 2, view.side, Role.FAINT)
            if position:
                self._draw_board(view, position, (before or position).empty ^ position.empty, x, y)
            else:
                self._draw_number(view, x, y)
        if self.is_whole and not self._opens(view):
            return
        if not any(len(path) > depth and path[:depth] == view.path for path in self._columns):
            return
        children = self._moment.children(view)
        if self._viewing.blank or self._viewing.hides(QuestionKind.CUT, view):
            children = [self._uncut(child) for child in children]
        if depth + 1 in self._depths:
            self._draw_family(view, children)
        for child in children:
            self._draw(child, position)

    def _uncut(self, view: NodeView) -> NodeView:
        """The node as it would be if the search had not come to it yet."""
        if view.state is NodeState.CUT or self._viewing.blank:
            return view._replace(state=NodeState.WAITING, visit=None, value=None)
        return view

    def _draw_family(self, parent: NodeView, children: list[NodeView]) -> None:
        """What joins the children to the level above, and the counts of those that are left out."""
        shown = [child for child in children if child.path in self._columns]
        x, y = self._place(shown[0].path)
        middle = y + (self._rows - 1) // 2
        if before := shown[0].path[-1]:
            left, _ = self._folded_extent(shown[0])
            self._sheet.put(x - left - 4, middle, f"‹{before}".rjust(3), Role.FAINT)
        if after := len(children) - 1 - shown[-1].path[-1]:
            _, right = self._folded_extent(shown[-1])
            self._sheet.put(self._place(shown[-1].path)[0] + right, middle, f"{after}›", Role.FAINT)
        if parent.path in self._columns:
            self._draw_branches(parent, shown, y - 1)
        elif () in self._columns:
            words = f"↓ {counted(len(parent.path) + 1, 'level')} down ↓"
            row = y - 1 - (self._pitch - self._rows - 1) // 2
            self._sheet.put(self._place(())[0] - len(words) // 2, row, words, Role.FAINT)

    def _draw_branches(self, parent: NodeView, children: list[NodeView], row: int) -> None:
        sheet = self._sheet
        x, y = self._place(parent.path)
        xs = [self._place(child.path)[0] for child in children]
        left = min(x, xs[0])
        right = max(x, xs[-1])
        lit = [at for at, child in zip(xs, children, strict=True) if self._is_lit(child)]
        for stem in range(y + self._rows, row):
            sheet.put(x, stem, "│", Role.ACCENT if lit else Role.GRID)
        for column in range(left, right + 1):
            arms = (column == x, column in xs, column > left, column < right)
            is_lit = any(min(x, at) <= column <= max(x, at) for at in lit)
            sheet.put(column, row, _JOINTS[arms], Role.ACCENT if is_lit else Role.GRID)
        for at, child in zip(xs, children, strict=True):
            if child.state is NodeState.CUT and parent.state is not NodeState.CUT:
                sheet.put(at, row, "╳", Role.LOSS)
            elif child.state is NodeState.WAITING and self._viewing.asks(QuestionKind.CUT, parent):
                sheet.put(at, row, "?", Role.ACCENT)

    def _draw_board(self, view: NodeView, position: Position, new: int, x: int, y: int) -> None:
        self._draw_marks(position, new, x, y, view)
        if pointer := self._pointer(view):
            middle = y + (self._rows - 1) // 2
            self._sheet.put(x - self._half, middle, *pointer[:2], self._tint(view), view.path)
        rows = [self._label(view), *(Span(words, Role.FAINT) for words in self._window(view))]
        if name := self._name(view):
            rows.insert(0, Span(name, Role.STRONG))
        for row, span in enumerate(rows, y + (len(rows) == 1)):
            role = Role.ACCENT if span.text.endswith("?") else span.role
            self._sheet.put(x + self._half + 2, row, span.text, role)

    def _draw_marks(
        self, position: Position, new: int, x: int, y: int, view: NodeView | None = None
    ) -> None:
        """A board whose middle column is `x`. The marks in `new` stand out."""
        is_faint = view is not None and view.visit is None and not self._viewing.blank
        tint = self._tint(view) if view else Tint.TILE
        target = view.path if view else None
        for cell in range(position.rules.size):
            row, column = divmod(cell, position.rules.width)
            mark = position.mark_at(cell)
            role = player_role(mark) if mark and not is_faint else Role.GRID
            if not mark and tint is Tint.MARKED:
                role = Role.FAINT
            if new >> cell & 1:
                role = Role.FAINT if is_faint else Role.STRONG
            text = f" {mark or '·'}" + " " * (column == position.rules.width - 1)
            self._sheet.put(x - self._half + 2 * column, y + row, text, role, tint, target)

    def _draw_number(self, view: NodeView, x: int, y: int) -> None:
        label = self._label(view)
        text = f"{self._name(view)} {label.text}".strip()
        if self._staggered and self._given(view):
            level = sorted(at for path, at in self._columns.items() if len(path) == len(view.path))
            if level.index(self._columns[view.path]) % 2:
                self._sheet.put(x, y, "│", Role.GRID)
                y += 1
        tint = self._tint(view)
        if tint is Tint.TILE and not self._tile:
            tint = Tint.NONE
        start = x - len(text) // 2
        middle = y + self._rows // 2
        if self._tile:
            tile = " " * max(self._tile, len(text) + 2)
            for row in range(y, y + self._rows):
                self._sheet.put(x - len(tile) // 2, row, tile, Role.PLAIN, tint, view.path)
        self._sheet.put(start, middle, text, label.role, tint, view.path)
        if (pointer := self._pointer(view)) and not (self._staggered and self._given(view)):
            behind = tint if self._tile else Tint.NONE
            self._sheet.put(start - 1, middle, pointer.text, pointer.role, behind, view.path)
        if (window := self._window(view)) and self._pitch > self._rows + 1:
            alpha, beta = window
            for at, words in ((max(0, x - len(alpha) - 1), alpha), (x + 2, beta)):
                role = Role.ACCENT if "?" in words else Role.FAINT
                self._sheet.put(at, y + self._rows, words, role)

    def _draw_stored(self) -> None:
        """The latest entries of a table, in the rows that the tree leaves free at the bottom."""
        sheet = self._sheet
        across = 2 * self._half + 6
        down = self._rows + 1
        columns = (sheet.width - 1) // across
        rows = min((self._height - max(self._bottom, self._pitch + self._rows) - 1) // down, 6)
        if not self._board or not (stored := self._moment.stored(max(0, columns * rows))):
            return
        top = self._height - rows * down
        sheet.put(1, top, "In the table, the latest first", Role.FAINT)
        for index, view in enumerate(stored):
            x = 1 + index % columns * across + self._half
            y = top + 1 + index // columns * down
            if position := self._tree.position(view.node):
                self._draw_marks(position, 0, x, y)
            label = self._moment.value_span(view)
            sheet.put(x + self._half + 2, y + self._rows // 2, label.text, label.role)

    def _label(self, view: NodeView) -> Span:
        viewing = self._viewing
        given = self._given(view)
        if viewing.blank:
            return Span(given or "__")
        if viewing.asks(QuestionKind.VALUE, view) or view.path in viewing.unknown:
            return Span("?", Role.ACCENT)
        if view.state is NodeState.CUT and (given or self.is_whole):
            return Span(given, Role.GRID) if given else Span("cut", Role.LOSS)
        label = self._moment.value_span(view)
        if not label.text or viewing.hides(QuestionKind.VALUE, view):
            return Span(given or ("" if self._board else "○"), Role.FAINT)
        return label._replace(text=viewing.spelled(label.text))

    def _pointer(self, view: NodeView) -> Span | None:
        """The sign before the marked node, or a tick once it has been rightly answered for."""
        viewing = self._viewing
        if view.path != self._present or viewing.names:
            return None
        if viewing.question and viewing.given == viewing.question.answer:
            return Span("✓", Role.WIN)
        return Span(viewing.spelled("▸"), Role.ACCENT)

    def _name(self, view: NodeView) -> str:
        return self._viewing.names.get(view.path) or self._tree.name(view.node)

    def _given(self, view: NodeView) -> str:
        """The number at a leaf of a tree of numbers."""
        is_given = not self._board and not self._tree.children(view.node)
        return self._tree.value_words(self._tree.value(view.node)) if is_given else ""

    def _window(self, view: NodeView) -> list[str]:
        is_active = view.path in self._active
        return self._viewing.window_words(self._moment, view) if is_active else []

    def _is_lit(self, view: NodeView) -> bool:
        return view.path in self._best or (view.path in self._active and not self._viewing.blank)

    def _tint(self, view: NodeView) -> Tint:
        is_marked = view.path == self._present or (self._marked is None and view.path in self._best)
        return Tint.MARKED if is_marked and not self._viewing.blank else Tint.TILE


_JOINTS = {
    # Up, down, left and right.
    (False, False, True, True): "─",
    (True, True, False, False): "│",
    (False, True, False, True): "╭",
    (False, True, True, False): "╮",
    (True, False, False, True): "╰",
    (True, False, True, False): "╯",
    (False, True, True, True): "┬",
    (True, False, True, True): "┴",
    (True, True, False, True): "├",
    (True, True, True, False): "┤",
    (True, True, True, True): "┼",
}
