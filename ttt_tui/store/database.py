"""The store's file: its format, its migrations, and what happens to a damaged one."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

FILE_NAME = "ttt-tui.db"

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            saved REAL NOT NULL,  -- seconds since 1970
            start TEXT NOT NULL,  -- as in 'X../.../... O', always with the player to move
            k INTEGER NOT NULL,
            misere INTEGER NOT NULL,
            moves TEXT NOT NULL,  -- as in 'b2 a1~', where ~ marks an unproven move
            side TEXT NOT NULL,
            level TEXT NOT NULL,
            seed INTEGER NOT NULL,
            result TEXT,  -- 'X', 'O', 'tie', or NULL while unfinished
            resumable INTEGER NOT NULL
        )""",
        "CREATE INDEX games_by_time ON games (saved)",
        "CREATE INDEX games_to_resume ON games (saved) WHERE resumable",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE puzzles (key TEXT PRIMARY KEY, solved INTEGER NOT NULL)",
    ),
    (
        # Each variation is written as `moves` is, from the start. Commas stand between them.
        "ALTER TABLE games ADD COLUMN variations TEXT NOT NULL DEFAULT ''",
        # Version 1 showed the scores unless told otherwise, so its games count as assisted.
        "ALTER TABLE games ADD COLUMN assisted INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE games ADD COLUMN practice INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN moves_given INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN challenge TEXT NOT NULL DEFAULT ''",
        # The theme is 'mistake' for a position from one's own game, and NULL in rows of version 1.
        "ALTER TABLE puzzles ADD COLUMN theme TEXT",
        "ALTER TABLE puzzles ADD COLUMN level INTEGER",
        "CREATE TABLE ladder (challenge TEXT PRIMARY KEY)",
    ),
    (
        """CREATE TABLE game_states (
            game INTEGER PRIMARY KEY,  -- the id in `games`
            x_wins INTEGER NOT NULL,  -- with the next two, the tally before this game
            o_wins INTEGER NOT NULL,
            draws INTEGER NOT NULL,
            coached INTEGER NOT NULL,
            held_at TEXT NOT NULL,  -- the moves up to one that the coach has not let pass
            interrupted INTEGER  -- the id of the game that this practice game set aside
        )""",
        # The day is as in '2027-01-15'.
        "CREATE TABLE daily_puzzles (day TEXT PRIMARY KEY, outcome TEXT NOT NULL)",
        "CREATE TABLE lessons (lesson TEXT PRIMARY KEY, steps_done INTEGER NOT NULL)",
        # The healthy files that were set aside as damaged, and whose rows are in this one again.
        "CREATE TABLE taken_back (file TEXT PRIMARY KEY)",
    ),
    (
        "DROP INDEX games_to_resume",
        # This is when it was last the game in a window, or else 0. The latest is resumed.
        "ALTER TABLE games RENAME COLUMN resumable TO opened",
        "CREATE INDEX games_to_resume ON games (opened) WHERE opened",
        "ALTER TABLE games ADD COLUMN series INTEGER",
        "ALTER TABLE games ADD COLUMN coached INTEGER",
        "ALTER TABLE games ADD COLUMN held_at TEXT",
        "ALTER TABLE games ADD COLUMN interrupted INTEGER",
        # The lines that redo brings back, written as the variations are.
        "ALTER TABLE games ADD COLUMN undone TEXT NOT NULL DEFAULT ''",
        """UPDATE games SET series = id, opened = CASE WHEN opened THEN saved ELSE 0 END,
            (coached, held_at, interrupted) =
                (SELECT coached, held_at, interrupted FROM game_states WHERE game = id)""",
        "CREATE INDEX games_by_series ON games (series)",
        # A tally is counted from the games of its series. Format 3 has only sums, which go here.
        """CREATE TABLE carried_tallies AS
            SELECT game AS series, 'X' AS result, x_wins AS games FROM game_states WHERE x_wins
            UNION ALL SELECT game, 'O', o_wins FROM game_states WHERE o_wins
            UNION ALL SELECT game, 'tie', draws FROM game_states WHERE draws""",
        # Rows are only added here. `Result` in `puzzles/progress.py` explains the columns.
        """CREATE TABLE attempts (
            puzzle TEXT, outcome TEXT NOT NULL, theme TEXT, time REAL NOT NULL DEFAULT 0,
            difficulty INTEGER, day TEXT, level INTEGER
        )""",
        # These have no time of their own. With that of the last game, no solved mistake is back.
        """INSERT INTO attempts (puzzle, outcome, theme, time, level)
            SELECT key, CASE WHEN solved THEN 'solved' ELSE 'missed' END, theme,
                (SELECT coalesce(max(saved), 0) FROM games WHERE typeof(saved) = 'real'), level
            FROM puzzles ORDER BY rowid""",
        "INSERT INTO attempts (day, outcome) SELECT day, outcome FROM daily_puzzles",
        "DELETE FROM settings WHERE name = 'ladder_suggested'",
        "DROP TABLE game_states",
        "DROP TABLE puzzles",
        "DROP TABLE daily_puzzles",
        "DROP TABLE taken_back",
    ),
)
"""Entry n takes a file from version n to n + 1. Add new entries; never change a released one."""

