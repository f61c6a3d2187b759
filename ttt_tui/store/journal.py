"""Saves a match as it is played."""

from concurrent.futures import Future

from ttt_tui.play.match import Match
from ttt_tui.store.store import Store


class Journal:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._saved: Match | None = None
        self.writing: Future[None] | None = None
        """The latest write."""

    def note(self, match: Match) -> None:
        """Save a match if it has changed, and leave the game before it among the past ones."""
        saved = self._saved
        if saved and saved.id != match.id:
            self._store.leave(saved.id, keep=_has_moves(saved))
            self._saved = None
        start = match.game.start
        if match != saved and (_has_moves(match) or start != start.cleared):
            self._saved, self.writing = match, self._store.save(match)


def _has_moves(match: Match) -> bool:
    return bool(match.game.moves or match.tree.variations)
