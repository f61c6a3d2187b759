import csv
import json
import os
import re
import shlex
import shutil
import sys

import psutil
import pytest

from tests.checker.checking import ENGINES, check, check_json, write_files
from ttt_tui.engine.judgement import judge, right_moves

PERFECT = {str(at).replace("/", ""): divmod(min(right), 3) for at, right in right_moves().items()}
few = pytest.mark.usefixtures("few_positions")
slow = pytest.mark.slow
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


def python(code):
    return shlex.join([sys.executable, "-c", code])


@slow
def test_the_default_limits_pass_an_honest_slow_engine():
    assert check(ENGINES / "honest.py").returncode == 0


def test_three_plies_are_not_enough(tmp_path):
    file = ENGINES / "class" / "three_plies.py"
    [grade] = check_json(file, "--all", "--reports", tmp_path)
    assert len(grade["wrong_positions"]) == 151
    assert grade["wrong_positions"][0] == {
        "position": "..X/X../OXO",
        "played": "a1",
        "error": None,
        "right": ["b1", "b2"],
    }
    assert list(grade.items())[:5] == [
        ("engine", str(file)),
        ("passed", False),
        ("positions", 4520),
        ("wrong", 151),
        ("errors", 0),
    ]
    [report] = (each.read_text("utf-8") for each in tmp_path.iterdir())
    assert report.count("Right: ") == 3
    assert "It searched none of its moves" in report
    command = shlex.split(report.splitlines()[-1])
    assert command == ["ttt-tui", "review", " ".join(grade["shortest_loss"])]


def test_the_worst_engine_loses_in_five_plies():
    worst = {at: min(set(at.moves) - right or right) for at, right in right_moves().items()}
    judgement = judge(worst)
    assert (judgement.verdict, len(judgement.shortest_loss)) == ("beatable", 5)


@pytest.mark.parametrize(
    ("board", "verdict"), [(".X./OX./O..", "errs off its path"), ("XO./.../...", "misses wins")]
)
def test_an_unbeatable_engine_is_told_apart(board, verdict):
    answers = {at: 2 if str(at) == board else min(right) for at, right in right_moves().items()}
    judgement = judge(answers)
    assert (judgement.verdict, len(judgement.wrong), judgement.shortest_loss) == (verdict, 1, None)


@few
def test_an_untidy_engine_passes(write, tmp_path):
    body = (
        "print('thinking' * 9); print('hm', file=sys.stderr); os.write(1, b'a1\\n'); "
        "move = best(board); board[0][0] = 'X'; board.pop(); "
        "return map(int, move) if move[0] else list(move)"
    )
    assert check(write(body, top="if __name__ == '__main__': input()")).returncode == 0
    assert not list(tmp_path.rglob("__pycache__"))


EXCEPTIONS = {
    "[][1]": "IndexError: list index out of range (engine.py, line 6)",
    "raise ValueError('\\x1b[2J\\nboom')": "ValueError: ?[2J boom",
    "input('move? ')": "it asked for input (engine.py, line 8)",
    "sys.exit(3)": "it called exit(3)",
    "os._exit(7)": "it exited with status 7",
    "minimax(board)": "RecursionError",
    "return None": "it returned None, which is no (row, column)",
    "return (-1, 0)": "there is no cell [-1, 0]",
    "return (0, 0)": "it played a1, which is taken by X",
}
OVERRUNS = {
    "os.kill(os.getpid(), 11)": "it died: Segmentation fault",
    "[bytes(range(256)) * 9999 for _ in iter(int, 1)]": "it needed over 100 MB",
}
MANY_SMALL_OBJECTS = {
    "__import__('functools').reduce(lambda a, b: (a,), iter(int, 1))": "it needed over 100 MB",
}
linux = pytest.mark.skipif(not psutil.LINUX, reason="needs Linux's limits and signals")


