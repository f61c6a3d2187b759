"""The board: a grid of reactive cells, with its lines and labels behind them."""

from collections.abc import Collection
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from ttt_tui.engine.analysis import Analysis
from ttt_tui.game.cells import Cell
from ttt_tui.game.position import Position
from ttt_tui.game.rules import COLUMNS, Rules
from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Line, Role
from ttt_tui.ui.widgets.canvas import Canvas
from ttt_tui.ui.widgets.cell import CellView, Look
from ttt_tui.ui.widgets.geometry import fit


class Scene(NamedTuple):
    """All that a board shows."""

    position: Position
    analysis: Analysis | None = None
    """Without one, the scores are hidden."""
    cursor: Cell | None = None
    last_move: Cell | None = None
    named: Collection[Cell] = ()
    playable: bool = True


def has_digit_keys(rules: Rules) -> bool:
    return rules.size == 9


class _GridLayout(Layout):
    name = "board"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, Board)
        geometry = fit(parent.rules.width, parent.rules.height, *size)
        return [
            WidgetPlacement(geometry.region(cell), NULL_OFFSET, NULL_SPACING, child)
            for cell, child in enumerate(children[: parent.rules.size])
        ]


class Board(Canvas[Rules]):
    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.state = self.rules = rules
        self.cells = [CellView(cell) for cell in range(rules.size)]

    @property
    def layout(self) -> Layout:
        return _GridLayout()

    def compose(self) -> ComposeResult:
        yield from self.cells

    def show(self, scene: Scene) -> None:
        position, rules = scene.position, scene.position.rules
        if rules != self.rules:
            self._reshape(rules)
        values = scene.analysis.moves if scene.analysis else {}
        keyed = scene.playable and has_digit_keys(rules) and not position.finished
        line = 0
        for each in position.lines_of(position.turn.other):
            line |= each
        for cell, view in enumerate(self.cells[: rules.size]):
            mark = position.mark_at(cell)
            view.state = Look(
                mark,
                values.get(cell),
                digit=str(cell + 1) if keyed and not mark else "",
                name=rules.name(cell) if cell in scene.named and cell != scene.cursor else "",
                cursor=cell == scene.cursor,
                last=cell == scene.last_move,
                in_line=bool(line >> cell & 1),
            )

    def draw(self, state: Rules, width: int, height: int) -> list[Line]:
        geometry, sheet = fit(state.width, state.height, width, height), Sheet(width, height)
        grid = geometry.grid
        for cell in range(state.size):
            x, y, across, down = geometry.region(cell)
            row, column = divmod(cell, state.width)
            sheet.put(x + (across - 1) // 2, grid.y - 1, COLUMNS[column], Role.FAINT)
            sheet.put(grid.x - 2, y + (down - 1) // 2, str(row + 1), Role.FAINT)
            if geometry.line and column:
                for each in range(y, y + down):
                    sheet.put(x - 1, each, "│", Role.GRID)
            if geometry.line and row:
                cross = "┼" if column else ""
                sheet.put(x - len(cross), y - 1, cross + "─" * across, Role.GRID)
        return sheet.lines()

    def _reshape(self, rules: Rules) -> None:
        """Cells are added as needed. Those to spare get no place in the layout."""
        self.state = self.rules = rules
        added = [CellView(cell) for cell in range(len(self.cells), rules.size)]
        self.cells += added
        self.mount_all(added)
        self.refresh(layout=True)
