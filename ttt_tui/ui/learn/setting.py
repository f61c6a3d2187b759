"""A control that chooses one of several values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from textual.app import ComposeResult, SystemCommand
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.widgets import Button, OptionList

from ttt_tui.ui.dialogs.dialog import Dialog
from ttt_tui.ui.widgets.controls import Control
from ttt_tui.ui.widgets.menu import Menu

T = TypeVar("T")


class _Values(OptionList):
    """It has a menu's keys, but a single click chooses."""

    BINDINGS = Menu.BINDINGS


class DropDown(Dialog[int]):
    """The list of a setting's values, over its button.

    Textual's `Select` moves the focus only after the keys that are already waiting, which would
    then go astray. A dialog takes the keys at once.
    """

    AUTO_FOCUS = "OptionList"

    def __init__(self, options: list[str], place: int, button: Region) -> None:
        super().__init__()
        self._list = _Values(*map(Content, options))
        self._list.highlighted = place
        self._list.styles.width = max(button.width, max(map(len, options)) + 5)
        self._list.styles.offset = (button.x, button.y + 1)

    def compose(self) -> ComposeResult:
        yield self._list

    def on_option_list_option_selected(self) -> None:
        self.dismiss(self._list.highlighted)


class Setting(Control, Generic[T]):
    """A button that shows a value. The screen fills it with `show`, and hears `Chosen`."""

    @dataclass
    class Chosen(Message):
        """The user has chosen another value."""

        setting: "Setting[Any]"
        value: Any

    def __init__(self, title: str) -> None:
        super().__init__(title, None)
        self._title = title
        self._options: Mapping[str, T] = {}
        self._place = 0

    def show(self, options: Mapping[str, T], value: T) -> None:
        """`options` has each value under its words."""
        self._options = options
        self._place = list(options.values()).index(value)
        self.set_label(f"{self._title}: {list(options)[self._place]} ▼")

    def commands(self) -> Iterator[SystemCommand]:
        for place, words in enumerate(self._options):
            yield SystemCommand(f"{self._title}: {words}", "", partial(self._choose, place))

    def on_button_pressed(self, message: Button.Pressed) -> None:
        message.stop()
        self.app.push_screen(DropDown(list(self._options), self._place, self.region), self._choose)

    def _choose(self, place: int | None) -> None:
        if place is not None and place != self._place:
            value = list(self._options.values())[place]
            self.post_message(self.Chosen(self, value).set_sender(self))
