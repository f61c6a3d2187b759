"""The model of the Games tab: the list as the file has it, and the game that is marked."""

from concurrent.futures import Future

from ttt_tui.play.match import Match
from ttt_tui.store.rows import SavedGame
from ttt_tui.store.store import Store

_PAGE = 100


class SavedGames:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._rows_wanted = _PAGE
        self._marked_id: int | None = None

    def refresh(self) -> list[Future[None]]:
        return [self.store.page.refresh(self._rows_wanted), self.store.record.refresh()]

    @property
    def games(self) -> list[SavedGame]:
        return self.store.page.value or []

    @property
    def marked_row(self) -> int:
        """The marked game stays marked, wherever it now stands."""
        rows = (row for row, saved in enumerate(self.games) if saved.match.id == self._marked_id)
        return next(rows, 0)

    @property
    def marked(self) -> Match | None:
        return self.games[self.marked_row].match if self.games else None

    def mark(self, row: int) -> None:
        """Near the end of what has been read, more is read."""
        if row < len(self.games):
            self._marked_id = self.games[row].match.id
        if row + _PAGE // 2 > self._rows_wanted:
            self._rows_wanted *= 2
            self.refresh()

    def refusal(self, request: str) -> str | None:
        if request == "resume" and (not self.marked or self.marked.over):
            return "Only an unfinished game can be resumed."
        return "There is no game to copy." if request == "copy" and not self.marked else None
