import csv
import json
import os

import pytest

from tests.marking.checking import ENGINES, check, write_files
from ttt_tui.engine.judgement import right_moves

PERFECT = {str(at).replace("/", ""): divmod(min(right), 3) for at, right in right_moves().items()}
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes")


@pytest.fixture
def write(tmp_path):
    """Writes an engine. Unless its body returns, it plays the perfect move."""

    def write(body, name="engine.py", top=""):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        (file.parent / "helper.py").write_text(
            f"import json\nMOVES = json.loads({json.dumps(PERFECT)!r})\n"
            "def flat(board): return ''.join([mark or '.' for row in board for mark in row])\n"
            "def best(board): return tuple(MOVES[flat(board)])\n"
        )
        file.write_text(
            f"import os, random, sys, time\nfrom helper import best, flat\n{top}\n"
            "def minimax(board):\n"
            f"    {body}\n    return best(board)\n"
        )
        return file

    return write


@posix
def test_a_folder_of_engines(write, tmp_path, monkeypatch):
    write("pass", "class/ada/game.py")
    write("return divmod(flat(board).index('.'), 3)", "class/bo/week0/game.py")
    write("pass", "class/cy/game.py", top="import nowhere")
    write("(", "class/di/game.py")
    write("pass", "class/.hidden/game.py")
    (tmp_path / "class/bo/runner.py").write_text("from game import minimax\nopen('ran', 'w')")
    (tmp_path / "class/bo/week0/pyvenv.cfg").touch()
    write("pass", "class/bo/week0/lib/installed.py")
    os.symlink("..", tmp_path / "class/bo/loop")
    write_files(tmp_path, {"class/eve/game.py": "def miniMax(board): ..."})
    monkeypatch.chdir(tmp_path)
    done = check("class", "--csv", "--side", "o")
    assert done.returncode == 1
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [(row["engine"], row["verdict"], row["passed"]) for row in rows] == [
        ("class/ada/game.py", "perfect", "true"),
        ("class/bo/week0/game.py", "beatable", "false"),
        ("class/cy/game.py", "does not run", "false"),
        ("class/di/game.py", "does not run", "false"),
    ]
    assert "No module named 'nowhere'" in rows[2]["first_error"]
    assert "SyntaxError" in rows[3]["first_error"]
    assert "passed over 'class/eve/game.py': it defines no minimax(board), only m" in done.stderr
    assert "ada" not in done.stderr
    assert not list(tmp_path.rglob("ran"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a .py file"),
        (["nowhere.py"], "there is no file or folder"),
        (["."], "no .py file below"),
        ([ENGINES / "perfect.sh"], "need --command"),
        (["--command", "no-such-program x"], "no program that can be run"),
        (["--command", "sh 'x"], "left open"),
        (["x.py", "--timeout", "0"], "no time"),
        (["x.py", "--all"], "goes with --json"),
        (["x.py", "--adapter", "nowhere.py"], "the adapter 'nowhere.py'"),
        (["x.py", "--reports", ENGINES / "perfect.sh"], "give --reports another folder"),
        (["--class", ENGINES / "honest.py"], "takes a folder or a zip"),
        (["--class", "--command", "sh"], "not for --command"),
    ],
)
def test_wrong_usage(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    done = check(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
