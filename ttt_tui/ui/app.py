"""The app: the stylesheet, the first screen, and what holds on every screen."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.events import Event, Key, Paste
from textual.message import Message
from textual.screen import Screen
from textual.widget import AwaitMount

from ttt_tui.text.charset import Charset
from ttt_tui.ui.screens.base import BaseScreen
from ttt_tui.ui.session import Session
from ttt_tui.ui.styled_app import StyledApp

FirstScreen = Callable[[Session], BaseScreen[Any]]


class TttApp(StyledApp, inherit_bindings=False):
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

    async def on_event(self, event: Event) -> None:
        """Obey each key before looking at the next.

        Textual would pass a key through several queues, where a later one can overtake it. Over a
        slow link keys arrive together, and the wrong cell would be played.
        """
        if not isinstance(event, Key | Paste):
            await super().on_event(event)
            return
        while not self.screen.is_mounted:  # The key before has opened it.
            await AwaitMount(self.screen, [self.screen])
        screen, self.app_focus = self.screen, True
        assert isinstance(screen, BaseScreen)
        screen.clear_notice()
        if isinstance(event, Paste):
            screen.take_paste(event.text)
        elif not screen.take_key(event):
            for priority in (True, False):
                if await self._check_bindings(event.key, priority):
                    break

    def on_ttt_app_trouble(self) -> None:
        troubles = self.session.store.troubles
        if troubles and isinstance(self.screen, BaseScreen):
            self.screen.say(" ".join([troubles.pop(0) for _ in list(troubles)]))

    def action_help(self) -> None:
        from ttt_tui.ui.screens.help import HelpScreen

        if not isinstance(self.screen, HelpScreen):
            self.push_screen(HelpScreen(self.session))
