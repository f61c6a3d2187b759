"""The rows for puzzles and for the ladder."""

import sqlite3

from ttt_tui.engine.engine import table_for
from ttt_tui.engine.solver import never
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC
from ttt_tui.puzzles.practice import Result
from ttt_tui.puzzles.puzzle import Theme, as_a_puzzle, key_of
from ttt_tui.store.fields import NONSENSE, checked, read_position

_MISTAKE = "mistake"


def write_result(database: sqlite3.Connection, result: Result) -> None:
    row = (key_of(result.position), result.solved, result.theme or _MISTAKE, result.level)
    database.execute("REPLACE INTO puzzles VALUES (?, ?, ?, ?)", row)


def read_results(database: sqlite3.Connection) -> tuple[dict[str, Result], int]:
    """The results by key, from the oldest try to the latest, and how many rows were passed over."""
    results, unreadable = {}, 0
    for key, solved, theme, level in database.execute("SELECT * FROM puzzles ORDER BY rowid"):
        try:
            position = _position(key)
            level = None if level is None else max(0, checked(level, int))
            results[key] = Result(position, bool(solved), _theme(theme, position), level)
        except NONSENSE:
            unreadable += 1
    return results, unreadable


def write_challenge(database: sqlite3.Connection, key: str) -> None:
    database.execute("REPLACE INTO ladder VALUES (?)", (key,))


def read_challenges(database: sqlite3.Connection) -> set[str]:
    return {key for (key,) in database.execute("SELECT challenge FROM ladder")}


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
    return None if field == _MISTAKE else Theme(str(field))
