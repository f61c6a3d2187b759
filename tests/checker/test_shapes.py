"""Engines that are not written as the assignment asks."""

import re
import shutil

import pytest

from tests.checker.checking import ENGINES, check, check_json, write_files

pytestmark = pytest.mark.usefixtures("few_positions")
slow = pytest.mark.slow

SHAPES = ENGINES / "shapes"
ADAPTERS = ENGINES / "adapters"


@pytest.mark.parametrize(
    ("shape", "call"),
    [
        pytest.param("flat", "best_move(cells=cells, player=marks[player])", marks=slow),
        ("signs", "minimax(state=cells, depth=len(free), player=marks[player])"),
        pytest.param("find_best_move", "findBestMove(board=cells)", marks=slow),
        ("is_max", 'minimax(board=cells, is_max=other == "O")'),
    ],
)
def test_the_adapter_that_is_printed_fits(tmp_path, shape, call):
    done = check(SHAPES / f"{shape}.py")
    assert done.returncode == 1
    assert "not checked" in done.stdout
    assert f"submission.{call}" in done.stdout
    (tmp_path / "adapter.py").write_text(done.stdout.partition("give it to --adapter\n")[2])
    assert check(SHAPES / f"{shape}.py", "--adapter", tmp_path / "adapter.py").returncode == 0


def test_an_engine_too_slow_to_try_gets_an_adapter_all_the_same(tmp_path):
    source = "import time\ndef minimax(board, is_max): time.sleep(99)"
    done = check(write_files(tmp_path, {"game.py": source}) / "game.py", "--timeout", 0.5)
    assert "submission.minimax(board=cells, is_max=" in done.stdout


def test_each_student_gets_the_first_adapter_that_fits(tmp_path):
    write_files(tmp_path, {"ada/util.py": "", "bo/util.py": "", "cy/game.py": "def best_move(): 0"})
    shutil.copy(SHAPES / "signs.py", tmp_path / "ada")
    shutil.copy(SHAPES / "flat.py", tmp_path / "bo")
    adapters = ["--adapter", ADAPTERS / "flat.py", "--adapter", ADAPTERS / "signs.py"]
    ada, bo, cy = check_json("--class", tmp_path, *adapters)
    assert (ada["mark"], bo["mark"], cy["mark"]) == (100, 100, None)
    assert re.fullmatch(r"no adapter fits it: TypeError.*; AttributeError.*", cy["first_error"])


def test_an_engine_for_one_side_is_asked_for_that_side(few_positions):
    adapter = ["--adapter", ADAPTERS / "find_best_move.py"]
    [grade] = check_json(SHAPES / "find_best_move.py", *adapter, "--side", "x")
    assert grade["passed"]
    assert grade["positions"] == sum(position.turn == "X" for position in few_positions)


def test_the_report_on_an_engine_that_fails_names_its_adapter(tmp_path):
    write_files(tmp_path, {"game.py": "def best_move(cells, player): return cells.index(' ')"})
    done = check(tmp_path / "game.py", "--adapter", ADAPTERS / "flat.py")
    assert "It was called by way of flat.py" in done.stdout


@pytest.mark.parametrize(
    ("file", "language"), [("Game.java", "Java"), ("game.js", "JavaScript"), ("game.cpp", "C++")]
)
def test_another_language_is_pointed_to_command(tmp_path, file, language):
    write_files(tmp_path, {f"ada/{file}": "// minimax", "bo/game.py": ""})
    ada, _ = check_json("--class", tmp_path)
    assert all(words in ada["first_error"] for words in (language, "--command"))
    assert "--command" in check(tmp_path / "ada" / file).stderr
