"""Runs jobs on the store's file, and carries on in memory when the file can't be used."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from ttt_tui.engine.solver import Stop
from ttt_tui.store import database
from ttt_tui.store.claims import Claims
from ttt_tui.store.fields import Report

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]


class Disk:
    """For one thread alone. Without a folder it touches no file."""

    def __init__(self, folder: Path | None, report: Report) -> None:
        self._path = folder and folder / database.FILE_NAME
        self._report = report
        self._database: sqlite3.Connection | None = None
        self._claims: Claims | None = None
        self._has_set_aside = False
        self._is_a_copy = False
        self._identity: int | None = None

    def run(self, jobs: Sequence[Job[Any]], writes: bool, give_up: Stop) -> list[Any]:
        """Run jobs in one transaction. While the file is locked, try again until `give_up`."""
        while True:
            try:
                with self._connection() as connection:  # This commits or rolls back.
                    connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                    return [job(connection) for job in jobs]
            except (sqlite3.Error, OSError) as error:
                if self._is_a_copy:  # The file that it was copied from is damaged.
                    self._is_a_copy = False
                    self.close()
                elif self._path is None:
                    raise
                elif not database.is_busy(error):
                    self._recover(self._path, error)
                elif give_up():
                    raise
                else:
                    time.sleep(0.01)

    def claim(self, game_id: int) -> bool:
        """Make a game this copy's own. False if another copy is playing it."""
        return not self._claims or self._claims.claim(game_id)

    def is_claimed_elsewhere(self, game_id: int) -> bool:
        return bool(self._claims and self._claims.is_claimed_elsewhere(game_id))

    def release(self, game_id: int) -> None:
        if self._claims:
            self._claims.release(game_id)

    def close(self) -> None:
        for resource in (self._database, self._claims):
            if resource:
                resource.close()
        self._database = self._claims = None

    def _connection(self) -> sqlite3.Connection:
        if self._database and self._path and self._was_replaced(self._path):
            self._database.close()
            self._database = None
        if not self._database:
            self._database = self._open(self._path) if self._path else database.connect(None)
        return self._database

    def _was_replaced(self, path: Path) -> bool:
        """Whether another copy has set the file aside since this one opened it."""
        return self._identity != database.identity(path)

    def _open(self, path: Path) -> sqlite3.Connection:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._claims = self._claims or Claims(path.parent)
        self._identity = database.identity(path)
        connection = database.connect(path)
        self._identity = self._identity or database.identity(path)  # The file may be new.
        return connection

    def _recover(self, path: Path, error: Exception) -> None:
        self.close()
        if database.is_damage(error) and not self._has_set_aside:
            self._has_set_aside = True
            if self._was_replaced(path):
                return  # Another copy has set it aside, and the file there now is its new one.
            with suppress(OSError):
                aside = database.set_aside(path)
                self._report(f"The saved data was damaged. It is kept as {aside.name}.")
                return
        self._path = None
        cause = str(getattr(error, "strerror", None) or error).lower()
        self._report(f"Not saving: {cause}. Set TTT_TUI_HOME to save elsewhere.")
        with suppress(sqlite3.Error):
            self._database = database.copy_to_memory(path)
            self._is_a_copy = True
