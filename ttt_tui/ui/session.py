"""What a command hands to the app, and the app to each screen beside its model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ttt_tui.console.charset import Charset
from ttt_tui.console.limits import SEARCH_MEGABYTES, THINKING_LIMIT
from ttt_tui.engine.engine import Engine
from ttt_tui.play.match import THINKING_SECONDS
from ttt_tui.ui.thinker import Thinker
from ttt_tui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from textual.screen import Screen


@dataclass
class Session:
    workspace: Workspace
    charset: Charset = Charset.UNICODE
    seconds: float = THINKING_SECONDS
    """How long the opponent may think."""
    pace: float = 0.8
    """Seconds between moves that play themselves."""
    lone_screen: "Callable[[Session], Screen[None]] | None" = None
    """Makes a screen that stands in place of all the tabs."""

    @cached_property
    def thinker(self) -> Thinker:
        """A guest's search is kept to a guest's time and memory."""
        if self.workspace.is_a_guest:
            return Thinker(Engine(SEARCH_MEGABYTES), THINKING_LIMIT)
        return Thinker(Engine())
