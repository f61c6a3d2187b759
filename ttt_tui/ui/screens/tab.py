"""What the screens of all the tabs have in common."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.screen import Screen
from textual.worker import Worker, WorkerState

from ttt_tui.game.game import Game, Moves
from ttt_tui.game.position import Position
from ttt_tui.play.games import review_command
from ttt_tui.play.match import Match

if TYPE_CHECKING:
    from ttt_tui.ui.app import TttApp


class Subject(NamedTuple):
    """A game for the Analyze tab."""

    match: Match
    moves: Moves | None = None
    """Where to open it. Without this, it opens on the move that decided it."""


class TabScreen(Screen[None]):
    app: "TttApp"
    TAB: ClassVar[str]
    SCOPED_CSS = False
    _warned: tuple[str, Game] | None = None

    def refusal(self, action: str) -> str | None:
        """Why an action is not possible just now. Its key then says so, and leaves the footer."""
        return None

    def subject(self) -> Subject | None:
        """The game that Analyze opens on, when it is reached from this tab."""
        return None

    def position_to_study(self) -> Position | None:
        """The position that Learn opens on, when it is reached from this tab."""
        return None

    def accept_help(self) -> bool:
        """The user asks to see answers. False if they have only been warned of what that costs."""
        return True

    def is_meant(self, warning: str, game: Game) -> bool:
        """The first request in a position only gets the warning."""
        meant, self._warned = (warning, game) == self._warned, (warning, game)
        self.app.notice = "" if meant else warning
        return meant

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return None if self.refusal(action) else True

    def copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self.notify(text, title="Copied, if your terminal allows it", markup=False)

    def copy_game(self, game: Game) -> None:
        self.copy(review_command(game))

    def on_mount(self) -> None:
        self.watch(self.app, "paused", self.refresh_bindings, init=False)

    def on_screen_suspend(self) -> None:
        """The processor is for the screen in front."""
        for node in self.walk_children(with_self=True):
            self.workers.cancel_node(node)

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        report_failure(event)


def report_failure(event: Worker.StateChanged) -> None:
    if event.state is WorkerState.ERROR:
        failure = f"The engine failed ({type(event.worker.error).__name__}). The game is safe."
        event.worker.node.app.notify(failure, severity="error", markup=False)
