import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace
from datetime import date
from itertools import count
from pathlib import Path

import pytest

from tests.command import PATIENCE
from tests.reference import position
from tests.store.saving import change, games, matches, opened, play, read
from ttt_tui.engine.opponents import Level
from ttt_tui.game.game import Game
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import CLASSIC, Rules
from ttt_tui.game.symmetry import canonical
from ttt_tui.game.tree import GameTree
from ttt_tui.play.ladder import challenge_met
from ttt_tui.play.match import Match, Seats, Side
from ttt_tui.play.settings import Settings, Setup
from ttt_tui.puzzles.daily import Outcome, streak
from ttt_tui.puzzles.practice import Practice
from ttt_tui.puzzles.progress import Result
from ttt_tui.puzzles.puzzle import key_of
from ttt_tui.puzzles.themes import DEEP, THEMES, WIN
from ttt_tui.store import database
from ttt_tui.store.rows import RecordKey

DATA = Path(__file__).parents[1] / "data"
"""It has a file of each earlier version. Never remake one: it stands for what people have saved."""


def copy_version(number, home):
    home.mkdir()
    return Path(shutil.copyfile(DATA / f"store-v{number}.db", home / database.FILE_NAME))


def assert_version_1_is_whole(store):
    settings, unfinished, *_ = store.recall(resume=True).result(PATIENCE)
    start = Position(Rules(5, 4, 4, misere=True), turn=Player.O)
    assert settings == Settings(Setup(start, Seats(Side.O, Level.HARD)), False, True)
    assert (unfinished.game, unfinished.unproven) == (Game(start, (7, 12)), {(7, 12)})
    assert [match.game for match in matches(store)[1:]] == [
        Game(position("XXO/OX./O.."), (8,)),
        Game(moves=(0, 4, 1, 2, 3, 6)),
    ]
    assert read(store.record) == {RecordKey(CLASSIC, Level.PERFECT, True): {-1: 1}}
    assert [(key_of(each.position), *each[1:3]) for each in read(store.results).results] == [
        ("XX./OO./...", Outcome.SOLVED, WIN),
        ("XO./.../...", Outcome.MISSED, DEEP),
    ]
    assert Practice(Position(), store).next_puzzle().key == "XO./.../..."


def test_a_file_of_version_1_opens_whole(home):
    copy_version(1, home)
    for _ in range(2):
        with opened(home) as store:
            assert_version_1_is_whole(store)
        assert not store.troubles


def test_a_file_of_version_2_opens_whole(home):
    copy_version(2, home)
    for _ in range(2):
        with opened(home) as store:
            settings, unfinished, *_ = store.recall(resume=True).result(PATIENCE)
            latest, challenge, lost = matches(store)
            results = read(store.results).results
            assert read(store.challenges) == {"centre"}
            assert read(store.record) == {RecordKey(CLASSIC, Level.PERFECT, True): {-1: 1}}
        assert not store.troubles
        medium = Seats(Side.X, Level.MEDIUM)
        assert settings == Settings(Setup(seats=medium), light=True, coach=True)
        assert (unfinished, unfinished.seats) == (latest, medium)
        assert unfinished.tree == GameTree(Game(moves=(4, 5, 8, 0)), ((4, 5, 0, 8),))
        assert (challenge.challenge, challenge_met(challenge)) == ("centre", True)
        assert lost.tree == GameTree(Game(moves=(0, 4, 1, 2, 3, 6)), ((0, 4, 1, 2, 6),))
        assert {key_of(each.position): (*each[1:3], each.level) for each in results} == {
            "XO./.XO/...": (Outcome.SOLVED, WIN, 1),
            "X.O/XOX/.O.": (Outcome.MISSED, WIN, 0),
            "XXO/.O./...": (Outcome.SOLVED, None, None),
        }
        assert store.puzzle_progress.level(CLASSIC) == 0


