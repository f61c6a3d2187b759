"""A screen whose body is a list with a cursor."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ttt_tui.text.spans import Line
from ttt_tui.ui.screens.base import BaseScreen, Result
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.menu import Items, Menu


class MenuScreen(BaseScreen[Result]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", id="up"),
        Binding("down,j", "move(1)", id="down"),
        Binding("pageup", "move(-10)"),
        Binding("pagedown", "move(10)"),
        Binding("enter,space", "enter", id="enter"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cursor = 0
        self._menu = Menu(classes="page")

    def items(self) -> Sequence[Line]:
        raise NotImplementedError

    def below(self) -> list[Line]:
        return []

    def action_enter(self) -> None:
        raise NotImplementedError

    def clicked(self) -> None:
        self.action_enter()

    def compose_body(self) -> ComposeResult:
        yield self._menu

    def show_body(self) -> None:
        self._menu.state = Items(self.items(), self.cursor, self.below())

    def on_resize(self) -> None:
        self.show()

    def action_move(self, rows: int) -> None:
        self.cursor = max(0, min(self.cursor + rows, len(self.items()) - 1))
        self.show()

    def on_menu_clicked(self, message: Menu.Clicked) -> None:
        self.action_move(message.index - self.cursor)
        self.clicked()
