"""The store, as the front ends see it. One thread does all the reading and writing."""

import sqlite3
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from ttt_tui.game import Moves
from ttt_tui.play.match import Match, Tally
from ttt_tui.play.settings import Settings
from ttt_tui.puzzles.progress import Progress, Result
from ttt_tui.store import progress, rows
from ttt_tui.store.disk import Disk, Job
from ttt_tui.store.query import Query
from ttt_tui.store.rows import SavedGame
from ttt_tui.store.settings import read_settings, write_settings

T = TypeVar("T")

MOMENT = 0.25
"""A key waits for so many seconds at most for a read. What comes later is shown when it comes."""
_GAMES_FOR_MISTAKES = 100


class Recalled(NamedTuple):
    settings: Settings = Settings()
    latest: Match | None = None
    """The game that was last open in a window."""
    is_open_elsewhere: bool = False
    """Whether another copy has that game. No older game stands in for it."""


class _Task(NamedTuple):
    job: Job[Any]
    future: Future[Any]
    writes: bool


class Store:
    """Jobs run in the order in which they were given. Without a folder, it touches no file."""

    def __init__(self, folder: Path | None) -> None:
        self.troubles: list[str] = []
        """What the user should be told, once. Whoever tells it takes it out."""
        self.on_news: Callable[[], object] = lambda: None
        """Called from the store's thread when there is a new trouble, or a query has changed."""
        self.has_a_file = folder is not None
        self.results = self._query(partial(progress.read_results, report=self.report))
        self.lessons = self._query(progress.read_lessons)
        self.challenges = self._query(progress.read_challenges)
        self.record = self._query(rows.read_record)
        self.page = self._query(partial(rows.read_games, report=self.report))
        self.tally = self._query(_read_tally)
        self._told: set[str] = set()
        self._closing = False
        self._disk = Disk(folder, self.report)
        self._tasks: SimpleQueue[_Task | None] = SimpleQueue()
        # A daemon, unlike an executor's thread, can't keep the process alive on a dead disk.
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    def recall(self, resume: bool) -> Future[Recalled]:
        """The settings, and if asked for, the latest game, which is then this copy's own."""

        def job(database: sqlite3.Connection) -> Recalled:
            settings = read_settings(database, self.report)
            for game_id in rows.opened_ids(database) if resume else []:
                if not self._disk.claim(game_id):
                    return Recalled(settings, is_open_elsewhere=True)
                if match := self._take(database, game_id):
                    return Recalled(settings, match)
            return Recalled(settings)

        return self._submit(job)

    def is_open_elsewhere(self, game_id: int) -> Future[bool]:
        return self._submit(lambda _: self._disk.is_claimed_elsewhere(game_id))

    def take(self, game_id: int) -> Future[Match | None]:
        """A saved game to go on with, unless another copy is playing it."""
        return self._submit(lambda database: self._take(database, game_id))

    def save(self, match: Match) -> Future[None]:
        saved = SavedGame(time.time(), match)

        def job(database: sqlite3.Connection) -> None:
            self._disk.claim(match.id)
            rows.write_game(database, saved, opened=saved.time)

        return self._submit(job, writes=True)

    def save_variation(self, match: Match, moves: Moves) -> None:
        """Keep a game that is not being played, with one more variation if the moves are new."""
        self._write(rows.write_variation, match, moves)

    def save_help(self, game_id: int) -> None:
        """Mark an unfinished game that is not being played as assisted."""
        self._write(rows.mark_as_assisted, game_id)

    def leave(self, game_id: int, keep: bool) -> None:
        """Stop playing a game. Unless it has moves or is to be kept, it is forgotten."""

        def job(database: sqlite3.Connection) -> None:
            if not keep:
                rows.delete_if_unplayed(database, game_id)
            self._disk.release(game_id)

        self._submit(job, writes=True)

    def save_settings(self, settings: Settings, earlier: Settings) -> None:
        self._write(write_settings, settings, earlier)

    @property
    def puzzle_progress(self) -> Progress | None:
        return self.results.value

    def save_result(self, result: Result) -> None:
        self._write(progress.write_result, result)
        wait_a_moment(self.results.refresh())

    @property
    def steps_done(self) -> Mapping[str, int]:
        return self.lessons.value or {}

    def save_lesson(self, key: str, steps_done: int) -> None:
        self._write(progress.write_lesson, key, steps_done)
        wait_a_moment(self.lessons.refresh())

    def save_challenge(self, key: str) -> None:
        self._write(progress.write_challenge, key)

    def games(self, count: int) -> Future[list[SavedGame]]:
        """A count of -1 gives all of them."""
        return self._submit(lambda database: rows.read_games(database, count, self.report))

    def latest_games(self) -> list[SavedGame]:
        return self.games(_GAMES_FOR_MISTAKES).result()

    def close(self, seconds: float) -> bool:
        """Wait for the queue to be written. False if time ran out; it may then be called again."""
        self._closing = True
        self._tasks.put(None)  # This wakes the thread.
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _take(self, database: sqlite3.Connection, game_id: int) -> Match | None:
        # The row is read after the claim, since its last owner may have moved until then.
        if self._disk.claim(game_id):
            if match := rows.read_game(database, game_id):
                return match
            self._disk.release(game_id)
            self.report(rows.UNREADABLE_GAME)
        return None

    def _query(self, read: Callable[..., T]) -> Query[T]:
        return Query(read, self._submit, lambda: self.on_news())

    def _write(self, write: Callable[..., None], *arguments: object) -> None:
        self._submit(lambda database: write(database, *arguments), writes=True)

    def _submit(self, job: Job[T], writes: bool = False) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()  # This lets a write outlive whoever waits for it.
        self._tasks.put(_Task(job, future, writes))
        return future

    def _work(self) -> None:
        """All the jobs that are waiting share one transaction, and so one wait for the disk."""
        while not (self._closing and self._tasks.empty()):
            queued = [self._tasks.get()]
            while not self._tasks.empty():
                queued.append(self._tasks.get())
            if tasks := list(filter(None, queued)):
                self._run(tasks)
        self._disk.close()

    def _run(self, tasks: list[_Task]) -> None:
        """Once the store is closing, only a write is worth waiting for a locked file."""
        jobs = [task.job for task in tasks]
        writes = any(task.writes for task in tasks)
        try:
            results = self._disk.run(jobs, writes, give_up=lambda: self._closing and not writes)
        except Exception as error:
            if len(tasks) == 1:
                tasks[0].future.set_exception(error)
            else:  # One job's fault must not undo the others.
                for task in tasks:
                    self._run([task])
        else:
            for task, result in zip(tasks, results, strict=True):
                task.future.set_result(result)

    def report(self, trouble: str) -> None:
        """Each trouble is told once."""
        if trouble not in self._told:
            self._told.add(trouble)
            self.troubles.append(trouble)
            self.on_news()


def wait_a_moment(*futures: Future[Any]) -> None:
    wait(futures, MOMENT)


def _read_tally(database: sqlite3.Connection, series: int, game_id: int) -> tuple[int, Tally]:
    """The tally carries its game's id, so that none can be shown for another."""
    return game_id, rows.read_tally(database, series, game_id)
