"""The frame that every tab's screen has: the tab bar, the status bar and the footer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from textual import actions
from textual.app import ComposeResult
from textual.screen import Screen
from textual.worker import Worker, WorkerState

from ttt_tui.text.spans import Lines
from ttt_tui.ui.drawing.legend import Sign, legend_lines
from ttt_tui.ui.keys import bind, name_of
from ttt_tui.ui.session import Session
from ttt_tui.ui.widgets.bars import KeyBar, Notice, StatusBar, TabBar
from ttt_tui.ui.widgets.controls import Control

M = TypeVar("M")


class TabScreen(Screen[None], Generic[M]):
    """A subclass is handed its model, and writes `compose_body` and `show`.

    A key or a control whose action is `request('undo')` calls the model's method of that name.
    """

    HAS_A_STATUS: ClassVar[bool] = True
    """Without one, a notice stands in place of the footer, and the body has a row more."""
    SIGNS: ClassVar[Sequence[Sign]] = ()
    NOTES: ClassVar[Sequence[str]] = ()
    """For help: what the signs on this screen mean, and what else there is to know of them."""
    SCOPED_CSS = False
    AUTO_FOCUS = ""
    BINDINGS = [bind("tab", "next_control", "controls", "Go to the buttons and choices")]

    def __init__(self, model: M, session: Session) -> None:
        super().__init__()
        self.model = model
        self.session = session
        self.workspace = session.workspace
        self._page = self.workspace.page
        self.tab_bar = TabBar(self.workspace.tab)
        self.status_bar = StatusBar()
        self.status_bar.display = self.HAS_A_STATUS
        self._key_bar = KeyBar()

    def compose(self) -> ComposeResult:
        yield self.tab_bar
        yield from self.compose_body()
        yield self.status_bar
        yield self._key_bar

    # For subclasses to write.

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def show(self) -> None:
        """Give the model's state to the widgets. It is only called on the screen in front."""

    async def do_work(self) -> None:
        """Do what takes time in this state. A `restart` cancels it, as hiding the screen does."""

    @property
    def receiver(self) -> Any:
        """The model that takes the requests."""
        return self.model

    def conditions(self) -> dict[str, bool]:
        """When some actions apply. Of two bindings for a key, the first that applies counts."""
        return {}

    def refusal(self, action: str) -> str | None:
        """Why an action is not possible just now. Its key then says so, and leaves the footer."""
        return self.receiver.refusal(action) if hasattr(self.receiver, "refusal") else None

    def legend(self) -> Lines:
        return legend_lines(self.SIGNS, self.NOTES)

    def hear_the_store(self) -> None:
        """Called when the store has read something new."""
        self.update()

    # For subclasses to call.

    def update(self) -> None:
        """Show the state again, with the keys and controls that apply to it."""
        if self._is_on_show:
            self.show()
            self._update_controls()
            self.refresh_bindings()

    def restart(self) -> None:
        """Show the state again, and start the work for it afresh."""
        if self._is_on_show:
            self.update()
            self.run_worker(self.do_work, exclusive=True, exit_on_error=False)  # type: ignore[arg-type]

    def change(self, request: Callable[..., object], *arguments: object) -> None:
        """Call a model, and then `restart`. If the model refuses, show why."""
        if self.workspace.do(partial(request, *arguments)):
            self.restart()

    def ask(self, dialog: Screen[Any], request: Callable[[Any], object]) -> None:
        """Open a dialog, and make a request of its result, unless it is cancelled."""
        self.app.push_screen(
            dialog, lambda result: self.change(request, result) if result else None
        )

    def action_focus_body(self) -> None:
        self.set_focus(self.query(self.AUTO_FOCUS).first() if self.AUTO_FOCUS else None)

    # Messages and actions.

    def on_screen_resume(self) -> None:
        self.restart()
        self.show_notice()

    def on_resize(self) -> None:
        self.call_after_refresh(self.update)

    def on_screen_suspend(self) -> None:
        """Cancel the workers when the screen is hidden."""
        self.workers.cancel_node(self)

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.state is WorkerState.ERROR:
            failure = f"The engine failed ({type(event.worker.error).__name__}). The game is safe."
            self.notify(failure, severity="error", markup=False)

    def on_notice(self, message: Notice) -> None:
        self.workspace.tell(message.text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if self._page != self.workspace.page:  # Its puzzle, lesson or room may have gone.
            return False
        name = name_of(action, parameters)
        has_controls = name != "next_control" or self.focus_chain not in ([], [self.focused])
        if not self.conditions().get(name, has_controls):
            return False
        return None if self.refusal(name) else True

    def action_request(self, name: str, *arguments: object) -> None:
        self.change(getattr(self.receiver, name), *arguments)

    def action_next_control(self) -> None:
        self.focus_next()

    @property
    def _is_on_show(self) -> bool:
        return self.is_active and self.is_mounted and self._page == self.workspace.page

    def _update_controls(self) -> None:
        """As with a key, `check_action` hides a control with False and disables it with None."""
        for control in self.query(Control):
            if control.action is None:
                continue
            _, action, parameters = actions.parse(control.action)
            state = self.check_action(action, parameters)
            if not state and control.has_focus:
                self.action_focus_body()
            control.display = state is not False
            control.disabled = state is None

    def show_notice(self) -> None:
        thinker = self.session.thinker
        notice = self.workspace.notice
        if thinker.is_paused and not notice:
            notice = (
                f"Paused at a guest's limit of {thinker.limit:g} s of work. Press . to continue."
            )
        if self.is_active and notice != self.status_bar.notice:
            self.status_bar.notice = notice
            self.status_bar.display = self.HAS_A_STATUS or bool(notice)
            self._key_bar.display = self.HAS_A_STATUS or not notice
            self.refresh_bindings()