@pytest.mark.parametrize(
    ("faults", "options"),
    [
        (EXCEPTIONS, []),
        pytest.param(OVERRUNS, ["--memory", 100], marks=linux),
        pytest.param(MANY_SMALL_OBJECTS, ["--memory", 100], marks=linux),
        ({"__import__('time').sleep(99)": "it gave no answer within 2 s"}, ["--timeout", 2]),
    ],
)
def test_a_fault_is_reported_with_its_position(write, few_positions, faults, options):
    boards = ["".join(at.rows) for at in few_positions if at.mark_at(0) == "X"][: len(faults)]
    lines = (f"if flat(board) == {at!r}: {code}" for at, code in zip(boards, faults, strict=True))
    [grade] = check_json(write("\n    ".join(["pass", *lines])), "--all", *options)
    assert (grade["positions"], grade["wrong"]) == (len(few_positions), 0)
    found = grade["wrong_positions"]
    assert [each["position"].replace("/", "") for each in found] == boards
    for each, cause in zip(found, faults.values(), strict=True):
        assert each["error"].startswith(cause)
    assert grade["first_error"] == f"at {found[0]['position']}: {found[0]['error']}"


@posix
def test_an_endless_engine_is_given_up(write):
    [grade] = check_json(write("while True: time.sleep(1)"), "--timeout", 0.5)
    assert (grade["verdict"], grade["errors"]) == ("given up", 3)


@posix
@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_an_engine_in_another_language():
    assert check("--command", shlex.join(["bash", str(ENGINES / "perfect.sh")])).returncode == 0


@posix
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("sh -c 'echo broken >&2; exit 4'", "it exited with status 4: broken"),
        ("sh -c 'while read x; do echo nachos; done'", "'nachos' is no cell"),
        ("sh -c 'while read x; do echo a1; sleep 0.002; echo 7; done'", "it wrote more lines"),
        ("yes a1", "it wrote more lines after 'a1'"),
        ("cat /dev/zero", "it wrote more lines"),
    ],
)
def test_a_hopeless_command_is_given_up(command, cause, monkeypatch):
    monkeypatch.setattr("ttt_tui.checker.runner._MOST_RESTARTS_IN_A_ROW", 3)
    [grade] = check_json("--command", command)
    assert grade["verdict"] == "given up"
    assert cause in grade["first_error"]


def test_a_command_is_started_again_after_a_fault(tmp_path, monkeypatch, few_positions):
    monkeypatch.chdir(tmp_path)
    rare = next(at for at in few_positions if at.turn == "X")
    code = (
        "import sys\nopen('starts', 'a').write('.')\nfor line in sys.stdin:\n"
        f"  assert line != '{rare} X\\n'\n  print(line.replace('/', '').index('.'))"
    )
    [grade] = check_json("--command", python(code), "--zero-based", "--unconfined")
    assert (grade["positions"], grade["errors"]) == (len(few_positions), 1)
    assert (tmp_path / "starts").read_text() == ".."
    [grade] = check_json("--command", python(code), "--side", "o")
    assert "--zero-based" in grade["first_error"]


@few
def test_the_report_on_a_command_names_cells_as_it_does():
    free = "[4] * (line[5] == '.') or [line.replace('/', '').index('.')]"
    code = f"import sys\nfor line in sys.stdin: print(({free})[0] + 1)"
    report = check("--command", python(code)).stdout
    assert "     a  b  c    " in report
    assert not re.search(r"\(\d, \d\)", report)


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
        ("class/cy/game.py", "not checked", "false"),
        ("class/di/game.py", "does not run", "false"),
    ]
    assert "'nowhere', which is not installed" in rows[2]["first_error"]
    assert "SyntaxError" in rows[3]["first_error"]
    assert "passed over 'class/eve/game.py': it defines no minimax(board)" in done.stderr
    assert "ada" not in done.stderr
    assert not list(tmp_path.rglob("ran"))


def test_time_that_is_spent_waiting_counts_for_less(write):
    file = write("WAIT and time.sleep(WAIT.pop())", top="import time; WAIT = [0.9]")
    [grade] = check_json(file, "--timeout", "0.5")
    assert grade["errors"] == 0
