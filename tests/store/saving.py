"""Saves games in a data folder, and reads them back."""

import sqlite3
from contextlib import closing, contextmanager

from tests.command import PATIENCE
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.store import database
from ttt_tui.store.journal import Journal
from ttt_tui.store.store import Store


@contextmanager
def opened(home):
    store = Store(home)
    yield store
    assert store.close(PATIENCE)


def play(store, *moves):
    """Each move is a cell, or "undo" or "redo"."""
    match = Match(seats=Seats(Side.BOTH))
    journal = Journal(store)
    for move in moves:
        match = getattr(match, move)() if move in ("undo", "redo") else match.play(move)
        journal.note(match)
    return match


def read(query):
    query.refresh().result(PATIENCE)
    return query.value


def matches(store):
    return [saved.match for saved in store.games(2000).result(PATIENCE)]


def games(home):
    """The moves of each saved game, the latest first."""
    with opened(home) as store:
        return [match.game.moves for match in matches(store)]


def change(home, *statements):
    with closing(sqlite3.connect(home / database.FILE_NAME)) as file, file:
        for statement in statements:
            file.execute(statement)
