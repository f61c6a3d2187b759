"""The report that `check` would print, in a dialog."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll

from ttt_tui.text.spans import Line
from ttt_tui.ui.debug.report_text import ReportText
from ttt_tui.ui.dialogs.dialog import Dialog, buttons
from ttt_tui.ui.keys import bind


class ReportDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "dismiss(None)"),
        bind("down", "scroll(1)"),
        bind("up", "scroll(-1)"),
        Binding("space,pagedown", "scroll(12)"),
        Binding("pageup", "scroll(-12)"),
    ]

    def __init__(self, lines: list[Line]) -> None:
        super().__init__()
        self._report = ReportText(lines)

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as dialog:
            dialog.border_title = "Full report"
            yield VerticalScroll(self._report)
            yield buttons(dismiss="Close (esc)")

    def action_scroll(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)
