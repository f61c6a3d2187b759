"""The dialog that chooses a game. Other dialogs ask some of its questions."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll

from ttt_tui.engine.opponents import Level
from ttt_tui.game import SIDES, InputError, Player, Position, Rules, make_rules
from ttt_tui.play.games import board_lines
from ttt_tui.play.match import Seats, Side
from ttt_tui.play.settings import NAMED_BOARDS, Setup
from ttt_tui.text.spans import bad, faint
from ttt_tui.ui.dialogs.dialog import Dialog
from ttt_tui.ui.keys import bind
from ttt_tui.ui.widgets.board import Board, Tiles
from ttt_tui.ui.widgets.radio_row import RadioRow, labelled
from ttt_tui.ui.widgets.text import Text

_SIDES = {"X": Side.X, "O": Side.O, "Both": Side.BOTH, "Watch": Side.NONE}
_LEVELS = {level.title(): level for level in Level}
_NUMBERS = {str(number): number for number in SIDES}
_BOARDS = {
    f"{board.name} {rules.width}×{rules.height}": rules for rules, board in NAMED_BOARDS.items()
}


class NewGameDialog(Dialog[Setup]):
    HEADING = "New game"
    BUTTONS = {"start": "Start (enter)", "dismiss": "Cancel (esc)"}
    AUTO_FOCUS = "RadioRow"
    BINDINGS = [bind("enter,space", "start")]

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        rules = setup.start.rules
        first = setup.start.turn
        seats = setup.seats
        self._side = RadioRow("You play", _SIDES, seats.side, "seat")
        self._level = RadioRow("Engine", _LEVELS, seats.level, "level")
        self._first = RadioRow("Who begins", {p.value: p for p in Player}, first, "first")
        named = rules if rules in NAMED_BOARDS else None
        self._board = RadioRow[Rules | None]("Board", {**_BOARDS, "Custom": None}, named, "board")
        self._width = RadioRow("Width", _NUMBERS, rules.width, "width")
        self._height = RadioRow("Height", _NUMBERS, rules.height, "height")
        self._k = RadioRow("In a row", _NUMBERS, rules.k, "k")
        self._misere = RadioRow("A line", {"wins": False, "loses": True}, rules.misere, "misere")
        self._board_rows = (self._board, self._width, self._height, self._k, self._misere)
        self._preview = Board(preview=True)
        self._words = Text(id="words")
        self._note = Text(id="notes")

    def note(self) -> str:
        """What stands under the questions, unless a fault does."""
        return "" if self._side.value is Side.BOTH else self._level.value.about

    def compose_body(self) -> ComposeResult:
        questions = VerticalScroll(*self.compose_questions(), id="questions", can_focus=False)
        yield Horizontal(questions, Vertical(self._preview, self._words, id="preview"))
        yield self._note

    def compose_questions(self) -> ComposeResult:
        return labelled(self._side, self._level, self._first, *self._board_rows)

    def _setup(self) -> Setup | None:
        """The game that the answers describe, or `None` while they do not fit together."""
        try:
            rules = self._board.value or make_rules(
                self._width.value, self._height.value, self._k.value, self._misere.value
            )
        except InputError:
            return None
        seats = Seats(self._side.value, self._level.value)
        return Setup(Position(rules, turn=self._first.value), seats)

    def on_mount(self) -> None:
        self.show()

    def on_radio_row_changed(self) -> None:
        self.show()

    def show(self) -> None:
        self.set_class(self._board.value is None, "-custom")
        setup = self._setup()
        self._note.lines = [[faint(self.note())]]
        if setup:
            self._preview.shown = Tiles.of(setup.start)
            self._words.lines = board_lines(setup.start.rules)
        else:
            k = self._k.value
            self._preview.shown = Tiles.of(Position(Rules(self._width.value, self._height.value)))
            self._words.lines = []
            self.show_fault(f"{k} in a row needs a side of {k} or more.")

    def show_fault(self, words: str) -> None:
        self._note.lines = [[bad(words)]]

    def action_start(self) -> None:
        if setup := self._setup():
            self.dismiss(setup)
