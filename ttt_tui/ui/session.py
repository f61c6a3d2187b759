"""What all the screens of one run share."""

from dataclasses import dataclass, field

from ttt_tui.engine.engine import Engine
from ttt_tui.play.guest import SEARCH_MEGABYTES, THINKING_LIMIT
from ttt_tui.play.lobby import Lobby
from ttt_tui.play.match import THINKING_SECONDS
from ttt_tui.play.settings import Settings
from ttt_tui.play.store.store import Store
from ttt_tui.ui.thinker import Thinker


@dataclass
class Session:
    store: Store
    settings: Settings = field(default_factory=Settings)
    thinker: Thinker = field(default_factory=lambda: Thinker(Engine()))
    seconds: float = THINKING_SECONDS
    """How long the opponent may think."""
    pace: float = 0.8
    """Seconds between moves that play themselves."""
    seed: int | None = None
    lobby: Lobby | None = None
    """The way to the rooms, for a visitor to a server."""

    def limit_thinking(self) -> None:
        """Keep the search to a guest's time and memory."""
        self.thinker = Thinker(Engine(SEARCH_MEGABYTES), THINKING_LIMIT)

    def change(self, settings: Settings) -> None:
        self.store.save_settings(settings, self.settings)
        self.settings = settings
