"""An answer from the file that is kept up to date, so that nobody needs a copy of their own."""

import sqlite3
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Generic, TypeVar

from ttt_tui.store.disk import Job

T = TypeVar("T")


@dataclass
class Query(Generic[T]):
    """Only the store's thread sets `value`, and only to what it has read."""

    _read: Callable[..., T]
    _submit: Callable[[Job[None]], Future[None]]
    _on_news: Callable[[], object]
    _stamp: object = None
    value: T | None = None
    """It is `None` until the file has been read."""

    def refresh(self, *arguments: object) -> Future[None]:
        """Read again, unless neither this window nor another has changed the file since."""

        def job(database: sqlite3.Connection) -> None:
            version = database.execute("PRAGMA data_version").fetchone()
            stamp = database, version, database.total_changes, arguments
            if stamp != self._stamp:
                value = self._read(database, *arguments)
                self._stamp = stamp
                if value != self.value:
                    self.value = value
                    self._on_news()

        return self._submit(job)
