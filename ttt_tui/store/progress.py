"""The rows for puzzles, the ladder and the lessons."""

import sqlite3
from datetime import date

from ttt_tui.engine.engine import table_for
from ttt_tui.engine.solver import never
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC
from ttt_tui.puzzles.daily import Outcome
from ttt_tui.puzzles.practice import Progress, Result
from ttt_tui.puzzles.puzzle import as_a_puzzle, key_of
from ttt_tui.puzzles.themes import THEMES, Theme
from ttt_tui.store.fields import NONSENSE, checked, read_position

_MISTAKE = "mistake"


def write_result(database: sqlite3.Connection, result: Result) -> None:
    theme = result.theme.key if result.theme else _MISTAKE
    row = (key_of(result.position), result.solved, theme, result.level)
    database.execute("REPLACE INTO puzzles VALUES (?, ?, ?, ?)", row)


def write_day(database: sqlite3.Connection, day: date, outcome: Outcome) -> None:
    """The first try stands, even another copy's. A try with help is a miss until it is solved."""
    database.execute(
        "INSERT INTO daily_puzzles VALUES (?, ?) ON CONFLICT (day) DO UPDATE "
        "SET outcome = excluded.outcome WHERE outcome = ? AND excluded.outcome = ?",
        (day.isoformat(), outcome, Outcome.MISSED, Outcome.HELPED),
    )


def read_puzzles(database: sqlite3.Connection) -> tuple[Progress, int]:
    """The progress, and how many rows were passed over."""
    results = {}
    days = {}
    unreadable = 0
    for key, solved, theme, level in database.execute("SELECT * FROM puzzles ORDER BY rowid"):
        try:
            position = _position(key)
            level = None if level is None else max(0, checked(level, int))
            results[key] = Result(position, bool(solved), _theme(theme, position), level)
        except NONSENSE:
            unreadable += 1
    for day, outcome in database.execute("SELECT day, outcome FROM daily_puzzles"):
        try:
            days[date.fromisoformat(day)] = Outcome(outcome)
        except NONSENSE:
            unreadable += 1
    return Progress(results, days), unreadable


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
    text, k, *misere = f"{key};3".split(";") if ";" not in key else key.split(";")
    if " " not in text:
        text += " O" if text.count("X") > text.count("O") else " X"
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
