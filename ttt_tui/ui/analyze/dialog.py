"""The dialog that chooses the opponent for a practice game."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from ttt_tui.engine.opponents import Level
from ttt_tui.game.position import Position
from ttt_tui.text.spans import Span
from ttt_tui.ui.dialogs.dialog import Dialog, buttons
from ttt_tui.ui.dialogs.new_game import LEVELS
from ttt_tui.ui.widgets.radio_row import RadioRow
from ttt_tui.ui.widgets.text import Text


class PlayOnDialog(Dialog[Level]):
    AUTO_FOCUS = "RadioRow"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "start")]

    def __init__(self, position: Position, level: Level) -> None:
        super().__init__()
        self._turn = position.turn
        self._level = RadioRow("Engine", LEVELS, level, "level")

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as dialog:
            dialog.border_title = "Play on from here"
            yield Text(
                [[Span(f"You play {self._turn}. The game stays out of the tally and the record.")]]
            )
            yield self._level.labelled()
            yield buttons(start="Start (enter)", dismiss="Cancel (esc)")

    def action_start(self) -> None:
        self.dismiss(self._level.value)
