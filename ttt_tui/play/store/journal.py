"""Saves a match as it is played."""

import random
import time
from concurrent.futures import Future

from ttt_tui.play.match import Match
from ttt_tui.play.store.rows import SavedGame
from ttt_tui.play.store.store import Store


class Journal:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._current: SavedGame | None = None
        self._endings: list[SavedGame] = []
        self.writing: Future[None] | None = None
        """The latest write."""

    @property
    def game_id(self) -> int | None:
        return self._current.id if self._current else None

    def note(self, match: Match) -> None:
        """Save the match's game if it has changed. An ending is kept even if it is undone."""
        current, game = self._current, match.game
        if current and current.seed != match.opponent.seed:
            self._turn_to(None)  # Each game of a match has its own seed.
        elif current and current.game == game:
            return
        elif current and current.game.position.finished:
            self._endings.append(current)
            self._let_go(keep=True)
        ending = next((saved for saved in self._endings if saved.game == game), None)
        if ending or game.position.empty == game.start.rules.full:
            self._let_go(keep=False)  # Redone to an ending that is saved, or undone to nothing.
            self._current = ending
            return
        game_id = self.game_id or random.SystemRandom().randrange(1, 2**62)
        self._current = SavedGame(
            game_id, time.time(), game, match.seats, match.opponent.seed, match.unproven
        )
        self.writing = self._store.save(self._current)

    def resume(self, saved: SavedGame) -> Match:
        """The match for a game that the store has handed to this copy."""
        self._turn_to(saved)
        return Match(saved.game, saved.seats, saved.seed, saved.unproven)

    def _turn_to(self, resumed: SavedGame | None) -> None:
        """Leave the present game among the past ones, if a move was made in it."""
        self._let_go(keep=bool(self._current and self._current.game.moves))
        self._current = resumed
        self._endings.clear()

    def _let_go(self, keep: bool) -> None:
        if self._current:
            self._store.leave(self._current.id, keep)
        self._current = None
