"""Buttons and choices, for a screen's own settings and its rare actions.

They can be clicked, reached with Tab, and found in the command palette.
"""

from collections.abc import Iterator

from textual.app import SystemCommand
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Button

from ttt_tui.ui.keys import bind


class Control(Button):
    """A button for one of the screen's actions. A click leaves the keys where they were."""

    FOCUS_ON_CLICK = False
    BINDINGS = [bind("enter,space", "press", "choose")]

    def __init__(self, label: str, action: str | None, id: str | None = None) -> None:
        """`action` is written as in a binding, such as `"accept(0)"`."""
        super().__init__(Content(label), action=action and f"screen.{action}", compact=True, id=id)
        self.active_effect_duration = 0

    def set_label(self, words: str) -> None:
        if words != str(self.label):
            self.label = Content(words)
            self.refresh(layout=True)

    def commands(self) -> Iterator[SystemCommand]:
        yield SystemCommand(str(self.label), "", self.press)


class Controls(HorizontalGroup):
    """A row of controls. While one has the focus, the arrows go from one to the next."""

    BINDINGS = [
        bind("left", "previous"),
        bind("up", "previous"),
        bind("down", "next"),
        bind("right", "next", "next", shown_as="←→"),
        bind("escape", "screen.focus_body", "back"),
    ]

    def action_previous(self) -> None:
        self.screen.focus_previous(Control)

    def action_next(self) -> None:
        self.screen.focus_next(Control)
