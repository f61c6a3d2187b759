"""`ttt-tui debug` as a command: its refusals, a pipe, and a real terminal."""

import shlex

import psutil
import pytest

from tests.terminal import Terminal
from ttt_tui.cli.main import main
from ttt_tui.debugger.starter import starter_text

ANOTHER_SHAPE = "def minimax(board, is_max):\n    return 0\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "give a .py file"),
        ("mine.py --command cat", "but not both"),
        ("missing.py", "--starter writes one"),
        (".", "is no .py file"),
        ("--starter mine.py", "exists already"),
        ("--starter --command cat", "at most one of"),
        ("mine.py --adapter mine.py", "defines no minimax"),
    ],
)
def test_wrong_usage_is_refused_and_changes_no_file(tmp_path, capfd, words, message):
    (tmp_path / "mine.py").write_text("mine = 1")
    assert main(["debug", *words.split()]) == 2
    assert message in capfd.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine = 1"]


@pytest.mark.parametrize("words", ["mine.py", "--starter new.py", "--command 'sh mine.py'"])
@pytest.mark.parametrize("visitor", ["guest", "browser"])
def test_a_visitor_can_run_read_or_write_no_file(tmp_path, capfd, monkeypatch, words, visitor):
    (tmp_path / "mine.py").write_text("open('ran', 'w')  # secret")
    if visitor == "browser":
        monkeypatch.setenv("TEXTUAL_DRIVER", "textual.drivers.web_driver:WebDriver")
    monkeypatch.setattr("ttt_tui.cli.main.confine_process", lambda warn: None)  # This is pytest.
    guest = ["--guest"] if visitor == "guest" else []
    assert main(["debug", *shlex.split(words), *guest]) == 2
    printed = capfd.readouterr()
    assert printed.out == ""
    assert "may never do" in printed.err
    assert [file.name for file in tmp_path.iterdir()] == ["mine.py"]


def test_a_pipe_gets_the_report_and_the_status_of_check(tmp_path, capfd):
    (tmp_path / "mine.py").write_text(ANOTHER_SHAPE)
    checked = main(["check", "mine.py"]), capfd.readouterr()
    assert (main(["debug", "mine.py"]), capfd.readouterr()) == checked
    assert "import submission" in checked[1].out


def test_at_a_terminal_prints_stay_hidden_and_ctrl_c_ends_every_process(tmp_path):
    file = tmp_path / "mine.py"
    noisy = (
        "import os, subprocess, sys\n"
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])\n"
        "def minimax(board):\n"
        "    for descriptor in 1, 2: os.write(descriptor, b'\\x1b]0;' + b'noise'.upper())\n"
        "    while True: __import__('time').sleep(0.01)\n"
    )
    with Terminal("debug", "--starter", "mine.py") as terminal:
        terminal.wait_for("Step 1 of 8")
        assert file.read_text() == starter_text()
        file.write_text(noisy)
        terminal.wait_for("is at line 5")
        children = psutil.Process(terminal.process.pid).children(recursive=True)
        assert sum("time.sleep(99)" in " ".join(each.cmdline()) for each in children) == 1
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
        assert b"NOISE" not in terminal.output
        terminal.wait_until(lambda: not any(map(is_alive, children)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
