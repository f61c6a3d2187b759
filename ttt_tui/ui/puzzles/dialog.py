"""The dialog that chooses the board for puzzles."""

from textual.app import ComposeResult

from ttt_tui.ui.dialogs.new_game import NewGameDialog
from ttt_tui.ui.widgets.radio_row import labelled


class PuzzleBoardDialog(NewGameDialog):
    HEADING = "The board for puzzles"
    BUTTONS = {"start": "Use it (enter)", "dismiss": "Cancel (esc)"}

    def compose_questions(self) -> ComposeResult:
        return labelled(*self._board_rows)

    def note(self) -> str:
        return "Roomy and Grand have the most deep puzzles."
