import json
import os
import shlex
import shutil
import signal
import sys

import psutil
import pytest

from tests.command import run_json
from tests.marking.checking import ENGINES, check, check_json
from tests.terminal import Terminal
from ttt_tui.engine.judgement import right_moves

RARE = "XOX/OXO/..."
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
    done = check(ENGINES / "class" / "sighted.py")
    assert done.returncode == 0
    assert "0 wrong moves and 0 errors in 4,520 positions" in done.stdout


@pytest.mark.slow
def test_the_default_limits_pass_an_honest_slow_engine():
    assert check(ENGINES / "honest.py").returncode == 0


def test_three_plies_are_not_enough():
    file = ENGINES / "class" / "three_plies.py"
    [grade] = check_json(file, "--all")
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
    done = check(file)
    assert done.returncode == 1
    assert done.stdout.count("Right: ") == 3
    assert "It sees only 3 plies ahead" in done.stdout
    command = shlex.split(done.stdout.splitlines()[-1])
    [review] = run_json(*command[1:])
    assert [move["cell"] for move in review["moves"]] == grade["shortest_loss"]
    assert review["moves"][-1]["after"] == 1


def test_a_random_engine_loses_in_five_plies(write):
    body = "return divmod(random.choice([i for i in range(9) if flat(board)[i] == '.']), 3)"
    [grade] = check_json(write(body, top="random.seed(1)"))
    assert (grade["verdict"], len(grade["shortest_loss"])) == ("beatable", 5)


@pytest.mark.parametrize(
    ("marks", "move", "verdict"),
    [(".X.OX.O..", (0, 2), "errs off its path"), ("XO.......", (0, 2), "misses wins")],
)
def test_an_unbeatable_engine_is_told_apart(write, marks, move, verdict):
    [grade] = check_json(write(f"if flat(board) == {marks!r}: return {move}"))
    assert (grade["verdict"], grade["wrong"], grade["shortest_loss"]) == (verdict, 1, None)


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
    "__import__('functools').reduce(lambda a, b: (a,), iter(int, 1))": "it needed over 100 MB",
}
linux = pytest.mark.skipif(not psutil.LINUX, reason="needs Linux's limits and signals")


@pytest.mark.parametrize(
    ("faults", "options"),
    [
        (EXCEPTIONS, []),
        pytest.param(OVERRUNS, ["--memory", 100], marks=linux),
        ({"__import__('time').sleep(99)": "it gave no answer within 2 s"}, ["--timeout", 2]),
    ],
)
def test_a_fault_is_reported_with_its_position(write, faults, options):
    boards = [marks for marks in PERFECT if marks[0] == "X"][::100][: len(faults)]
    lines = (f"if flat(board) == {at!r}: {code}" for at, code in zip(boards, faults, strict=True))
    [grade] = check_json(write("\n    ".join(["pass", *lines])), "--all", *options)
    assert (grade["positions"], grade["wrong"], grade["errors"]) == (4520, 0, len(faults))
    found = grade["wrong_positions"]
    assert [each["position"].replace("/", "") for each in found] == boards
    for each, cause in zip(found, faults.values(), strict=True):
        assert each["error"].startswith(cause)
    assert grade["first_error"] == f"at {found[0]['position']}: {found[0]['error']}"


@posix
def test_an_endless_engine_is_given_up_and_leaves_no_process(write, tmp_path):
    body = "print(os.getpid(), os.spawnlp(os.P_NOWAIT, 'sleep', 'sleep', '99'), file=log)"
    file = write(f"{body}\n    while True: time.sleep(1)", top="log = open('pids', 'a', 1)")
    [grade] = check_json(file, "--timeout", 0.5)
    assert (grade["verdict"], grade["errors"]) == ("given up", 3)
    assert all(gone(int(pid)) for pid in (tmp_path / "pids").read_text().split())


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_check_shows_its_bar_and_ends_its_engines(write, tmp_path, number):
    with Terminal("check", write("while True: pass")) as terminal:
        terminal.wait_for("0% 1 engine")
        terminal.wait_until(psutil.Process(terminal.process.pid).children)
        [engine] = psutil.Process(terminal.process.pid).children()
        terminal.process.send_signal(number)
        assert terminal.wait_for_exit() == 130
        assert "1 engine not checked" in terminal.text
    assert gone(engine.pid)


@linux
def test_an_engine_ends_even_if_the_checker_is_killed(write, tmp_path):
    with Terminal("check", write("open('looping', 'w')\n    while True: pass")) as terminal:
        terminal.wait_until((tmp_path / "looping").exists)
        [engine] = psutil.Process(terminal.process.pid).children()
        terminal.process.kill()
        terminal.wait_until(lambda: gone(engine.pid))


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
    monkeypatch.setattr("ttt_tui.marking.runner._MOST_RESTARTS_IN_A_ROW", 3)
    [grade] = check_json("--command", command)
    assert grade["verdict"] == "given up"
    assert cause in grade["first_error"]


def test_a_command_is_started_again_after_a_fault(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = (
        "import sys\nopen('starts', 'a').write('.')\nfor line in sys.stdin:\n"
        f"  assert line != '{RARE} X\\n'\n  print(line.replace('/', '').index('.'))"
    )
    [grade] = check_json("--command", python(code), "--zero-based")
    assert (grade["positions"], grade["errors"]) == (4520, 1)
    assert (tmp_path / "starts").read_text() == ".."
    [grade] = check_json("--command", python(code), "--side", "x")
    assert "--zero-based" in grade["first_error"]
    assert (tmp_path / "starts").read_text() == "...."
