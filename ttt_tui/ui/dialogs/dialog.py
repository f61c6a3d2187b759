"""What the dialogs have in common."""

from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical, VerticalScroll
from textual.events import Click
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button

from ttt_tui.ui.keys import bind
from ttt_tui.ui.styles import stylesheet

Result = TypeVar("Result")


class _Button(Button, can_focus=False):
    """The keys stay with the dialog's questions."""


class Dialog(ModalScreen[Result | None]):
    """Escape, Cancel or a click beside it closes it without a result."""

    HEADING = ""
    BUTTONS = {"dismiss": "Close (esc)"}
    """For the mouse: each action with its label, which names its key."""
    CSS = stylesheet(__file__, "dialogs")
    SCOPED_CSS = False
    BINDINGS = [
        bind("escape", "dismiss(None)"),
        bind("quit", "app.quit"),
        bind("theme", "app.switch_theme"),
    ]

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as dialog:
            dialog.border_title = self.HEADING
            yield from self.compose_body()
            with HorizontalGroup(id="buttons"):
                for action, label in self.BUTTONS.items():
                    yield _Button(label, action=f"screen.{action}", compact=True, id=action)

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def on_click(self, event: Click) -> None:
        if event.widget is self:
            self.dismiss(None)

    def action_dismiss(self, result: Result | None = None) -> None:  # type: ignore[override]
        self.dismiss(result)


class ReadingArea(VerticalScroll):
    BINDINGS = [bind("down", "scroll_down"), bind("up", "scroll_up"), bind("space", "page_down")]


class ReadingDialog(Dialog[None]):
    """Something to read, which the keys scroll."""

    AUTO_FOCUS = "ReadingArea"
    BINDINGS = [bind("enter,question_mark", "dismiss(None)")]

    def __init__(self, body: Widget) -> None:
        super().__init__()
        self._area = ReadingArea(body)

    def compose_body(self) -> ComposeResult:
        yield self._area
