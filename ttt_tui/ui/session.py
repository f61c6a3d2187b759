"""What a command hands to the app."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ttt_tui.console.charset import Charset
from ttt_tui.console.limits import SEARCH_MEGABYTES, THINKING_LIMIT
from ttt_tui.engine.engine import Engine
from ttt_tui.play.match import THINKING_SECONDS, Match
from ttt_tui.play.settings import Settings
from ttt_tui.store.store import Store
from ttt_tui.ui.thinker import Thinker

if TYPE_CHECKING:
    from textual.screen import Screen

    from ttt_tui.rooms.lobby import Lobby


@dataclass
class Session:
    store: Store
    settings: Settings = field(default_factory=Settings)
    match: Match = field(default_factory=Match)
    tab: str = "play"
    """The tab that is open at the start. With a name that no tab has, `screen` stands alone."""
    screen: "Callable[[], Screen[None]] | None" = None
    """Makes that tab's screen, if the command has options for it."""
    notice: str = ""
    charset: Charset = Charset.UNICODE
    thinker: Thinker = field(default_factory=lambda: Thinker(Engine()))
    seconds: float = THINKING_SECONDS
    """How long the opponent may think."""
    pace: float = 0.8
    """Seconds between moves that play themselves."""
    seed: int | None = None
    guest: bool = False
    lobby: "Lobby | None" = None
    """The way to the rooms, for a visitor to a server."""

    def as_a_guest(self) -> None:
        """Keep the search to a guest's time and memory."""
        self.guest = True
        self.thinker = Thinker(Engine(SEARCH_MEGABYTES), THINKING_LIMIT)
