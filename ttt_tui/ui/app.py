"""The app: the stylesheet, the first screen, and what holds on every screen."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen

from ttt_tui.text.charset import Charset
from ttt_tui.ui.orderly_app import OrderlyApp
from ttt_tui.ui.screens.base import BaseScreen
from ttt_tui.ui.session import Session

FirstScreen = Callable[[Session], BaseScreen[Any]]


class TttApp(OrderlyApp, inherit_bindings=False):
    TITLE = "ttt-tui"
    CSS = Path(__file__).with_name("app.tcss").read_text(encoding="utf-8")
    ENABLE_COMMAND_PALETTE = False  # Its Screenshot entry would write a file.
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-medium"), (120, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-usual"), (34, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True, id="quit")]

    class Trouble(Message):
        """The store has something to tell the user."""

    def __init__(
        self,
        session: Session,
        first_screen: FirstScreen,
        charset: Charset = Charset.UNICODE,
        driver: type[Driver] | None = None,
    ) -> None:
        super().__init__(charset, session.settings.light, driver)
        self.session = session
        self._first_screen = first_screen

    def get_default_screen(self) -> Screen[Any]:
        return self._first_screen(self.session)

    def on_mount(self) -> None:
        self.session.store.on_trouble = lambda: self.post_message(self.Trouble())
        self.post_message(self.Trouble())

    def on_ttt_app_trouble(self) -> None:
        troubles = self.session.store.troubles
        if troubles and isinstance(self.screen, BaseScreen):
            self.screen.say(" ".join([troubles.pop(0) for _ in list(troubles)]))

    def action_help(self) -> None:
        from ttt_tui.ui.screens.help import HelpScreen

        if not isinstance(self.screen, HelpScreen):
            self.push_screen(HelpScreen(self.session))
