"""Picks up the settings and the game of the last run, whenever the file gives them."""

import time
from concurrent.futures import Future, wait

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

    def __init__(self, store: Store, game: GameInProgress, journal: Journal, resume: bool) -> None:
        self._store = store
        self._game = game
        self._journal = journal
        self._stand_in = journal.match
        self._answer: Future[Recalled] | None = store.recall(resume)
        self._has_the_settings = False

    @property
    def is_waiting(self) -> bool:
        return self._answer is not None

    @property
    def has_a_stand_in(self) -> bool:
        """Whether no person has moved in the game that stands in. The engine may have begun it."""
        match = self._game.match
        is_the_same = self._stand_in is not None and match.id == self._stand_in.id
        return is_the_same and match.undo() is None and not match.tree.variations

    def wait(self) -> str:
        """Returns what to tell the user."""
        deadline = time.monotonic() + SECONDS_AT_THE_START
        notice = ""
        while self._answer and (seconds := deadline - time.monotonic()) > 0:
            wait([self._answer], seconds)
            notice = self.poll()
            time.sleep(0.02 if self._answer else 0)
        if self._answer:
            self._store.report(_OPEN_ELSEWHERE if self._has_the_settings else _BUSY)
        return notice

    def poll(self) -> str:
        """Take the file's answer, if it has come. Returns what to tell the user."""
        if self._answer is None or not self._answer.done():
            return ""
        settings, latest, is_open_elsewhere = self._answer.result()
        self._answer = None
        game = self._game
        is_unused = self.has_a_stand_in
        if not self._has_the_settings and game.settings == Settings():
            game.settings = self._journal.settings = settings
            if is_unused:
                self._stand_in = self._journal.match = game.match.next_game(*settings.setup)
                game.begin(self._stand_in)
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
