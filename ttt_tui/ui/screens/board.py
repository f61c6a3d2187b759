"""What the screens with a board share: the cursor, its keys, and the panels beside the board."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import Key

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.reasons import explain
from ttt_tui.game.cells import Cell
from ttt_tui.game.errors import InputError
from ttt_tui.game.notation import parse_cell
from ttt_tui.game.position import Position
from ttt_tui.game.rules import COLUMNS, Rules
from ttt_tui.text.reasons import reason_words
from ttt_tui.text.spans import Line, Span
from ttt_tui.text.words import sentence
from ttt_tui.ui.screens.base import BaseScreen, Result
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.board import Board, has_digit_keys
from ttt_tui.ui.widgets.canvas import Box
from ttt_tui.ui.widgets.cell import CellView
from ttt_tui.ui.widgets.prose import Prose
from ttt_tui.ui.widgets.scores import ScorePanel


def first_cursor(position: Position) -> Cell:
    """The centre if it is free, or else the first cell that is."""
    width, height = position.rules[:2]
    centre = (height - 1) // 2 * width + (width - 1) // 2
    return centre if centre in position.moves else next(iter(position.moves), centre)


def reason_for(analysis: Analysis, cell: Cell) -> tuple[Line, set[Cell]]:
    """The sentence on a move, and the cells that it names."""
    position, value = analysis.position, analysis.moves[cell]
    reason = explain(position, cell, value)
    return [Span(reason_words(position, cell, value, reason))], reason.named


class BoardScreen(BaseScreen[Result]):
    """A board to look at."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "tree", id="tree"),
        Binding("y", "copy", id="copy"),
    ]

    def __init__(self, session: Session, rules: Rules, notice: str = "") -> None:
        super().__init__(session, notice)
        self.board, self.panel, self.reason = Board(rules), ScorePanel(), Prose(id="reason")

    @property
    def position(self) -> Position:
        """The position on the board."""
        raise NotImplementedError

    def show(self) -> None:
        self.panel.make_room_for(self.position.rules)
        super().show()

    def compose_body(self) -> ComposeResult:
        yield self.board
        yield Box(*self.compose_side(), id="side")

    def compose_side(self) -> ComposeResult:
        yield self.panel
        yield self.reason

    def on_screen_suspend(self) -> None:
        self.stop_work()  # The engine is for the screen in front.

    def action_tree(self) -> None:
        from ttt_tui.ui.screens.tree import TreeScreen

        self.app.push_screen(TreeScreen.of_position(self.session, self.position))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(str(self.position))
        self.say(f"Copied, if your terminal allows it: {self.position}")


class CursorScreen(BoardScreen[Result]):
    """A board to play on."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "move(-1, 0)", id="left"),
        Binding("right,l", "move(1, 0)", id="right"),
        Binding("up,k", "move(0, -1)", id="up"),
        Binding("down,j", "move(0, 1)", id="down"),
        Binding("enter,space", "enter", id="enter"),
    ]

    def __init__(self, session: Session, position: Position, notice: str = "") -> None:
        super().__init__(session, position.rules, notice)
        self.cursor = first_cursor(position)
        self._column = ""
        """The letter that was just typed, which a digit will make into a cell's name."""

    def play(self, cell: Cell) -> None:
        """Play a cell, or raise an `InputError` that says why not."""
        raise NotImplementedError

    def action_move(self, across: int, down: int) -> None:
        width, height = self.position.rules[:2]
        row, column = divmod(self.cursor, width)
        if 0 <= row + down < height and 0 <= column + across < width:
            self.cursor += down * width + across
            self.show_body()  # The bars say nothing of the cursor.

    def action_enter(self) -> None:
        self._try_to_play(self.cursor)

    def on_cell_view_clicked(self, message: CellView.Clicked) -> None:
        self._try_to_play(message.cell)

    def take_key(self, key: Key) -> bool:
        char, column, self._column = key.character or "none", self._column, ""
        if char in tuple(COLUMNS):
            self._column = char
            self.say(f"{char}… now press the row's number.")
        elif char not in tuple("0123456789"):
            return False
        elif column:
            self._point_at(column + char)
        elif not has_digit_keys(self.position.rules):
            self.say("On this board, type a cell's letter and then its number, as in b2.")
        elif char != "0":
            self._try_to_play(int(char) - 1)
        return True

    def _point_at(self, name: str) -> None:
        try:
            self.cursor = parse_cell(name, self.position.rules)
        except InputError as error:
            self.notice = sentence(str(error))
        self.show()

    def _try_to_play(self, cell: Cell) -> None:
        if cell < self.position.rules.size:  # A click may be older than the board.
            self.cursor = cell
            try:
                self.play(cell)
            except InputError as error:
                self.say(sentence(str(error)))
