"""The rows for the settings: one for each, with its value as JSON."""

import json
import sqlite3
from typing import Any

from ttt_tui.engine.opponents import Level
from ttt_tui.play.match import Seats, Side
from ttt_tui.play.settings import Settings, Setup
from ttt_tui.store.fields import NONSENSE, Report, checked, position_fields, read_position
from ttt_tui.text.words import JsonObject


def write_settings(database: sqlite3.Connection, settings: Settings, earlier: Settings) -> None:
    """Write only what has changed, which leaves alone what another copy has chosen."""
    old = _fields(earlier)
    for name, value in _fields(settings).items():
        if value != old[name]:
            database.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))


def read_settings(database: sqlite3.Connection, report: Report) -> Settings:
    settings = Settings()
    for name, text in database.execute("SELECT name, value FROM settings").fetchall():
        try:
            settings = settings._replace(**{name: _value(name, json.loads(text))})
        except NONSENSE:
            report("A saved setting can't be read, so its default is used.")
    return settings


def _fields(settings: Settings) -> JsonObject:
    start, seats = settings.setup
    board = settings.puzzle_board
    return settings._asdict() | {
        "setup": [*position_fields(start), *seats],
        "puzzle_board": position_fields(board) if board else None,
    }


def _value(name: str, field: Any) -> Any:
    if name == "setup":
        *position, side, level = field
        return Setup(read_position(*position).cleared, Seats(Side(side), Level(level)))
    if name == "puzzle_board":
        return read_position(*field).cleared
    return checked(field, bool)
