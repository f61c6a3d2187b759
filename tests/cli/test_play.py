"""The line-by-line game, and what is kept from one run to the next."""

import random

import pytest

from tests.command import run
from tests.play.killing import play_and_kill
from tests.terminal import Terminal


def test_a_piped_game(home):
    done = run(stdin="a1\n2\n[1, 0]\n")
    assert done.returncode == 0
    assert "X | X | O\nX | O | _\nO | _ | _\nO wins with c1–b2–a3." in done.stdout
    assert not home.exists()


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("11", "no cell 11"),
        ("-1", "no cell -1"),
        ("nachos", "'nachos' is no cell"),
        ("5", "taken by O"),
    ],
)
def test_a_bad_answer_gets_the_reason_and_costs_no_turn(answer, reason):
    out = run("--plain", stdin=f"1\n{answer}\n2\n").stdout
    assert reason in out
    assert "X | X | O" in out


def test_zero_based_cells_and_scores():
    out = run("--zero-based", "--scores", "--as", "both", stdin="0\n").stdout
    assert "X | _ | _" in out
    assert "b1  -1  loses in 3" in out


def test_a_seed_repeats_a_game():
    games = [run("--as", "none", "--level", "easy", "--seed", seed).stdout for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--size", "7x7"], "from 3 to 6"),
        (["--size", "4x4", "--k", "5"], "from 3 to 4"),
        (["XXX/XX./..."], "X moved twice"),
        (["--moves", "a1 a1"], "ply 2"),
        (["jugde"], "neither a command nor a position"),
    ],
)
def test_what_cannot_be_played(arguments, message):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_game_and_the_settings_are_resumed_unless_an_option_asks_for_another():
    with Terminal("--level", "hard", "--seed", 1) as terminal:
        terminal.wait_for("Your move")
        terminal.send("1")
        terminal.wait_for("O played")
        terminal.send("sq")
        terminal.wait_for_exit()
    with Terminal("--new") as terminal:
        terminal.wait_for("Scores are hidden")
        assert "X a1" not in terminal.text
    with Terminal() as first:
        first.wait_for("Resumed")
        first.wait_for("X a1")
        assert "Hard (O)" in first.text
        with Terminal() as second:
            second.wait_for("Your move")
            assert "X a1" not in second.text
    assert run("games").stdout.splitlines()[1].startswith('ttt-tui review "a1 ')


def test_a_folder_that_cannot_be_used_is_said_once_and_the_game_plays(home):
    home.write_text("in the way")
    with Terminal() as terminal:
        terminal.wait_for("Not saving")
        terminal.send("1")
        terminal.wait_for("O played")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.output.count(b"ttt-tui: Not saving") == 0


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_loses_at_most_the_move_in_flight(home, seed):
    shown, saved = play_and_kill(home, random.Random(seed))
    assert shown - 1 <= saved
