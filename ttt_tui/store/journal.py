"""Saves a game as it is played, with the settings and the challenge that it meets."""

from concurrent.futures import Future

from ttt_tui.play.ladder import challenge_met
from ttt_tui.play.match import Match
from ttt_tui.play.settings import Settings
from ttt_tui.store.store import Store


class Journal:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.settings = Settings()
        self.match: Match | None = None
        """These two are as they were last noted, and are not saved again until they change."""
        self.writing: Future[None] | None = None
        """The latest write of a game."""

    def note(self, match: Match) -> None:
        """Save a match if it has changed, and leave the game before it among the past ones."""
        earlier = self.match
        if earlier and earlier.id != match.id:
            is_interrupted = match.interrupted is not None and match.interrupted.id == earlier.id
            if is_interrupted:  # It may never have changed, and so never have been saved.
                self._store.save(earlier)
            self._store.leave(earlier.id, keep=is_interrupted)
        if match != earlier:
            self.match = match
            self.writing = self._store.save(match)
            if challenge_met(match):
                self._store.save_challenge(match.challenge)

    def note_settings(self, settings: Settings) -> None:
        if settings != self.settings:
            self._store.save_settings(settings, self.settings)
            self.settings = settings
