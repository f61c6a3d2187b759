"""The rows for puzzles, the ladder and the lessons."""

import sqlite3
from datetime import date

from ttt_tui.engine.engine import table_for
from ttt_tui.engine.solver import never
from ttt_tui.game import CLASSIC, Position
from ttt_tui.puzzles.daily import Outcome
from ttt_tui.puzzles.progress import Progress, Result
from ttt_tui.puzzles.puzzle import as_a_puzzle, key_of
from ttt_tui.puzzles.themes import THEMES, Theme
from ttt_tui.store.fields import NONSENSE, Report, checked, read_position

_MISTAKE = "mistake"


def write_result(database: sqlite3.Connection, result: Result) -> None:
    row = result._asdict() | {
        "position": result.position and key_of(result.position),
        "theme": result.theme.key if result.theme else _MISTAKE,
        "day": result.day and result.day.isoformat(),
    }
    database.execute("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?)", [*row.values()])


def read_results(database: sqlite3.Connection, report: Report) -> Progress:
    rows = database.execute("SELECT * FROM attempts ORDER BY rowid").fetchall()
    results = []
    for key, outcome, theme, time, difficulty, day, level in rows:
        try:
            position = None if day and key is None else _position(key)
            result = Result(
                position,
                Outcome(outcome),
                position and _theme(theme, position),
                checked(time, float),
                None if difficulty is None else checked(difficulty, int),
                date.fromisoformat(day) if day else None,
                None if level is None else max(0, checked(level, int)),
            )
            results.append(result)
        except NONSENSE:
            report("Some results of puzzles can't be read, so they are passed over.")
    return Progress(results)


def write_challenge(database: sqlite3.Connection, key: str) -> None:
    database.execute("REPLACE INTO ladder VALUES (?)", (key,))


def read_challenges(database: sqlite3.Connection) -> set[str]:
    return {key for (key,) in database.execute("SELECT challenge FROM ladder")}


def write_lesson(database: sqlite3.Connection, key: str, steps_done: int) -> None:
    """Taking a lesson again does not undo it."""
    database.execute(
        "INSERT INTO lessons VALUES (?, ?) ON CONFLICT (lesson) DO UPDATE "
        "SET steps_done = max(steps_done, excluded.steps_done)",
        (key, steps_done),
    )


def read_lessons(database: sqlite3.Connection) -> dict[str, int]:
    """How many steps of each lesson are done."""
    query = "SELECT lesson, max(0, CAST(steps_done AS INTEGER)) FROM lessons"
    return dict(database.execute(query).fetchall())


def _position(key: str) -> Position:
    """The position for a key, such as `X../.O./...` or `X.../..../..../....;3;misere`."""
    text, k, *misere = (key if ";" in key else f"{key};3").split(";")
    position = read_position(text, int(k), bool(misere))
    if position.finished:
        raise ValueError(key)
    return position


def _theme(field: str | None, position: Position) -> Theme | None:
    """A row of version 1 has no theme, but is always of 3x3, where the table tells it at once."""
    is_old = field is None and position.rules == CLASSIC
    if is_old and (puzzle := as_a_puzzle(position, None, table_for(CLASSIC), never)):
        return puzzle.theme
    return None if field == _MISTAKE else THEMES[str(field)]
