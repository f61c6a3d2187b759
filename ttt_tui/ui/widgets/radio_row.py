"""One question of a dialog, as a row of radio buttons."""

from collections.abc import Mapping
from typing import ClassVar, Generic, TypeVar

from textual.binding import BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Label, RadioButton, RadioSet

from ttt_tui.ui.keys import bind

T = TypeVar("T")


class _Button(RadioButton):
    """The chosen one has a shape of its own, so that it shows without colour."""

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self.render().cell_length

    def render(self) -> Content:
        return Content(f"{'●' if self.value else '○'} {self.label.plain}")


class RadioRow(RadioSet, Generic[T], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "change(-1)"),
        bind("right", "change(1)"),
        bind("up", "app.focus_previous"),
        bind("down", "app.focus_next"),
    ]

    def __init__(self, title: str, answers: Mapping[str, T], chosen: T, id: str) -> None:
        self._answers = list(answers.values())
        self._chosen = self._answers.index(chosen)
        self._buttons = [_Button(label, answer == chosen) for label, answer in answers.items()]
        super().__init__(*self._buttons, id=id)
        self._title = title

    def labelled(self) -> HorizontalGroup:
        return HorizontalGroup(Label(self._title), self, id=f"{self.id}-row", classes="question")

    @property
    def value(self) -> T:
        return self._answers[self._chosen]

    def on_radio_set_changed(self, message: RadioSet.Changed) -> None:
        self._chosen = message.index

    def action_change(self, step: int) -> None:
        self._chosen = (self._chosen + step) % len(self._answers)
        self._buttons[self._chosen].value = True