_BUSY_SECONDS = 0.2


def data_folder() -> Path:
    if home := os.environ.get("TTT_TUI_HOME"):
        return Path(home)
    from platformdirs import user_data_path

    return user_data_path("ttt-tui", appauthor=False)


def connect(path: Path | None) -> sqlite3.Connection:
    """An up-to-date database, in memory if there is no path.

    It keeps SQLite's rollback journal, since WAL does not work on network file systems.
    """
    database = sqlite3.connect(path or ":memory:", timeout=_BUSY_SECONDS, isolation_level=None)
    return _prepared(database)


def copy_to_memory(path: Path) -> sqlite3.Connection:
    """An up-to-date copy of a file that can be read, but not written or locked."""
    # `Path.as_uri` would give a network folder on Windows a host name, which SQLite refuses.
    address = f"file:{quote(os.fsencode(path))}?immutable=1&mode=ro"
    copy = sqlite3.connect(":memory:", isolation_level=None)
    with closing(sqlite3.connect(address, uri=True)) as file:
        file.backup(copy)
    return _prepared(copy)


def _prepared(database: sqlite3.Connection) -> sqlite3.Connection:
    database.row_factory = sqlite3.Row
    database.text_factory = lambda data: data.decode(errors="replace")
    try:
        database.execute("PRAGMA temp_store = MEMORY")
        if _version(database) < len(MIGRATIONS):
            _migrate(database)
    except BaseException:
        database.close()
        raise
    return database


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):  # A later release alone knows how to write it.
        raise sqlite3.OperationalError("the saved data needs a newer ttt-tui")
    return version


def _migrate(database: sqlite3.Connection) -> None:
    """It is one transaction, so a kill leaves the file wholly in its old version or its new one."""
    database.execute("BEGIN IMMEDIATE")
    version = _version(database)  # Another copy may have been quicker.
    if version <= 0 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("the file is another program's database")
    for migration in MIGRATIONS[version:]:
        for statement in migration:
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    database.execute("COMMIT")


def is_busy(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def is_damage(error: Exception) -> bool:
    """Whether the fault is in the file's content, rather than in the disk or its permissions."""
    return type(error) is sqlite3.DatabaseError or _code(error) == sqlite3.SQLITE_ERROR


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def identity(path: Path) -> int | None:
    """What tells a file from a later one of the same name."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


def set_aside(path: Path) -> Path:
    """Give a damaged file a name that nothing has, and return it."""
    stamp = time.strftime("%Y%m%d-%H%M%S")
    copy = 1
    while (aside := path.with_name(f"damaged-{stamp}-{copy}.db")).exists():
        copy += 1
    path.rename(aside)
    if (journal := Path(f"{path}-journal")).exists():
        journal.rename(f"{aside}-journal")
    return aside
