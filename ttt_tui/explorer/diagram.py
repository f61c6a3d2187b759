"""A search drawn from the top down: boards or numbers, joined by branches.

A tree that fits is drawn whole, with each node in the place that it has at the end. A larger one
keeps the active path and its siblings, and folds the other branches into their values.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ttt_tui.explorer.moment import Moment, NodeView, Path, Question, State
from ttt_tui.explorer.names import value_span, window_words
from ttt_tui.explorer.placing import Placing, place_by_levels, place_whole
from ttt_tui.game.position import Position
from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Line, Role, Span, Tint, player_role

_MARGIN = 4
_LABEL = 5
"""The columns beside a board, for its value and its α and β."""


class Viewing(NamedTuple):
    """What the reader of a drawing has asked for."""

    chosen: Path | None = None
    opened: Collection[Path] = ()
    question: Question | None = None
    """While a question is asked, nothing that would answer it is drawn."""
    blank: bool = False
    """A worksheet has only what is given."""
    names: Mapping[Path, str] = {}
    ascii_only: bool = False


class Diagram:
    def __init__(self, moment: Moment, viewing: Viewing, width: int, height: int) -> None:
        self._moment, self._viewing, self._tree = moment, viewing, moment.tree
        self._height = height
        self._active = {view.path for view in moment.path}
        top = moment.path[0]
        self._board = self._tree.position(top.node)
        self._best = (
            set() if viewing.question or viewing.blank else {v.path for v in moment.chosen_line()}
        )
        self._staggered, room = False, width - _MARGIN
        placing = self._whole(room)
        self.is_whole = placing is not None
        self._columns, used = placing or self._folded(room)
        self._left = _MARGIN + max(0, room - used) // 2
        levels = max(map(len, self._columns)) + 1
        self._rows = self._board.rules.height if self._board else 1
        spare = (height - self._rows - self._staggered) // max(1, levels - 1) - self._rows
        self._value_rows = int(bool(self._board) and not self.is_whole)
        """A folded tree of boards has a row above each board for its value."""
        self._pitch = self._rows + max(1 + self._value_rows if self._board else 2, min(spare, 3))
        size = (
            self._left + max(used, 0),
            (levels - 1) * self._pitch + self._rows + 2 * self._staggered,
        )
        self._sheet = Sheet(max(width, size[0]), size[1] + (not self._board))
        self._draw(top, self._board)
        self._draw_twin()
        self._draw_stored()

    def lines(self) -> list[Line]:
        return self._sheet.lines()

    def box(self, path: Path) -> tuple[int, int, int, int]:
        """The column, row, width and height of a node with its label and its children."""
        x, y = self._place(path if path in self._columns else ())
        above = min(self._pitch, max(0, self._height - 2 - self._rows))  # The node comes first.
        return max(0, x - 12), max(0, y - above), 26, above + self._rows + self._pitch

    def _whole(self, room: int) -> Placing | None:
        """The closest packing sets the leaves of a tree of numbers on two rows."""
        moment, trace = self._moment, self._moment.trace
        if trace.value is None:
            return None
        end = trace.moment(trace.steps - 1)
        if end.path[0].node != moment.path[0].node:
            return None
        for spacing, gap in (
            ((1, 2), (0, 0)) if self._board else ((4, 2), (2, 2), (1, 1), (0, 2), (0, 0))
        ):

            def extent(view: NodeView, spacing: int = spacing) -> tuple[int, int]:
                if self._board:
                    return self._half, self._half + 1 + _LABEL + spacing
                size = len(self._given(view) or "Z ≥0")
                if not spacing:
                    size = max(2, (size + 2) // 2)
                return size // 2 + spacing // 2, size - size // 2 + spacing - spacing // 2

            if placing := place_whole(end, self._opens_when_whole, extent, gap, room):
                self._staggered = not self._board and not spacing
                return placing
        return None

    def _opens_when_whole(self, view: NodeView) -> bool:
        """All the leaves of a tree of numbers are given, but a board is drawn once it is met."""
        return not self._board or view.visit is not None or view.path in self._viewing.opened

    def _folded(self, room: int) -> Placing:
        """Finished branches stay open, the latest first, for as long as they fit."""
        moment, chosen, opened = self._moment, self._viewing.chosen, set(self._viewing.opened)
        needed = searched = self._active | (self._best if moment.is_last else set())
        if chosen is not None:
            needed = {(), *(chosen[:depth] for depth in range(len(chosen))), *(opened & {chosen})}

        def extent(view: NodeView) -> tuple[int, int]:
            if self._board:
                return self._half, self._half + 2 + (_LABEL - 1) * (view.path in self._active)
            size = len(self._label(view).text) + 2
            return size // 2, size - size // 2

        def place(paths: set[Path]) -> Placing:
            return place_by_levels(moment, lambda view: view.path in paths, extent, room)

        # The way to the chosen node, or else the search's own, comes before all that is optional.
        wanted, allowed = set(needed), max(room, place(needed).width)
        for optional in (searched, opened):
            if not optional <= wanted and place(wanted | optional).width <= allowed:
                wanted |= optional
        for view in reversed(moment.children(moment.path[-2]) if moment.path[1:] else []):
            if view.state is State.DONE:
                if place(wanted | {view.path}).width > room:
                    break
                wanted.add(view.path)
        return place(wanted)

    @property
    def _half(self) -> int:
        return self._board.rules.width if self._board else 0

    def _place(self, path: Path) -> tuple[int, int]:
        return self._left + self._columns[path], len(path) * self._pitch

    def _draw(self, view: NodeView, before: Position | None) -> None:
        moment, (x, y) = self._moment, self._place(view.path)
        is_met = view.state in (State.OPEN, State.DONE) or view.path in self._viewing.opened
        is_open = (*view.path, 0) in self._columns and (
            is_met or not self._board or not self.is_whole
        )
        children = moment.children(view) if is_open else []
        if moment.has_children(view):
            self._sheet.put(0, y + (self._rows - 1) // 2, view.side, Role.FAINT)
        self._draw_branches(view, children)
        if position := self._tree.position(view.node):
            self._draw_board(view, position, (before or position).empty ^ position.empty, x, y)
        else:
            self._draw_number(view, x, y)
        for child in children:
            self._draw(child, position)

    def _draw_branches(self, parent: NodeView, children: list[NodeView]) -> None:
        if not children:
            return
        sheet, (x, y) = self._sheet, self._place(parent.path)
        xs = [self._place(child.path)[0] for child in children]
        row, left, right = y + self._pitch - 1 - self._value_rows, min(x, xs[0]), max(x, xs[-1])
        lit = [at for at, child in zip(xs, children, strict=True) if self._is_lit(child)]
        for stem in range(y + self._rows, row):
            sheet.put(x, stem, "│", Role.ACCENT if lit else Role.GRID)
        for column in range(left, right + 1):
            arms = (column == x, column in xs, column > left, column < right)
            is_lit = any(min(x, at) <= column <= max(x, at) for at in lit)
            sheet.put(column, row, _JOINTS[arms], Role.ACCENT if is_lit else Role.GRID)
        for at, child in zip(xs, children, strict=True):
            if self._value_rows:
                sheet.put(at, row + 1, "│", Role.ACCENT if at in lit else Role.GRID)
            if self._state(child) is State.CUT and parent.state is not State.CUT:
                sheet.put(at, row, "╳", Role.LOSS)

    def _draw_board(self, view: NodeView, position: Position, new: int, x: int, y: int) -> None:
        sheet, half = self._sheet, self._half
        self._draw_marks(position, new, x, y, view)
        label = self._label(view)
        if self.is_whole or view.path in self._active:
            window = self._window(view)
            rows = [label, *(Span(words, Role.FAINT) for words in window)]
            name = self._viewing.names.get(view.path)
            rows = [Span(name, Role.STRONG), label] if name else rows
            for row, span in enumerate(rows, y + (len(rows) == 1)):
                sheet.put(x + half + 1 + (len(span.text) < _LABEL), row, span.text, span.role)
        elif self._state(view) is State.DONE:
            sheet.put(x - len(label.text) // 2, y - 1, label.text, label.role)

    def _draw_marks(
        self, position: Position, new: int, x: int, y: int, view: NodeView | None
    ) -> None:
        faint = (
            view is not None
            and self._state(view) in (State.WAITING, State.CUT)
            and not self._viewing.blank
        )
        tint, target = self._tint(view) if view else Tint.TILE, view.path if view else None
        for cell in range(position.rules.size):
            row, column = divmod(cell, position.rules.width)
            mark = position.mark_at(cell)
            role = player_role(mark) if mark and not faint else Role.GRID
            if new >> cell & 1:
                role = Role.FAINT if faint else Role.STRONG
            text = f" {mark or '·'}" + " " * (column == position.rules.width - 1)
            self._sheet.put(x - self._half + 2 * column, y + row, text, role, tint, target)

    def _draw_number(self, view: NodeView, x: int, y: int) -> None:
        label, tint = self._label(view), self._tint(view)
        if self._staggered and not self._moment.has_children(view):
            leaves = sorted(
                column for path, column in self._columns.items() if len(path) == len(view.path)
            )
            if leaves.index(self._columns[view.path]) % 2:
                self._sheet.put(x, y, "│", Role.GRID)
                y += 1
        tint = Tint.NONE if tint is Tint.TILE else tint
        self._sheet.put(x - len(label.text) // 2, y, label.text, label.role, tint, view.path)
        if (window := self._window(view)) and self._moment.has_children(view):
            alpha, beta = window
            self._sheet.put(x - len(alpha) - 1, y + 1, alpha, Role.FAINT)
            self._sheet.put(x + 2, y + 1, beta, Role.FAINT)

    def _draw_twin(self) -> None:
        if twin := self._moment.twin():
            x, y = self._place(())
            x += 2 * self._half + 2 * _LABEL
            self._sheet.put(x - self._half - 3, y + 1, "=", Role.ACCENT)
            self._draw_marks(twin, 0, x, y, None)
            self._sheet.put(x + self._half + 2, y + 1, "X to move", Role.FAINT)

    def _draw_stored(self) -> None:
        """The latest entries of a table, in the rows that the tree leaves free at the bottom."""
        height = self._height
        pitch, top = 2 * self._half + _LABEL + 1, max(self._sheet.height, 2 * self._pitch)
        across, down = self._sheet.width // pitch, (height - top - 1) // (self._rows + 1)
        if not self._board or not (stored := self._moment.stored(max(0, across * min(down, 3)))):
            return
        top = height - min(down, 3) * (self._rows + 1)
        self._sheet.grow(height)
        self._sheet.put(1, top, "In the table, the latest first", Role.FAINT)
        for index, view in enumerate(stored):
            x, y = (
                index % across * pitch + self._half + 1,
                top + 1 + index // across * (self._rows + 1),
            )
            if position := self._tree.position(view.node):
                self._draw_marks(position, 0, x, y, None)
            label = value_span(self._moment, view)
            self._sheet.put(x + self._half + 2, y + self._rows // 2, label.text, label.role)

    def _label(self, view: NodeView) -> Span:
        viewing, state = self._viewing, self._state(view)
        given, label = self._given(view), value_span(self._moment, view)
        if viewing.blank:
            label = Span(given or "__")
        elif viewing.question and view.path == viewing.question.path:
            label = Span("?", Role.ACCENT)
        elif state is State.CUT:
            label = Span(given, Role.GRID) if given else Span("cut", Role.LOSS)
        elif state is State.WAITING or not label.text or (viewing.question and state is State.OPEN):
            label = Span(given or ("" if self._board else "○"), Role.FAINT)
        if not self._board and (name := viewing.names.get(view.path)):
            return label._replace(text=f"{name} {label.text}")
        return label

    def _given(self, view: NodeView) -> str:
        """The number at a leaf of a tree of numbers."""
        is_given = not self._board and not self._tree.children(view.node)
        return self._tree.value_words(self._tree.value(view.node)) if is_given else ""

    def _window(self, view: NodeView) -> list[str]:
        viewing = self._viewing
        is_searching = view.path in self._active and self._moment.has_children(view)
        if not is_searching or viewing.question or viewing.names:
            return []
        words = window_words(self._moment, view)
        return (
            [each.replace(" ", "").replace("∞", "inf") for each in words]
            if viewing.ascii_only
            else words
        )

    def _state(self, view: NodeView) -> State:
        """A cut that is being asked about, or that follows from the answer, is not yet shown."""
        present = self._moment.path[-1].path
        is_ahead = view.path[: len(present)] > present  # Paths compare in the order of the search.
        is_hidden = self._viewing.blank or (
            self._viewing.question and is_ahead and view.state is State.CUT
        )
        return State.WAITING if is_hidden else view.state

    def _is_lit(self, view: NodeView) -> bool:
        return view.path in self._best or (view.path in self._active and not self._viewing.blank)

    def _tint(self, view: NodeView) -> Tint:
        viewing = self._viewing
        marked = viewing.question.path if viewing.question else viewing.chosen
        if marked is not None:
            return Tint.MARKED if view.path == marked else Tint.TILE
        is_marked = view.path == self._moment.path[-1].path or view.path in self._best
        return Tint.MARKED if is_marked and not viewing.blank else Tint.TILE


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
