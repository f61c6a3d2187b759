"""The dialog that chooses the opponent for a practice game."""

from textual.app import ComposeResult

from ttt_tui.engine.opponents import Level
from ttt_tui.game import Position
from ttt_tui.text.spans import Span
from ttt_tui.ui.dialogs.dialog import QuestionDialog
from ttt_tui.ui.dialogs.new_game import LEVELS
from ttt_tui.ui.widgets.radio_row import RadioRow, labelled
from ttt_tui.ui.widgets.text import Text


class PlayOnDialog(QuestionDialog[Level]):
    HEADING = "Play on from here"

    def __init__(self, position: Position, level: Level) -> None:
        super().__init__()
        self._turn = position.turn
        self._level = RadioRow("Engine", LEVELS, level, "level")

    def compose_body(self) -> ComposeResult:
        yield Text(
            [[Span(f"You play {self._turn}. The game stays out of the tally and the record.")]]
        )
        yield from labelled(self._level)

    def action_start(self) -> None:
        self.dismiss(self._level.value)
