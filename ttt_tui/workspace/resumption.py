"""Picks up the settings and the game of the last run, whenever the file gives them."""

import time
from concurrent.futures import Future

from ttt_tui.engine.solver import after
from ttt_tui.play.in_progress import GameInProgress
from ttt_tui.play.match import Match
from ttt_tui.play.settings import Settings
from ttt_tui.store.journal import Journal
from ttt_tui.store.store import Recalled, Store

SECONDS_AT_THE_START = 1.0
"""The first frame waits so long for a busy file, or for a copy that is still leaving."""

_RESUMED = "Resumed your unfinished game. Press n for a new one."
_OPEN_ELSEWHERE = (
    "Your latest game is open in another window. It comes here when that one closes, "
    "unless you have begun this one."
)
_BUSY = "The saved data is busy. It is shown when it comes, and nothing is lost."


class Resumption:
    """Until the file has answered, a new game stands in. Once that is used, it stays."""

    def __init__(self, store: Store, game: GameInProgress, journal: Journal) -> None:
        self._store = store
        self._game = game
        self._journal = journal
        self._stand_in = journal.match and journal.match.id
        self._answer: Future[Recalled] | None = None
        self._has_the_settings = False

    @property
    def is_waiting(self) -> bool:
        return self._answer is not None

    @property
    def has_a_stand_in(self) -> bool:
        """Whether a game stands in, in which no person has moved. The engine may have begun it."""
        match = self._game.match
        stands_in = self.is_waiting and match.id == self._stand_in
        return stands_in and match.undo() is None and not match.tree.variations

    def begin(self, resume: bool) -> str:
        """Ask the file, and give it a moment to answer. Returns what to tell the user."""
        self._answer = self._store.recall(resume)
        is_late = after(SECONDS_AT_THE_START)
        notice = ""
        while self._answer and not is_late():
            time.sleep(0.005)
            notice = self.poll()
        if self._answer:
            self._store.report(_OPEN_ELSEWHERE if self._has_the_settings else _BUSY)
        return notice

    def poll(self) -> str:
        """Take the file's answer, if it has come. Returns what to tell the user."""
        if self._answer is None or not self._answer.done():
            return ""
        settings, latest, is_open_elsewhere = self._answer.result()
        game = self._game
        is_unused = self.has_a_stand_in
        self._answer = None
        if not self._has_the_settings and game.settings == Settings():
            game.settings = self._journal.settings = settings
            if is_unused:
                game.new_game(settings.setup)
                self._journal.match = game.match
                self._stand_in = game.match.id
        self._has_the_settings = True
        if is_open_elsewhere and is_unused:
            self._answer = self._store.recall(resume=True)
        elif latest and is_unused:
            self._journal.match = latest
            game.begin(self._after(latest))
            return _RESUMED if latest.has_moves and not latest.over else ""
        elif latest:
            self._store.leave(latest.id, keep=True)
        return ""

    def _after(self, latest: Match) -> Match:
        """A finished game gives way to the next of its series. A practice game leads back."""
        if not latest.over or latest.practice:
            return latest
        if latest.challenge:
            return latest.next_game(*self._game.settings.setup)
        return latest.rematch()
