"""The store, as the front ends see it. Every call returns at once; one thread does the work."""

import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from ttt_tui.play.settings import Settings
from ttt_tui.play.store import rows
from ttt_tui.play.store.disk import Disk, Job
from ttt_tui.play.store.rows import Record, SavedGame

T = TypeVar("T")


class Recalled(NamedTuple):
    settings: Settings = Settings()
    unfinished: SavedGame | None = None


class Store:
    """Jobs run in the order in which they were given. Without a folder, it touches no file."""

    def __init__(self, folder: Path | None) -> None:
        self.troubles: list[str] = []
        """What the user should be told, once. Whoever tells it takes it out."""
        self.on_trouble: Callable[[], object] = lambda: None
        """Called from the store's thread when there is a new trouble."""
        self._disk = Disk(folder, self._report)
        self._jobs: SimpleQueue[tuple[Job[Any], Future[Any]] | None] = SimpleQueue()
        # A daemon, unlike an executor's thread, can't keep the process alive on a dead disk.
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    def recall(self, resume: bool) -> Future[Recalled]:
        """The settings, and if asked for, the latest unfinished game that no other copy has."""

        def job(database: sqlite3.Connection) -> Recalled:
            ids = rows.resumable_ids(database) if resume else []
            games = (self._take(database, game_id) for game_id in ids)
            return Recalled(rows.read_settings(database), next(filter(None, games), None))

        return self._submit(job)

    def take(self, game_id: int) -> Future[SavedGame | None]:
        """An unfinished game to go on with, unless another copy is playing it."""
        return self._submit(lambda database: self._take(database, game_id))

    def save(self, saved: SavedGame) -> Future[None]:
        def job(database: sqlite3.Connection) -> None:
            self._disk.claim(saved.id)
            rows.write_game(database, saved)

        return self._submit(job)

    def leave(self, game_id: int, keep: bool) -> None:
        """Stop playing a game. If it is kept, it is listed but no longer resumed at the start."""

        def job(database: sqlite3.Connection) -> None:
            (rows.shelve_game if keep else rows.delete_game)(database, game_id)
            self._disk.release(game_id)

        self._submit(job)

    def save_settings(self, settings: Settings, earlier: Settings) -> None:
        self._submit(lambda database: rows.write_settings(database, settings, earlier))

    def save_result(self, key: str, solved: bool) -> None:
        self._submit(lambda database: rows.write_result(database, key, solved))

    def games(self, skip: int, count: int) -> Future[list[SavedGame]]:
        return self._submit(lambda database: rows.read_games(database, skip, count))

    def record(self) -> Future[Record]:
        return self._submit(rows.read_record)

    def results(self) -> Future[dict[str, bool]]:
        return self._submit(rows.read_results)

    def close(self, seconds: float) -> bool:
        """Wait for the queue to be written. False if time ran out; it may then be called again."""
        self._jobs.put(None)
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _take(self, database: sqlite3.Connection, game_id: int) -> SavedGame | None:
        # The row is read after the claim, since its last owner may have moved until then.
        if self._disk.claim(game_id):
            saved = rows.read_game(database, game_id)
            if saved and not saved.game.position.finished:
                return saved
            self._disk.release(game_id)
        return None

    def _submit(self, job: Job[T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()  # So a write outlives whoever waits for it.
        self._jobs.put((job, future))
        return future

    def _work(self) -> None:
        for job, future in iter(self._jobs.get, None):
            try:
                future.set_result(self._disk.run(job))
            except Exception as error:
                future.set_exception(error)
        self._disk.close()

    def _report(self, trouble: str) -> None:
        self.troubles.append(trouble)
        self.on_trouble()
