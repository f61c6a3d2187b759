"""The dialog that chooses the board for puzzles."""

from typing import Any

from ttt_tui.ui.dialogs.new_game import NewGameDialog
from ttt_tui.ui.widgets.radio_row import RadioRow


class PuzzleBoardDialog(NewGameDialog):
    HEADING = "The board for puzzles"
    BUTTONS = {"start": "Use it (enter)", "dismiss": "Cancel (esc)"}

    def questions(self) -> list[RadioRow[Any]]:
        return [self._board, *self._custom]

    def note(self) -> str:
        return "Roomy and Grand have the most deep puzzles."
