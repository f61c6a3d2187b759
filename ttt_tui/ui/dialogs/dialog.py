"""What the dialogs have in common."""

from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.events import Click
from textual.screen import ModalScreen
from textual.widgets import Button

from ttt_tui.ui.keys import bind
from ttt_tui.ui.styles import stylesheet

Result = TypeVar("Result")


class Dialog(ModalScreen[Result | None]):
    """Escape, Cancel or a click beside it closes it without a result."""

    CSS = stylesheet(__file__, "dialogs")
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss(None)"),
        bind("quit", "app.quit"),
        bind("theme", "app.switch_theme"),
    ]

    def on_click(self, event: Click) -> None:
        if event.widget is self:
            self.dismiss(None)

    def action_dismiss(self, result: Result | None = None) -> None:  # type: ignore[override]
        self.dismiss(result)


def buttons(**actions: str) -> HorizontalGroup:
    """A row of buttons for the mouse: each action with its label, which names its key."""
    row = [
        Button(label, action=f"screen.{action}", compact=True, id=action)
        for action, label in actions.items()
    ]
    for button in row:
        button.can_focus = False
    return HorizontalGroup(*row, id="buttons")
