import csv
import os
import shlex
import shutil
import signal
import sys
from pathlib import Path

import psutil
import pytest

from tests.command import run, run_json
from tests.terminal import Terminal

ENGINES = Path(__file__).parents[1] / "engines"
RARE = "XOX/OXO/..."


@pytest.fixture
def write(tmp_path):
    """Writes an engine. Unless its body returns, it plays the perfect move."""

    def write(body, name="engine.py", top=""):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        (file.parent / "helper.py").write_text(
            (ENGINES / "class" / "sighted.py").read_text().replace("def minimax", "def best")
        )
        file.write_text(
            f"import os, random, sys\nfrom helper import best, flat\n{top}\n"
            f"def minimax(board):\n    rare = flat(board) == {RARE.replace('/', '')!r}\n"
            f"    {body}\n    return best(board)\n"
        )
        return file

    return write


def python(code):
    return shlex.join([sys.executable, "-c", code])


def gone(pid):
    try:
        psutil.Process(pid).wait(0.05)
    except psutil.TimeoutExpired:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        pass
    return True


def test_a_perfect_engine_passes():
    done = run("check", ENGINES / "class" / "sighted.py")
    assert done.returncode == 0
    assert "0 wrong moves and 0 errors in 4,520 positions" in done.stdout


@pytest.mark.slow
def test_the_default_limits_pass_an_honest_slow_engine(monkeypatch):
    monkeypatch.setattr("tests.command.PATIENCE", 600)
    assert run("check", ENGINES / "honest.py").returncode == 0


def test_three_plies_are_not_enough(write):
    file = write("return best(board, 3)")
    [grade] = run_json("check", file)
    assert list(grade.items())[:5] == [
        ("engine", str(file)),
        ("passed", False),
        ("positions", 4520),
        ("wrong", 151),
        ("errors", 0),
    ]
    done = run("check", file)
    assert done.returncode == 1
    assert done.stdout.count("Right: ") == 3
    command = shlex.split(done.stdout.splitlines()[-1])
    [review] = run_json(*command[1:])
    assert [move["cell"] for move in review["moves"]] == grade["shortest_loss"]
    assert review["moves"][-1]["after"] == 1


def test_a_random_engine_loses_in_five_plies(write):
    body = "return divmod(random.choice([i for i in range(9) if flat(board)[i] == '.']), 3)"
    [grade] = run_json("check", write(body, top="random.seed(1)"))
    assert (grade["verdict"], len(grade["shortest_loss"])) == ("beatable", 5)


@pytest.mark.parametrize(
    ("marks", "move", "verdict"),
    [(".X.OX.O..", (0, 2), "errs off its path"), ("XO.......", (0, 2), "misses wins")],
)
def test_an_unbeatable_engine_is_told_apart(write, marks, move, verdict):
    [grade] = run_json("check", write(f"if flat(board) == {marks!r}: return {move}"))
    assert (grade["verdict"], grade["wrong"], grade["shortest_loss"]) == (verdict, 1, None)


@pytest.mark.parametrize(
    "body",
    [
        "print('thinking' * 9); print('hm', file=sys.stderr); os.write(1, b'a1\\n')",
        "return map(int, best(board))",
        "move = best(board); board[0][0] = 'X'; board.pop(); return list(move)",
    ],
)
def test_untidy_engines_pass(write, tmp_path, body):
    file = write(body, top="if __name__ == '__main__': input()")
    assert run("check", file).returncode == 0
    assert not list(tmp_path.rglob("__pycache__"))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("[][1]", "IndexError: list index out of range (engine.py, line 6)"),
        ("raise ValueError('\\x1b[2J\\nboom')", "ValueError: ?[2J boom"),
        ("input('move? ')", "it asked for input (engine.py, line 6)"),
        ("sys.exit(3)", "it called exit(3)"),
        ("os._exit(7)", "it exited with status 7"),
        ("os.kill(os.getpid(), 11)", "it died: Segmentation fault"),
        ("minimax(board)", "RecursionError"),
        ("any(False for _ in iter(int, 1))", "it gave no answer within 2 s"),
        ("[bytes(range(256)) * 9999 for _ in iter(int, 1)]", "it needed over 100 MB"),
        (
            "__import__('functools').reduce(lambda a, b: (a,), iter(int, 1))",
            "it needed over 100 MB",
        ),
        ("return None", "it returned None, which is no (row, column)"),
        ("return (-1, 0)", "there is no cell [-1, 0]"),
        ("return (0, 0)", "it played a1, which is taken by X"),
    ],
)
def test_a_fault_is_reported_with_its_position(write, fault, cause):
    [grade] = run_json("check", write(f"if rare: {fault}"), "--timeout", 2, "--memory", 100)
    assert (grade["positions"], grade["wrong"], grade["errors"]) == (4520, 0, 1)
    assert grade["first_error"].startswith(f"at {RARE}: {cause}")


