"""The dialog that chooses the board for puzzles."""

from typing import Any

from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.dialogs.new_game import NewGameDialog
from ttt_tui.ui.widgets.radio_row import RadioRow


class PuzzleBoardDialog(NewGameDialog):
    HEADING = "The board for puzzles"
    START = "Use it"

    def questions(self) -> list[RadioRow[Any]]:
        return [self._board, *self._custom]

    def notes(self) -> list[Line]:
        return [[Span("Roomy and Grand have the most deep puzzles.", Role.FAINT)]]
