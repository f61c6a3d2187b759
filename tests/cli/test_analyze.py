import os

import pytest

from tests.cli.in_process import call, call_json
from tests.command import run
from tests.terminal import Terminal


def test_json_has_the_promised_fields():
    (analysis,) = call_json("analyze", "XXO/OX./O..")
    assert all(move.pop("reason").startswith(move["cell"]) for move in analysis["moves"])
    assert analysis == {
        "position": "XXO/OX./O..",
        "turn": "X",
        "complete": True,
        "score": 1,
        "plies": 1,
        "best": ["b3", "c3"],
        "moves": [
            {"cell": "c2", "score": 1, "plies": 3},
            {"cell": "b3", "score": 1, "plies": 1},
            {"cell": "c3", "score": 1, "plies": 1},
        ],
        "line": ["b3"],
    }


def test_the_line_goes_to_the_end_of_the_game():
    won, drawn, over = call_json("analyze", stdin="XO./.../...\nX../.O./...\nXXX/OO./...\n")
    assert (len(won["line"]), len(drawn["line"]), over["line"]) == (won["plies"], 7, [])
    for analysis, score in ((won, -1), (drawn, 0)):
        (end,) = call_json("analyze", analysis["position"], "--moves", " ".join(analysis["line"]))
        assert (end["moves"], end["score"]) == ([], score)


def test_there_is_no_line_until_it_is_proven():
    (analysis,) = call_json("analyze", "--size", "6x6", "--time", "0.01")
    assert (analysis["complete"], analysis["best"], analysis["line"]) == (False, None, None)
    assert all(move["reason"].startswith(move["cell"]) for move in analysis["moves"])


def test_finished_positions():
    won, tied = call_json("analyze", stdin="XXX/OO./...\nXOX/XOO/OXX\n")
    fields = ("turn", "score", "plies", "best", "moves")
    assert [won[name] for name in fields] == ["O", -1, 0, [], []]
    assert [tied[name] for name in fields] == ["O", 0, None, [], []]


def test_the_report_has_the_board_the_moves_best_first_and_the_best_line():
    report = call("analyze", "XXO/OX./O..").stdout
    assert "│ (+1) │" in report
    assert report.index("b3  +1  wins in 1") < report.index("c2  +1  wins in 2")
    assert "Best line: X b3. X wins with b1–b2–b3." in report
    assert "\x1b" not in report


@pytest.mark.parametrize(
    ("arguments", "position"),
    [
        ([], ".../.../..."),
        (["--first", "o"], ".../.../... O"),
        (["--moves", "b2 1"], "O../.X./..."),
        (["--moves", "4,0", "--zero-based"], "O../.X./..."),
        (["X../.../...", "--moves", "[1, 1]"], "X../.O./..."),
    ],
)
def test_where_the_position_comes_from(arguments, position):
    assert call_json("analyze", *arguments)[0]["position"] == position


def test_an_impossible_position_is_refused():
    assert call("analyze", "XX./.../...").returncode == 2
    assert call_json("analyze", "XX./.../...")[0]["kind"] == "impossible"


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_at_a_terminal(env, coloured):
    with Terminal("analyze", "XO./.X./...", env=env) as terminal:
        assert terminal.wait_for_exit() == 0
        assert (b"\x1b[" in terminal.output) == coloured


@pytest.mark.parametrize("env", [{"LC_ALL": "C"}, {"LANG": "C"}, {"PYTHONIOENCODING": "latin-1"}])
def test_ascii_where_the_locale_is_not_utf8(env):
    report = run("analyze", "XO./.X./...", "--misere", env=os.environ | env).stdout
    assert report.isascii()
    assert "?" not in report
