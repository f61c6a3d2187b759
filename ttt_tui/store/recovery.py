"""Takes the data back from a healthy file that was set aside as damaged.

The first release does that to a file which is upgraded while it runs, and then begins a new one.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from ttt_tui.store.database import NewerVersionError, copy_to_memory, files_set_aside

Tables = dict[str, list[Any]]
"""The rows of each table, by its name, in the order in which they were written."""


def take_back(database: sqlite3.Connection, folder: Path) -> list[Path]:
    """Merge each such file into the database, once, and return those that were merged now."""
    merged = []
    # The latest comes first, since it may hold the data of earlier ones, and says so.
    for file in reversed(files_set_aside(folder)):
        if _was_taken_back(database, file) or not (earlier := _read_if_healthy(file, database)):
            continue
        with database:
            database.execute("BEGIN IMMEDIATE")
            if not _was_taken_back(database, file):  # Another copy may have been quicker.
                _merge(database, earlier)
                database.execute("INSERT INTO taken_back VALUES (?)", (file.name,))
                merged.append(file)
    return merged


def _was_taken_back(database: sqlite3.Connection, file: Path) -> bool:
    query = "SELECT 1 FROM taken_back WHERE file = ?"
    return database.execute(query, (file.name,)).fetchone() is not None


def _columns(database: sqlite3.Connection) -> dict[str, list[str]]:
    query = """SELECT tables.name, columns.name
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table'"""
    columns: dict[str, list[str]] = {}
    for table, column in database.execute(query):
        columns.setdefault(table, []).append(column)
    return columns


def _rows(database: sqlite3.Connection, table: str) -> list[Any]:
    return database.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall()


def _read_if_healthy(file: Path, like: sqlite3.Connection) -> Tables | None:
    """A file is healthy if it is whole, and has the same tables as `like` once it is upgraded."""
    if Path(f"{file}-journal").exists():  # It was set aside in the middle of a write.
        return None
    wanted = _columns(like)
    try:
        with closing(copy_to_memory(file)) as copy:
            is_whole = copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            if is_whole and _columns(copy) == wanted:
                return {table: _rows(copy, table) for table in wanted}
    except (sqlite3.Error, NewerVersionError):
        pass
    return None


def _merge(database: sqlite3.Connection, earlier: Tables) -> None:
    """The earlier rows go first. Where both have a row, what was saved since then replaces it."""
    for table, rows in earlier.items():
        later = _rows(database, table)
        database.execute(f"DELETE FROM {table}")
        for row in rows + later:
            database.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