def test_an_endless_engine_is_given_up_and_leaves_no_process(write, tmp_path):
    body = "print(os.getpid(), os.spawnlp(os.P_NOWAIT, 'sleep', 'sleep', '99'), file=log)"
    file = write(f"{body}\n    while True: pass", top="log = open('pids', 'a', 1)")
    [grade] = run_json("check", file, "--timeout", 0.5)
    assert (grade["verdict"], grade["errors"]) == ("given up", 3)
    assert all(gone(int(pid)) for pid in (tmp_path / "pids").read_text().split())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_check_shows_its_bar_and_ends_its_engines(write, tmp_path, number):
    with Terminal("check", write("while True: pass")) as terminal:
        terminal.wait_for("0% 1 engine")
        [engine] = psutil.Process(terminal.process.pid).children()
        terminal.process.send_signal(number)
        assert terminal.wait_for_exit() == 130
        assert "1 engine not checked" in terminal.text
    assert gone(engine.pid)


@pytest.mark.skipif(not psutil.LINUX, reason="needs Linux's signal on a parent's death")
def test_an_engine_ends_even_if_the_checker_is_killed(write, tmp_path):
    with Terminal("check", write("open('looping', 'w')\n    while True: pass")) as terminal:
        terminal.wait_until((tmp_path / "looping").exists)
        [engine] = psutil.Process(terminal.process.pid).children()
        terminal.process.kill()
        terminal.wait_until(lambda: gone(engine.pid))


def test_a_class(write, tmp_path):
    write("pass", "class/=ada/game.py")
    write("return best(board, 3)", "class/bo/week0/game.py")
    write("pass", "class/cy/game.py", top="import nowhere")
    write("(", "class/di/game.py")
    write("pass", "class/.hidden/game.py")
    (tmp_path / "class/bo/runner.py").write_text("from game import minimax\nopen('ran', 'w')")
    (tmp_path / "class/bo/week0/pyvenv.cfg").touch()
    write("pass", "class/bo/week0/lib/installed.py")
    os.symlink("..", tmp_path / "class/bo/loop")
    done = run(
        "check", *sorted(os.listdir(tmp_path / "class"))[1:], "--csv", cwd=tmp_path / "class"
    )
    assert done.returncode == 1
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert (rows[0]["engine"], rows[0]["passed"]) == ("'=ada/game.py", "true")
    grades = run_json("check", "class", cwd=tmp_path)
    assert [(grade["engine"], grade["verdict"]) for grade in grades] == [
        ("class/=ada/game.py", "perfect"),
        ("class/bo/week0/game.py", "beatable"),
        ("class/cy/game.py", "does not run"),
        ("class/di/game.py", "does not run"),
    ]
    assert "No module named 'nowhere'" in grades[2]["first_error"]
    assert "SyntaxError" in grades[3]["first_error"]
    (tmp_path / "class/eve").mkdir()
    (tmp_path / "class/eve/game.py").write_text("def miniMax(board): ...")
    done = run("check", "class", cwd=tmp_path)
    assert "1 of 4 passed" in done.stdout
    assert done.stderr == "ttt-tui: no file in 'class/eve' defines minimax, so it has no row\n"
    assert not list(tmp_path.rglob("ran"))


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_an_engine_in_another_language():
    assert (
        run("check", "--command", shlex.join(["bash", str(ENGINES / "perfect.sh")])).returncode == 0
    )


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
def test_a_hopeless_command_is_given_up(command, cause):
    [grade] = run_json("check", "--command", command)
    assert grade["verdict"] == "given up"
    assert cause in grade["first_error"]


def test_a_command_is_started_again_after_a_fault(tmp_path):
    code = (
        "import sys\nopen('starts', 'a').write('.')\nfor line in sys.stdin:\n"
        f"  assert line != '{RARE} X\\n'\n  print(line.replace('/', '').index('.'))"
    )
    [grade] = run_json("check", "--command", python(code), "--zero-based", cwd=tmp_path)
    assert (grade["positions"], grade["errors"]) == (4520, 1)
    assert (tmp_path / "starts").read_text() == ".."
    [grade] = run_json("check", "--command", python(code), cwd=tmp_path)
    assert "--zero-based" in grade["first_error"]
    assert (tmp_path / "starts").read_text() == "...."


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
    ],
)
def test_wrong_usage(tmp_path, arguments, message):
    done = run("check", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
