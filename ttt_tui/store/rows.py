"""Games to rows and back. A row that makes no sense is passed over, and stays in the file."""

import sqlite3
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ttt_tui.engine.opponents import Level
from ttt_tui.game.game import Game, Moves
from ttt_tui.game.position import Player
from ttt_tui.game.rules import Rules
from ttt_tui.game.tree import GameTree
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.store.fields import (
    NONSENSE,
    checked,
    moves_field,
    position_fields,
    read_moves,
    read_position,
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


class RecordKey(NamedTuple):
    """The games that are counted together in the record."""

    rules: Rules
    level: Level
    assisted: bool


Record = dict[RecordKey, Counter[int]]
"""How many games ended in each score, for the person."""


def write_game(database: sqlite3.Connection, saved: SavedGame, resumable: bool = True) -> None:
    match = saved.match
    rules = match.position.rules
    start, k, misere = position_fields(match.game.start)
    game = {
        "id": match.id,
        "saved": saved.time,
        "start": start,
        "k": k,
        "misere": misere,
        "moves": moves_field(rules, match.game.moves, match.unproven),
        "side": match.seats.side,
        "level": match.seats.level,
        "seed": match.seed % _INTEGERS,
        "result": (match.position.winner or "tie") if match.over else None,
        "resumable": resumable and not match.over and match.seats.side is not Side.NONE,
        "variations": _variations_field(match),
        "assisted": match.assisted,
        "practice": match.practice,
        "moves_given": match.moves_given,
        "challenge": match.challenge,
    }
    state = {
        "game": match.id,
        "x_wins": match.earlier_games.get(Player.X, 0),
        "o_wins": match.earlier_games.get(Player.O, 0),
        "draws": match.earlier_games.get(None, 0),
        "coached": match.coached,
        "held_at": moves_field(rules, match.held_at, ()),
        "interrupted": match.interrupted.id if match.interrupted else None,
    }
    for table, row in (("games", game), ("game_states", state)):
        places = ", ".join(f":{column}" for column in row)
        database.execute(f"REPLACE INTO {table} ({', '.join(row)}) VALUES ({places})", row)


def write_variation(database: sqlite3.Connection, game: SavedGame, moves: Moves) -> None:
    """Add a variation to a game's row, which keeps its place in time, or else to a new row."""
    if saved := read_game(database, game.match.id):
        field = _variations_field(saved.match.with_variation(moves))
        database.execute("UPDATE games SET variations = ? WHERE id = ?", (field, game.match.id))
    else:
        write_game(database, game._replace(match=game.match.with_variation(moves)), resumable=False)


def mark_as_assisted(database: sqlite3.Connection, game_id: int) -> None:
    database.execute("UPDATE games SET assisted = 1 WHERE id = ? AND result IS NULL", (game_id,))


def shelve_game(database: sqlite3.Connection, game_id: int) -> None:
    database.execute("UPDATE games SET resumable = 0 WHERE id = ? AND resumable", (game_id,))


def delete_game(database: sqlite3.Connection, game_id: int) -> None:
    database.execute("DELETE FROM games WHERE id = ?", (game_id,))
    database.execute("DELETE FROM game_states WHERE game = ?", (game_id,))


def read_game(database: sqlite3.Connection, game_id: int) -> SavedGame | None:
    """A game, with the one that it interrupted."""
    rows = _select(database, "WHERE id = ?", game_id)
    if not (games := _page(rows).games):
        return None
    interrupted = _page(_select(database, "WHERE id = ?", rows[0]["interrupted"])).games
    match = replace(games[0].match, interrupted=interrupted[0].match if interrupted else None)
    return games[0]._replace(match=match)


def read_games(database: sqlite3.Connection, skip: int, count: int) -> Page:
    """Some of the games, the latest first."""
    return _page(_select(database, "ORDER BY saved DESC LIMIT ? OFFSET ?", count, skip))


def resumable_ids(database: sqlite3.Connection) -> list[int]:
    """The latest first. The first will do, unless its row can't be read."""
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
            key = RecordKey(read_position(start, k, misere).rules, Level(level), bool(assisted))
            record.setdefault(key, Counter())[score] += count
    return record


def _variations_field(match: Match) -> str:
    rules = match.position.rules
    return ",".join(moves_field(rules, moves, match.unproven) for moves in match.tree.variations)


def _select(database: sqlite3.Connection, clause: str, *values: object) -> list[sqlite3.Row]:
    """A game that an earlier release wrote has no state, so those columns are NULL."""
    query = f"SELECT * FROM games LEFT JOIN game_states ON game = id {clause}"
    cursor = database.execute(query, values)
    return [sqlite3.Row(cursor, row) for row in cursor.fetchall()]


def _page(rows: list[sqlite3.Row]) -> Page:
    games = []
    for row in rows:
        with suppress(*NONSENSE):
            games.append(_saved_game(row))
    return Page(games, unreadable=len(rows) - len(games))


def _saved_game(row: sqlite3.Row) -> SavedGame:
    if not 0 <= row["saved"] < 2**35:
        raise ValueError(row["saved"])
    start = read_position(row["start"], row["k"], row["misere"])
    moves, unproven = read_moves(start, row["moves"])
    variations = [read_moves(start, field) for field in row["variations"].split(",")]
    tally = {Player.X: row["x_wins"], Player.O: row["o_wins"], None: row["draws"]}
    match = Match(
        tree=GameTree(Game(start, moves)).including(*(branch for branch, _ in variations)),
        seats=Seats(Side(row["side"]), Level(row["level"])),
        seed=checked(row["seed"], int),
        id=row["id"],
        unproven=unproven.union(*(marked for _, marked in variations)),
        assisted=bool(row["assisted"]),
        practice=bool(row["practice"]),
        challenge=checked(row["challenge"], str),
        moves_given=bool(row["moves_given"]),
        coached=bool(row["coached"]),
        held_at=read_moves(start, row["held_at"] or "")[0],
        earlier_games=Counter({side: checked(n, int) for side, n in tally.items() if n}),
    )
    return SavedGame(row["saved"], match)