def test_a_file_of_version_3_opens_whole(home, today):
    """The figures are those that the release itself showed for this file."""
    copy_version(3, home)
    wide = Rules(4, 3, 3)
    for _ in range(2):
        with opened(home) as store:
            settings, practice, _ = store.recall(resume=True).result(PATIENCE)
            progress = read(store.results)
            assert (len(matches(store)), read(store.challenges)) == (7, {"centre"})
            assert read(store.lessons) == {"who-won": 6, "max-and-min": 2}
        assert not store.troubles
        assert settings == Settings(Setup(seats=Seats(Side.BOTH)), welcomed=True)
        assert (practice.practice, practice.coached, practice.is_held) == (True, True, True)
        assert practice.interrupted.tree == GameTree(Game(moves=(4, 0)), ((4, 0, 8),))
        assert practice.interrupted.tally == {Player.X: 2, Player.O: 1, None: 1}
        assert (progress.level(CLASSIC), progress.level(wide)) == (6, 7)
        assert progress.latest_board == Position(wide)
        counts = [progress.counts(theme, CLASSIC) for theme in THEMES.values()]
        assert counts == [(2, 0), (2, 0), (1, 0), (0, 1), (0, 0), (2, 1)]
        assert progress.counts(DEEP, Rules(5, 5, 4)) == (3, 2)
        assert [*progress.days.values()] == ["missed", "solved with help", *["solved"] * 3]
        assert streak(progress.days) == 3


def test_a_tally_from_version_3_goes_on(home):
    copy_version(3, home)
    with opened(home) as store:
        match = store.recall(resume=True).result(PATIENCE).latest.interrupted
        for cell in (1, 3, 7):
            match = match.play(cell)
        store.save(match)
        store.save(match.rematch())
    with opened(home) as store:
        latest = store.recall(resume=True).result(PATIENCE).latest
    assert latest.tally == {Player.X: 3, Player.O: 1, None: 1}


MIGRATE_AND_DIE = """
import os, sqlite3, sys
from ttt_tui.store import database
connect, left = sqlite3.connect, iter(range(int(sys.argv[2])))

def dying(*arguments, **options):
    file = connect(*arguments, **options)
    file.execute("PRAGMA cache_size = 1")  # Changed pages then reach the file before the commit.
    file.set_trace_callback(lambda _: next(left, None) is None and os._exit(9))
    return file

sqlite3.connect = dying
database.connect(sys.argv[1])
"""


@pytest.mark.slow
def test_a_kill_before_any_statement_of_the_migration_loses_nothing(tmp_path):
    for statements in count(3):
        file = copy_version(1, home := tmp_path / str(statements))
        command = [sys.executable, "-c", MIGRATE_AND_DIE, file, str(statements)]
        status = subprocess.run(command, timeout=PATIENCE, check=False).returncode
        with opened(home) as store:
            assert_version_1_is_whole(store)
        assert not store.troubles
        if status != 9:
            break
    assert status == 0
    assert statements > len(database.MIGRATIONS[1])


def test_a_later_version_migrates_and_keeps_the_games(home, monkeypatch):
    with opened(home) as store:
        play(store, 4, 0)
    later = (*database.MIGRATIONS, ("CREATE TABLE later (x)",))
    monkeypatch.setattr(database, "MIGRATIONS", later)
    assert games(home) == [(4, 0)]
    with closing(sqlite3.connect(home / database.FILE_NAME)) as file:
        assert file.execute("PRAGMA user_version").fetchone() == (len(later),)
        assert file.execute("PRAGMA journal_mode").fetchone() == ("delete",)


@pytest.mark.parametrize(
    ("moves", "kept"),
    [
        ((4, 0, "undo"), [(4,), (4, 0)]),
        ((4, "undo"), [(), (4,)]),
        ((0, 3, 1, 4, 2, "undo", "redo"), [(0, 3, 1, 4, 2)]),
        ((0, 3, 1, 4, 2, "undo", 8), [(0, 3, 1, 4, 8), (0, 3, 1, 4, 2)]),
    ],
)
def test_an_undo_loses_nothing(home, moves, kept):
    with opened(home) as store:
        play(store, *moves)
        [match] = matches(store)
    assert [match.game.moves, *match.tree.variations] == kept


@pytest.mark.slow
def test_copies_that_run_at_once_lose_nothing(home):
    script = (
        "import sys, pathlib, tests.store.test_store as t\n"
        "with t.opened(pathlib.Path(sys.argv[1])) as store:\n"
        "    for reply in range(4, 9): t.play(store, int(sys.argv[2]), reply)\n"
        "assert not store.troubles"
    )
    root = Path(__file__).parents[2]
    copies = [
        subprocess.Popen([sys.executable, "-c", script, home, str(n)], cwd=root) for n in range(4)
    ]
    assert [copy.wait(PATIENCE) for copy in copies] == [0] * 4
    assert sorted(games(home)) == [(n, reply) for n in range(4) for reply in range(4, 9)]


