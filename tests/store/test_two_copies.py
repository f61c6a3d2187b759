"""Two copies of the program on one data folder: today's twice, or today's beside a release."""

import io
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.command import PATIENCE
from tests.store.saving import change, games, matches, opened, play
from tests.terminal import Terminal
from ttt_tui.cli import terminal
from ttt_tui.store import database

ROOT = Path(__file__).parents[2]
RELEASES = {
    "first": "11601557c81023c87646bc62c0d04feeab527441",
    "second": "d2c5ca17b0748ccd5dd13adfdb7e29a2091df9cc",
}

HOLD_THE_LATEST_GAME = """
import pathlib, sys
from ttt_tui.store.store import Store
store = Store(pathlib.Path(sys.argv[1]))
match = store.recall(resume=True).result().unfinished
print("holding", flush=True)
sys.stdin.read()
store.save(match.play(8))
store.close(60)
"""


@contextmanager
def another_copy(home):
    """It plays c3 in the latest game, and ends, once its standard input is closed.

    It is a process of its own, since a process never finds its own claims in the way.
    """
    with opened(home) as store:
        play(store, 0)
        play(store, 4)
    change(home, "UPDATE games SET saved = 1 WHERE moves = 'a1'")
    command = [sys.executable, "-c", HOLD_THE_LATEST_GAME, home]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as copy:
        assert copy.stdout.readline().strip() == b"holding"
        yield copy


def test_the_latest_game_is_waited_for_while_its_copy_ends(home, monkeypatch):
    monkeypatch.setattr(terminal, "_SECONDS_FOR_A_COPY_TO_END", PATIENCE)
    with another_copy(home) as copy, opened(home) as store:
        first_try = store.recall

        def recall(resume):
            recalled = first_try(resume)
            recalled.add_done_callback(lambda _: copy.stdin.close())
            return recalled

        monkeypatch.setattr(store, "recall", recall)
        assert terminal.recall(store, resume=True).unfinished.game.moves == (4, 8)
    assert not store.troubles


def test_no_older_game_stands_in_for_one_that_is_open_elsewhere(home, monkeypatch):
    monkeypatch.setattr(terminal, "_SECONDS_FOR_A_COPY_TO_END", 0)
    with another_copy(home), opened(home) as store:
        assert terminal.recall(store, resume=True).unfinished is None
    assert ["open in another window" in trouble for trouble in store.troubles] == [True]
    assert games(home) == [(4, 8), (0,)]


@contextmanager
def running_release(name, folder):
    """The release, from the history, waiting for the answer to a puzzle."""
    try:
        command = ["git", "archive", "--format=zip", RELEASES[name], "ttt_tui"]
        archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs the {name} release, which is not in this copy's git history")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    with Terminal("--plain", "--as", "both", cwd=folder) as game:
        game.wait_for("X to move:")
        game.send("b2\r\x04")
        assert game.wait_for_exit() == 0
    with Terminal("puzzles", "--plain", "--seed", 1, cwd=folder) as release:
        release.wait_for("to move")
        yield release


@pytest.mark.parametrize("name", RELEASES)
def test_an_upgrade_beside_a_running_release_loses_nothing(home, tmp_path, name):
    with running_release(name, tmp_path) as release, opened(home) as today:
        play(today, 0)
        assert len(matches(today)) == 2
        release.send("c3\r\x04")
        assert release.wait_for_exit() == 0
        play(today, 8)
        assert [match.game.moves for match in matches(today)] == [(8,), (0,), (4,)]
        assert len(today.puzzle_progress().result().results) == 1
    # The first release takes the upgraded file for damaged. The second goes on with it.
    assert ["is back" in trouble for trouble in today.troubles] == [True] * (name == "first")
    with opened(home) as later:
        assert len(matches(later)) == 3
    assert not later.troubles


def set_aside_after(home, *moves):
    with opened(home) as store:
        match = play(store, *moves)
    return match, database.set_aside(home / database.FILE_NAME)


def test_a_healthy_file_is_taken_back_once_and_left_as_it_was(home):
    match, aside = set_aside_after(home, 4)
    content = aside.read_bytes()
    with opened(home) as store:
        assert len(matches(store)) == 1
        store.leave(match.id, keep=False)
    assert [aside.name in trouble for trouble in store.troubles] == [True]
    assert games(home) == []
    set_aside_after(home, 0)  # This file knows that the first was taken back.
    assert games(home) == [(0,)]
    assert aside.read_bytes() == content


def test_what_was_saved_since_replaces_what_is_taken_back(home):
    match, aside = set_aside_after(home, 4)
    hidden = aside.rename(home / "hidden")
    with opened(home) as store:
        store.save(match.play(0))
    hidden.rename(aside)
    assert games(home) == [(4, 0)]


@pytest.mark.parametrize(
    "harm",
    [
        "DROP TABLE games",
        "ALTER TABLE puzzles DROP COLUMN level",
        "PRAGMA user_version = 99",
        "PRAGMA user_version = 0",
        "PRAGMA writable_schema = 1; DELETE FROM sqlite_master WHERE name = 'games_by_time'",
    ],
)
def test_a_file_that_is_not_healthy_stays_aside(home, harm):
    _, aside = set_aside_after(home, 4)
    with closing(sqlite3.connect(aside)) as file:
        file.executescript(harm)
    with opened(home) as store:
        play(store, 0)
    assert (store.troubles, games(home)) == ([], [(0,)])
