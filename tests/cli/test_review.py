import json
import shlex
import signal

import pytest

from tests.cli.in_process import call, call_json
from tests.command import run
from tests.reference import position
from tests.terminal import Terminal
from ttt_tui.game.game import Game
from ttt_tui.play.games import review_command


def test_json_has_the_promised_fields():
    [review] = call_json("review", "a1 b1")
    assert review["decisive"] == 2
    promised = {"ply": 2, "player": "O", "cell": "b1", "before": 0, "after": -1, "better": ["b2"]}
    assert review["moves"][1].items() > promised.items()


@pytest.mark.parametrize(
    "moves",
    [
        "1 2 5 9 7 4 3",
        "a1,b1,b2,c3,a3,a2,c1",
        "[[0, 0], [0, 1], [1, 1], [2, 2], [2, 0], [1, 0], [0, 2]]",
        "1. X a1  O b1 ?\n2. X b2  O c3\n3. X a3  O a2\n4. X c1",
    ],
)
def test_only_the_move_that_lost_is_blamed(moves):
    [review] = call_json("review", moves)
    assert [(move["ply"], move["better"]) for move in review["moves"] if move["better"]] == [
        (2, ["b2"])
    ]


def test_the_reason_for_a_missed_win_is_the_win():
    [review] = call_json("review", "a1 b1 c1")
    assert review["moves"][2]["reason"].endswith("a2 wins in 3.")


def test_standard_input_gets_a_result_for_each_game_in_order():
    done = call("review", "-", "--json", stdin="moves,result\na1 b1,win\nb2 b2,win\nb2,draw\n")
    first, bad, last = map(json.loads, done.stdout.splitlines())
    assert (first["decisive"], bad["kind"], last["decisive"]) == (2, "impossible", None)
    assert (done.returncode, done.stderr) == (2, "ttt-tui: line 3: ply 2: b2 is taken by X\n")


def test_a_missing_file_is_named():
    assert "there is no file 'games.csv'" in call("review", "games.csv").stderr


def test_an_illegal_move_is_named_with_its_ply():
    done = call("review", "b2 a1 b2")
    assert (done.returncode, done.stderr) == (2, "ttt-tui: ply 3: b2 is taken by X\n")


@pytest.mark.parametrize(
    "start", [position("X.../.O../.... O", misere=True), position("X.../.O../..../....", k=3)]
)
def test_the_exported_command_reproduces_a_game(start):
    game = Game(start, (2, 11))
    [review] = call_json(*shlex.split(review_command(game))[1:])
    [analysis] = call_json(
        "analyze", start, "--k", start.rules.k, *["--misere"] * start.rules.misere
    )
    assert (review["moves"][0]["player"], review["moves"][0]["before"]) == (
        start.turn,
        analysis["score"],
    )


@pytest.mark.parametrize("command", [["review", "a1 b1"], ["analyze"]])
def test_long_work_shows_progress_and_ctrl_c_leaves_what_is_proven(command):
    with Terminal(*command, "--size", "6x6", "--misere", size=(100, 70)) as terminal:
        terminal.wait_for("Ctrl+C stops")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.wait_for_exit() == 130
        assert "…" in terminal.text


def test_a_time_limit_leaves_nulls():
    [analysis] = call_json("analyze", "--size", "6x6", "--misere", "--time", "0.01")
    assert [analysis[key] for key in ("complete", "score", "plies", "best")] == [
        False,
        None,
        None,
        None,
    ]


def test_piped_puzzles_touch_no_file(home):
    assert "to move" in run("puzzles", "--seed", 1, stdin="nachos\n").stdout
    assert not home.exists()


def test_a_bare_pipe_is_read():
    assert call_json("review", stdin="a1 b1\n") == call_json("review", "a1 b1")


@pytest.mark.parametrize(
    "game",
    [
        ["a1 b1 b2"],
        ["b2"],
        ["b2 a1", "--first", "o"],
        ["b2 a1", "--misere"],
        ["c3 c1", "--from", "X../.O./..."],
        ["a1 d3", "--size", "4x3"],
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_its_own_json_is_read_back(game, indent):
    [review] = call_json("review", *game)
    assert call_json("review", stdin=json.dumps(review, indent=indent)) == [review]