def test_moves_queue_while_the_file_is_locked(home):
    assert games(home) == []
    with closing(sqlite3.connect(home / database.FILE_NAME)) as other, opened(home) as store:
        other.execute("BEGIN EXCLUSIVE")
        play(store, 4, 0, 8)
        assert not store.close(0)
        other.rollback()
    assert games(home) == [(4, 0, 8)]


@pytest.mark.parametrize("damage", [lambda data: b"junk" + data[4:], lambda data: data[:5000]])
def test_a_damaged_file_is_set_aside(home, damage):
    games(home)
    file = home / database.FILE_NAME
    file.write_bytes(content := damage(file.read_bytes()))
    with opened(home) as store:
        play(store, 4)
    [aside] = home.glob("damaged-*.db")
    assert aside.read_bytes() == content
    assert store.troubles == [f"The saved data was damaged. It is kept as {aside.name}."]
    assert games(home) == [(4,)]


def test_a_newer_file_is_left_alone(home):
    home.mkdir()
    file = home / database.FILE_NAME
    with closing(sqlite3.connect(file)) as newer:
        newer.execute("PRAGMA user_version = 99")
    content = file.read_bytes()
    with opened(home) as store:
        play(store, 4, 0)
    assert [trouble[:10] for trouble in store.troubles] == ["Not saving"]
    assert file.read_bytes() == content


@pytest.mark.parametrize(
    "pragma", ["max_page_count = 1", "query_only = 1"], ids=["full", "read-only"]
)
def test_a_disk_that_takes_nothing_is_said_once_and_spoils_nothing(home, monkeypatch, pragma):
    with opened(home) as store:
        play(store, 8)
    connect = database.connect

    def hindered(path):
        connection = connect(path)
        connection.execute(f"PRAGMA {pragma}" if path else "")
        return connection

    with monkeypatch.context() as patch, opened(home) as store:
        patch.setattr(database, "connect", hindered)
        for _ in range(200):
            play(store, 4)
    assert [trouble[:10] for trouble in store.troubles] == ["Not saving"]
    assert not list(home.glob("damaged*"))
    with opened(home) as store:
        assert matches(store)[-1].game.moves == (8,)


@pytest.fixture(params=["no locks", "read-only"])
def hinder(request, monkeypatch):
    """The errors are injected, since permissions do not stop a test that runs as root."""

    def fail(number):
        def failing(*_):
            raise OSError(number, os.strerror(number))

        return failing

    if request.param == "no locks":
        fcntl = pytest.importorskip("fcntl")
        return lambda: monkeypatch.setattr(fcntl, "lockf", fail(errno.ENOLCK))
    return lambda: monkeypatch.setattr("ttt_tui.store.disk.Claims", fail(errno.EROFS))


def test_a_folder_without_locks_or_writing_is_read_and_left_alone(tmp_path, hinder):
    file = copy_version(1, tmp_path / "50% of a ?#é")
    hinder()
    with opened(file.parent) as store:
        assert_version_1_is_whole(store)
        play(store, 4)
        assert len(matches(store)) == 4
    assert [trouble[:10] for trouble in store.troubles] == ["Not saving"]
    assert file.read_bytes() == (DATA / "store-v1.db").read_bytes()


def test_a_damaged_file_that_cannot_be_set_aside_does_not_stop_the_game(home, hinder):
    games(home)
    change(home, "DROP TABLE games")
    hinder()
    with opened(home) as store:
        play(store, 4)
        assert [match.game.moves for match in matches(store)] == [(4,)]


