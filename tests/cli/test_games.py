import errno
import sqlite3
from contextlib import closing

import pytest

from tests.store.test_store import change, copy_version, opened, play
from ttt_tui.cli.main import main

VERSION_1_COMMANDS = [
    'ttt-tui review "c2 c3" --size 5x4 --first o --misere',
    'ttt-tui review "c3" --from "XXO/OX./O.."',
    'ttt-tui review "a1 b2 b1 c1 a2 a3"',
]


@pytest.fixture
def games(capfd):
    def run():
        status = main(["games"])
        output, errors = capfd.readouterr()
        return status, output.splitlines()[1::2], errors

    return run


def test_without_games_it_says_so_and_makes_no_file(home, games):
    assert games() == (0, [], "ttt-tui: there are no saved games\n")
    assert not home.exists()


def test_the_games_of_version_1_are_listed_the_latest_first(home, games):
    copy_version(1, home)
    assert games() == (0, VERSION_1_COMMANDS, "")


def test_the_games_of_version_2_are_listed_with_their_starts(home, games):
    copy_version(2, home)
    assert games()[1] == [
        'ttt-tui review "b2 c2 c3 a1"',
        'ttt-tui review "a1 b1 b3 a2 c2 c1 a3 c3" --from ".../.X./..."',
        'ttt-tui review "a1 b2 b1 c1 a2 a3"',
    ]


def test_a_game_that_was_undone_to_its_start_is_still_listed(home, games):
    with opened(home) as store:
        play(store, 4, "undo")
    assert games() == (0, ['ttt-tui review "b2"'], "")


@pytest.mark.parametrize("number", [errno.EROFS, errno.EACCES, errno.ENOLCK])
def test_a_folder_without_writing_or_locks_is_still_listed(home, games, monkeypatch, number):
    def refuse(_):
        raise OSError(number, "refused")

    copy_version(1, home)
    monkeypatch.setattr("ttt_tui.store.disk.Claims", refuse)
    assert games()[:2] == (0, VERSION_1_COMMANDS)


def test_a_good_game_is_found_behind_many_unreadable_rows(home, games):
    with opened(home) as store:
        play(store, 4)
    change(
        home,
        """WITH RECURSIVE numbers(n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers LIMIT 2100)
        INSERT INTO games (saved, start, k, misere, moves, side, level, seed, opened)
        SELECT saved + n, start, k, misere, 'z9', side, level, seed, opened + n
        FROM games, numbers""",
    )
    status, commands, errors = games()
    assert (status, commands, errors.count("can't be read")) == (0, ['ttt-tui review "b2"'], 1)
    with opened(home) as store:
        assert store.recall(resume=True).result().latest.game.moves == (4,)


def test_a_file_that_cannot_be_read_is_not_called_empty(home, games):
    copy_version(1, home)
    change(home, "PRAGMA user_version = 99")
    errors = games()[2]
    assert ("newer" in errors, "there are no" in errors) == (True, False)


def test_a_file_that_stays_locked_ends_in_a_message(home, games, monkeypatch):
    monkeypatch.setattr("ttt_tui.cli.games._SECONDS_TO_READ", 0)
    with closing(sqlite3.connect(copy_version(1, home))) as other:
        other.execute("BEGIN EXCLUSIVE")
        status, commands, errors = games()
    assert (status, commands, "locked by another program" in errors) == (2, [], True)
