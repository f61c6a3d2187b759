"""Values to rows and back. A row that makes no sense is passed over, and stays in the file."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from ttt_tui.engine.opponents import Level
from ttt_tui.game.game import Game, Moves
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules
from ttt_tui.game.tree import GameTree
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.play.settings import Settings, Setup
from ttt_tui.store.fields import (
    NONSENSE,
    checked,
    moves_field,
    position_fields,
    read_moves,
    read_position,
)

_COLUMNS = (
    "id, saved, start, k, misere, moves, side, level, seed, "
    "variations, assisted, practice, challenge, moves_given"
)
_INTEGERS = 2**63
"""SQLite holds no larger number, and a seed may be any."""


class SavedGame(NamedTuple):
    time: float
    """Seconds since 1970."""
    match: Match


class Page(NamedTuple):
    games: list[SavedGame]
    unreadable: int
    """How many rows were passed over. The last page has neither games nor such rows."""


class Pairing(NamedTuple):
    """The games that are counted together in the record."""

    rules: Rules
    level: Level
    assisted: bool


Record = dict[Pairing, Counter[int]]
"""How many games ended in each score, for the person."""


def write_game(database: sqlite3.Connection, saved: SavedGame, resumable: bool = True) -> None:
    match, end = saved.match, saved.match.position
    row = (
        *(match.id, saved.time, *position_fields(match.game.start)),
        *(moves_field(end.rules, match.game.moves, match.unproven), *match.seats),
        match.seed % _INTEGERS,
        *(_variations_field(match), match.assisted, match.practice, match.challenge),
        match.moves_given,
        (end.winner or "tie") if end.finished else None,
        resumable and not end.finished and match.seats.side is not Side.NONE,
    )
    places = ", ".join("?" * len(row))
    database.execute(f"REPLACE INTO games ({_COLUMNS}, result, resumable) VALUES ({places})", row)


def write_variation(database: sqlite3.Connection, game: SavedGame, moves: Moves) -> None:
    """Add a variation to a game's row, which keeps its place in time, or else to a new row."""
    if saved := read_game(database, game.match.id):
        field = _variations_field(saved.match.with_variation(moves))
        database.execute("UPDATE games SET variations = ? WHERE id = ?", (field, game.match.id))
    else:
        write_game(database, game._replace(match=game.match.with_variation(moves)), resumable=False)


def shelve_game(database: sqlite3.Connection, game_id: int) -> None:
    database.execute("UPDATE games SET resumable = 0 WHERE id = ? AND resumable", (game_id,))


def delete_game(database: sqlite3.Connection, game_id: int) -> None:
    database.execute("DELETE FROM games WHERE id = ?", (game_id,))


def read_game(database: sqlite3.Connection, game_id: int) -> SavedGame | None:
    rows = database.execute(f"SELECT {_COLUMNS} FROM games WHERE id = ?", (game_id,))
    return next(iter(_page(rows).games), None)


def read_games(database: sqlite3.Connection, skip: int, count: int) -> Page:
    """Some of the games, the latest first."""
    query = f"SELECT {_COLUMNS} FROM games ORDER BY saved DESC LIMIT ? OFFSET ?"
    return _page(database.execute(query, (count, skip)))


def resumable_ids(database: sqlite3.Connection) -> list[int]:
    """The latest first. Nearly always the first will do, unless another copy is playing it."""
    query = "SELECT id FROM games WHERE resumable ORDER BY saved DESC"
    return [game_id for (game_id,) in database.execute(query)]


def read_record(database: sqlite3.Connection) -> Record:
    """Only games from the empty board count, since any other start may be won or lost already."""
    rows = database.execute(
        """SELECT start, k, misere, level, assisted,
            (result = upper(side)) - (result NOT IN (upper(side), 'tie')), count(*)
        FROM games WHERE side IN ('x', 'o') AND result IN ('X', 'O', 'tie') AND NOT practice
            AND NOT moves_given AND start NOT GLOB '*[XO]* ?'
        GROUP BY 1, 2, 3, 4, 5, 6"""
    )
    record: Record = {}
    for start, k, misere, level, assisted, score, count in rows:
        with suppress(*NONSENSE):
            pairing = Pairing(read_position(start, k, misere).rules, Level(level), bool(assisted))
            record.setdefault(pairing, Counter())[score] += count
    return record


def write_settings(database: sqlite3.Connection, settings: Settings, earlier: Settings) -> None:
    """Write only what has changed, which leaves alone what another copy has chosen."""
    old = _settings_fields(earlier)
    for name, value in _settings_fields(settings).items():
        if value != old[name]:
            database.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))


def read_settings(database: sqlite3.Connection) -> tuple[Settings, int]:
    """The settings, and how many rows were passed over."""
    settings, unreadable = Settings(), 0
    for name, text in database.execute("SELECT name, value FROM settings").fetchall():
        try:
            value: Any = json.loads(text)
            if name == "setup":
                *position, side, level = value
                value = Setup(read_position(*position).cleared, Seats(Side(side), Level(level)))
            settings = settings._replace(**{name: checked(value, type(getattr(settings, name)))})
        except NONSENSE:
            unreadable += 1
    return settings, unreadable


def _settings_fields(settings: Settings) -> dict[str, object]:
    start, seats = settings.setup
    return settings._asdict() | {"setup": [*position_fields(start), *seats]}


def _variations_field(match: Match) -> str:
    rules = match.position.rules
    return ",".join(moves_field(rules, moves, match.unproven) for moves in match.tree.variations)


def _page(rows: Iterable[Any]) -> Page:
    games, unreadable = [], 0
    for row in list(rows):
        try:
            games.append(_saved_game(*row))
        except NONSENSE:
            unreadable += 1
    return Page(games, unreadable)


def _saved_game(game_id: int, time: float, *fields: Any) -> SavedGame:
    text, k, misere, moves, side, level, seed, variations, *kind = fields
    assisted, practice, challenge, moves_given = kind
    start: Position = read_position(text, k, misere)
    main, *others = [read_moves(start, each) for each in (moves, *variations.split(","))]
    if not 0 <= time < 2**35:
        raise ValueError(time)
    match = Match(
        GameTree(Game(start, main[0])).including(*(branch for branch, _ in others)),
        Seats(Side(side), Level(level)),
        checked(seed, int),
        game_id,
        main[1].union(*(unproven for _, unproven in others)),
        bool(assisted),
        bool(practice),
        checked(challenge, str),
        bool(moves_given),
    )
    return SavedGame(time, match)