def test_closing_does_not_wait_for_a_read_of_a_locked_file(home):
    games(home)
    with closing(sqlite3.connect(home / database.FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with opened(home) as store:
            reading = store.games(1)
    assert database.is_busy(reading.exception())


@pytest.mark.parametrize(
    "fault",
    [
        *("moves = 'z9'", "moves = CAST(x'ff' AS TEXT)", "moves = x'ff'", "moves = 'a1 a1'"),
        *("seed = 9e999", "saved = 9e999", "saved = 'noon'", "k = 3.5", "k = 99", "start = ''"),
        *("start = '/ X'", "side = 'z'", "level = 7", "variations = 'b2,?'", "challenge = x'00'"),
    ],
)
def test_a_row_that_makes_no_sense_is_passed_over_and_that_is_said(home, fault):
    with opened(home) as store:
        play(store, 4)
        play(store, 0)
    change(
        home,
        "UPDATE games SET saved = 1, opened = 1 WHERE moves = 'b2'",
        f"UPDATE games SET {fault} WHERE moves = 'a1'",
    )
    with opened(home) as store:
        assert store.recall(resume=True).result().latest.game.moves == (4,)
        assert [match.game.moves for match in matches(store)] == [(4,)]
    assert [trouble.split(".")[0] for trouble in store.troubles] == [
        "Some saved games can't be read"
    ]


@pytest.mark.parametrize(
    "row",
    [
        """settings VALUES ('setup', '[".../.../... X", 3.0, false, "x", "hard"]')""",
        "settings VALUES ('setup', CAST(x'ff' AS TEXT))",
        "settings VALUES ('scores', '7')",
        "attempts (puzzle, outcome, theme) VALUES ('XXX/OO./...', 'missed', 'win')",
        "attempts (puzzle, outcome, theme, level) VALUES ('XO./.../...', 'missed', 'deep', 9e999)",
        "attempts (outcome) VALUES ('missed')",
        "attempts (outcome, day) VALUES ('missed', 'Monday')",
    ],
)
def test_a_setting_or_result_that_makes_no_sense_is_passed_over_and_that_is_said(home, row):
    games(home)
    change(home, f"INSERT INTO {row}")
    with opened(home) as store:
        assert store.recall(resume=True).result().settings == Settings()
        assert read(store.results).results == []
    assert ["can't be read" in trouble for trouble in store.troubles] == [True]


def test_all_that_is_queued_is_written_in_one_transaction(home):
    def commits():
        """SQLite counts them in the file's header."""
        return int.from_bytes((home / database.FILE_NAME).read_bytes()[24:28])

    games(home)
    before = commits()
    entered = threading.Event()
    queued = threading.Event()
    with opened(home) as store:
        store._submit(lambda _: (entered.set(), queued.wait(PATIENCE)))
        assert entered.wait(PATIENCE)
        play(store, 0, 1, 2, 3, 4)
        queued.set()
    assert (commits() - before, games(home)) == (1, [(0, 1, 2, 3, 4)])


def test_a_job_that_fails_does_not_undo_those_queued_with_it(home):
    with opened(home) as store:
        play(store, 4)
        failure = store._submit(lambda _: 1 / 0)
        store.save(Match(seed=10**30).play(0))
    assert isinstance(failure.exception(), ZeroDivisionError)
    assert sorted(games(home)) == [(0,), (4,)]


def test_a_game_comes_back_with_its_variations_and_its_marks(home):
    match = replace(Match(), practice=True, challenge="easy", moves_given=True)
    match = match.play(4).play(0, unproven=True)
    match = match.undo().play(8)
    with opened(home) as store:
        store.save(match)
        store.save_variation(match, (8, 4, 2))
    with opened(home) as store:
        [saved] = matches(store)
    assert saved.tree == GameTree(Game(moves=(8,)), ((4, 0), (8, 4, 2)))
    assert saved == match.with_variation((8, 4, 2))


def test_the_record_is_kept_for_each_board_and_level_with_assisted_games_apart(home):
    wide = Rules(4, 3, 3)
    easy = Seats(Side.O, Level.EASY)
    won = GameTree(Game(moves=(0, 3, 1, 4, 2)))
    with opened(home) as store:
        for match in (
            *(Match(won), Match(won), Match(won, assisted=True), Match(won, easy)),
            Match(GameTree(Game(Position(wide), (0, 4, 1, 5, 2)))),
            Match(won, moves_given=True),
            *(Match(won, practice=True), Match(won, Seats(Side.BOTH)), Match().play(4)),
        ):
            store.save(match)
        assert read(store.record) == {
            RecordKey(CLASSIC, Level.PERFECT, False): {1: 2},
            RecordKey(CLASSIC, Level.PERFECT, True): {1: 1},
            RecordKey(CLASSIC, Level.EASY, False): {-1: 1},
            RecordKey(wide, Level.PERFECT, False): {1: 1},
        }


def test_results_and_challenges_last(home):
    starts = [position("X.../.O../....", 3, misere=True), position("O../.../... X")]
    results = [
        Result(starts[0], Outcome.MISSED, DEEP, 5.5, 6),
        Result(starts[1], Outcome.TOLD, None, day=date(2027, 1, 2)),
    ]
    with opened(home) as store:
        for result in results:
            store.save_result(result)
        store.save_challenge("hard")
    with opened(home) as store:
        assert read(store.results).results == [
            each._replace(position=canonical(each.position)) for each in results
        ]
        assert read(store.challenges) == {"hard"}
