"""Saves a game as it is played, with the settings and the challenge that it meets."""

from concurrent.futures import Future

from ttt_tui.play.ladder import challenge_met
from ttt_tui.play.match import Match
from ttt_tui.play.settings import Settings
from ttt_tui.store.store import Store


class Journal:
    def __init__(self, store: Store, settings: Settings | None = None) -> None:
        """`settings` are those that the store holds."""
        self._store = store
        self._settings = settings or Settings()
        self._saved: Match | None = None
        self.writing: Future[None] | None = None
        """The latest write of a game."""

    def note(self, match: Match) -> None:
        """Save a match if it has changed, and leave the game before it among the past ones."""
        saved = self._saved
        if saved and saved.id != match.id:
            self._store.leave(saved.id, keep=saved.has_moves)
            self._saved = None
        start = match.game.start
        if match != saved and (match.has_moves or start != start.cleared):
            self._saved = match
            self.writing = self._store.save(match)
            if challenge_met(match):
                self._store.save_challenge(match.challenge)

    def note_settings(self, settings: Settings) -> None:
        if settings != self._settings:
            self._store.save_settings(settings, self._settings)
            self._settings = settings
