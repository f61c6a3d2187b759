"""What every screen has: a title, a body, a status bar, its keys, and one way to be redrawn."""

from collections.abc import Callable, Coroutine
from typing import Any, ClassVar, TypeVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import Key
from textual.screen import Screen
from textual.worker import Worker, WorkerState

from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.session import Session
from ttt_tui.ui.styled_app import StyledApp
from ttt_tui.ui.widgets.bars import KeyBar, Keys, StatusBar, TitleBar
from ttt_tui.ui.widgets.canvas import Box

Result = TypeVar("Result")


class BaseScreen(Screen[Result | None], inherit_bindings=False):
    """A subclass changes its own state and calls `show`, which passes that on to the widgets."""

    app = getters.app(StyledApp)
    BLANK = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", id="back"),
        Binding("x", "switch_theme", id="theme"),
        Binding("question_mark", "app.help", id="help"),
        Binding("q", "app.quit", id="quit"),
    ]
    LAST_KEYS: ClassVar[Keys] = (("?", "help"), ("q", "quit"))

    def __init__(self, session: Session, notice: str = "") -> None:
        super().__init__()
        self.session = session
        self.notice = notice
        """Stands in for the status until the next key."""
        self._title_bar, self._key_bar = TitleBar(), KeyBar()
        self._status_bar = StatusBar(id="status")

    @property
    def can_go_back(self) -> bool:
        return self in self.app.screen_stack[1:]

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield Box(*self.compose_body(), id="body")
        yield self._status_bar
        yield self._key_bar

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def show_body(self) -> None:
        raise NotImplementedError

    def heading(self) -> tuple[Line, Line]:
        raise NotImplementedError

    def status(self) -> Line:
        return []

    def keys(self) -> Keys:
        return ()

    def show(self) -> None:
        self.show_body()
        self._title_bar.state = self.heading()
        self._status_bar.state = [Span(self.notice, Role.ACCENT)] if self.notice else self.status()
        back = [("esc", "back")] if self.can_go_back else []
        self._key_bar.state = (self.keys(), [*back, *self.LAST_KEYS][:2])

    def say(self, notice: str) -> None:
        self.notice = notice
        self.show()

    def clear_notice(self) -> None:
        if self.notice:
            self.say("")

    def take_key(self, key: Key) -> bool:
        """Sees each key before the bindings do, and returns whether it has used it up."""
        return False

    def take_paste(self, text: str) -> None:
        """Only a screen with a field has a use for it."""

    def start_work(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run an async function in this screen's worker, in place of the one that is running."""
        job: Any = work  # Textual's type for a worker does not admit a plain async function.
        self.run_worker(job, group="screen", exclusive=True, exit_on_error=False)

    def stop_work(self) -> None:
        self.workers.cancel_group(self, "screen")

    def on_mount(self) -> None:
        self.show()

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.state is WorkerState.ERROR:
            self.say(f"The engine failed ({type(event.worker.error).__name__}). The game is safe.")

    def action_back(self) -> None:
        if self.can_go_back:
            self.dismiss(None)

    def action_switch_theme(self) -> None:
        if not self.app.has_themes:
            self.say("The light and dark themes need a terminal with 256 colours.")
            return
        settings = self.session.settings
        self.session.change(settings._replace(light=not settings.light))
        self.app.use_theme(not settings.light)
