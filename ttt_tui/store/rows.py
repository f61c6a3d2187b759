"""Games to rows and back. A row that makes no sense is passed over, and stays in the file."""

import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ttt_tui.engine.opponents import Level
from ttt_tui.game import Game, GameTree, Moves, Player, Rules
from ttt_tui.play.match import Match, Seats, Side, Tally
from ttt_tui.store.fields import (
    NONSENSE,
    Report,
    checked,
    moves_field,
    position_fields,
    read_moves,
    read_position,
)

UNREADABLE_GAME = "Some saved games can't be read. They are passed over, and stay in the file."
_WINNERS = {"X": Player.X, "O": Player.O, "tie": None}
_INTEGERS = 2**63
"""SQLite holds no larger number, and a seed may be any."""


class SavedGame(NamedTuple):
    time: float
    """Of its latest move, in seconds since 1970."""
    match: Match


class RecordKey(NamedTuple):
    """The games that are counted together in the record."""

    rules: Rules
    level: Level
    assisted: bool


Record = dict[RecordKey, Counter[int]]
"""How many games ended in each score, for the person."""


def write_game(database: sqlite3.Connection, saved: SavedGame, opened: float = 0) -> None:
    """What another window has added to the row stays. Its time changes only with a new move."""
    moved_at, match = saved
    rules = match.position.rules
    for then, stored in _select(database, "WHERE id = ?", match.id):
        tree = match.tree.including(*stored.tree.variations)
        match = replace(match, tree=tree, assisted=match.assisted or stored.assisted)
        moved_at = then if stored.game.until(len(match.game.moves)) == match.game else moved_at
    start, k, misere = position_fields(match.game.start)
    row = {
        "id": match.id,
        "saved": moved_at,
        "start": start,
        "k": k,
        "misere": misere,
        "moves": moves_field(rules, match.game.moves, match.unproven),
        "side": match.seats.side,
        "level": match.seats.level,
        "seed": match.seed % _INTEGERS,
        "result": (match.position.winner or "tie") if match.over else None,
        "opened": 0 if match.seats.side is Side.NONE else opened,
        "variations": _lines_field(match, match.tree.variations),
        "undone": _lines_field(match, [game.moves for game in match.undone]),
        "assisted": match.assisted,
        "practice": match.practice,
        "moves_given": match.moves_given,
        "challenge": match.challenge,
        "series": match.series,
        "coached": match.coached,
        "held_at": moves_field(rules, match.held_at, ()),
        "interrupted": match.interrupted.id if match.interrupted else None,
    }
    places = ", ".join(f":{column}" for column in row)
    database.execute(f"REPLACE INTO games ({', '.join(row)}) VALUES ({places})", row)
    if match.interrupted and match.interrupted.assisted:
        mark_as_assisted(database, match.interrupted.id)


def write_variation(database: sqlite3.Connection, match: Match, moves: Moves) -> None:
    """Add a variation to a game's row, or else to a new row."""
    if stored := read_game(database, match.id):
        field = _lines_field(stored, stored.with_variation(moves).tree.variations)
        database.execute("UPDATE games SET variations = ? WHERE id = ?", (field, match.id))
    else:
        write_game(database, SavedGame(time.time(), match.with_variation(moves)))


def mark_as_assisted(database: sqlite3.Connection, game_id: int) -> None:
    database.execute("UPDATE games SET assisted = 1 WHERE id = ? AND result IS NULL", (game_id,))


def delete_if_unplayed(database: sqlite3.Connection, game_id: int) -> None:
    query = "DELETE FROM games WHERE id = ? AND moves = '' AND variations = ''"
    database.execute(query, (game_id,))


def read_game(database: sqlite3.Connection, game_id: int) -> Match | None:
    """A game, with its tally and with the game that it interrupted."""

    def with_its_tally(clause: str) -> Match | None:
        for _, match in _select(database, clause, game_id):
            return replace(match, other_games=read_tally(database, match.series, match.id))
        return None

    match = with_its_tally("WHERE id = ?")
    interrupted = with_its_tally("WHERE id = (SELECT interrupted FROM games WHERE id = ?)")
    return match and replace(match, interrupted=interrupted)


def read_tally(database: sqlite3.Connection, series: int, but_for: int) -> Tally:
    """The results of the games of a series, but for one."""
    rows = database.execute(
        """SELECT result, 1 FROM games WHERE series = ? AND id != ? AND NOT practice
        UNION ALL SELECT result, CAST(games AS INTEGER) FROM carried_tallies WHERE series = ?""",
        (series, but_for, series),
    )
    tally = Counter[Player | None]()
    for result, games in rows:
        if result in _WINNERS:
            tally[_WINNERS[result]] += games
    return tally


def read_games(database: sqlite3.Connection, count: int, report: Report) -> list[SavedGame]:
    """The latest games. One that is only an empty board is not listed."""
    listed = "WHERE moves != '' OR variations != '' OR start GLOB '*[XO]* ?'"
    return _select(database, f"{listed} ORDER BY saved DESC LIMIT ?", count, report)


def opened_ids(database: sqlite3.Connection) -> Iterator[int]:
    """The games that were open in a window, the latest first."""
    query = "SELECT id FROM games WHERE opened ORDER BY opened DESC"
    return (game_id for (game_id,) in database.execute(query))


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


def _lines_field(match: Match, lines: Iterable[Moves]) -> str:
    return ",".join(moves_field(match.position.rules, moves, match.unproven) for moves in lines)


def _select(
    database: sqlite3.Connection, clause: str, value: int, report: Report = lambda _: None
) -> list[SavedGame]:
    games = []
    for row in database.execute(f"SELECT * FROM games {clause}", (value,)).fetchall():
        try:
            games.append(_saved_game(row))
        except NONSENSE:
            report(UNREADABLE_GAME)
    return games


def _saved_game(row: sqlite3.Row) -> SavedGame:
    if not 0 <= row["saved"] < 2**35:
        raise ValueError(row["saved"])
    start = read_position(row["start"], row["k"], row["misere"])
    moves, unproven = read_moves(start, row["moves"])
    variations = [read_moves(start, field) for field in row["variations"].split(",")]
    undone = [read_moves(start, field)[0] for field in row["undone"].split(",") if field]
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
        undone=tuple(Game(start, line) for line in undone),
        series=checked(row["series"], int),
    )
    return SavedGame(row["saved"], match)
