"""The real command in a pty, and the traps that a terminal sets."""

import os
import re
import select
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import psutil
import pytest

from tests.command import COMMAND, PATIENCE
from tests.terminal import ENTER, LEFT, RIGHT, UP, Terminal

fcntl = pytest.importorskip("fcntl")
termios = pytest.importorskip("termios")

HARD = ("--size", "5x5", "--misere")


def test_the_installed_command_plays_a_game_to_its_end(tmp_path):
    """CI runs this once more, with the command from a built wheel."""
    command = os.environ.get("INSTALLED_COMMAND") or Path(sysconfig.get_path("scripts"), "ttt-tui")
    with Terminal(command=[command], cwd=tmp_path) as terminal:
        terminal.wait_for("draws")
        for keys, answer in (
            (UP + LEFT, "O played b2"),
            (RIGHT, "O played c1"),
            ("a2", "You lose"),
        ):
            terminal.send(keys + ENTER)
            terminal.wait_for(answer)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored


@pytest.mark.parametrize("ending", ["SIGTERM", "\x03", "q", "SIGHUP", "SIGINT"])
def test_it_ends_in_mid_search_and_restores_the_terminal(ending):
    with Terminal(*HARD) as terminal:
        terminal.wait_for("of 25")
        if ending.startswith("SIG"):
            terminal.process.send_signal(signal.Signals[ending])
        else:
            terminal.send(ending)
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
        assert terminal.echoes


def test_it_ends_when_the_terminal_goes_without_a_signal():
    with Terminal(own_session=False) as terminal:
        terminal.wait_for("Your move")
        terminal.hang_up()
        assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize("with_a_signal", [True, False])
def test_it_ends_when_the_terminal_goes_after_a_long_rest(with_a_signal):
    with Terminal(own_session=with_a_signal) as terminal:
        terminal.wait_for("q quit")
        process = psutil.Process(terminal.process.pid)
        readings = []

        def has_been_idle_for_long():
            """An idle event loop wakes for nothing but a signal that is sent as it should be."""
            readings.append((time.monotonic(), process.num_ctx_switches().voluntary))
            return any(n == readings[-1][1] and t < readings[-1][0] - 0.9 for t, n in readings)

        terminal.wait_until(
            lambda: time.time() > process.create_time() + 4 and has_been_idle_for_long()
        )
        terminal.hang_up()
        assert terminal.wait_for_exit() >= 0


@pytest.fixture(scope="module")
def guests_home(tmp_path_factory):
    return tmp_path_factory.mktemp("guest") / "ttt-tui"


@pytest.fixture(scope="module")
def shared_terminal(guests_home):
    """Starting a command is slow, so the tests that leave it running share one.

    It is a guest's, in GNU screen. `COLUMNS` is exported and standard error is redirected, neither
    of which may matter.
    """
    env = {"COLUMNS": "80", "LINES": "24", "TTT_TUI_HOME": str(guests_home)}
    env |= {"TERM": "screen", "STY": "7.pts-0.host", "COLORTERM": "truecolor"}
    with Terminal("--guest", "--as", "both", env=env, stderr=subprocess.DEVNULL) as terminal:
        terminal.wait_for("X to move")
        yield terminal


def plays_on(terminal):
    """Play c3 on the empty board, see that it is the only move, and take it back."""
    terminal.send("9")
    terminal.wait_for("O to move")
    assert re.search(r"1\. +X c3", terminal.text)
    terminal.send("u")
    terminal.wait_for("X to move")


def test_a_signal_to_continue_starts_no_second_reader(shared_terminal):
    """A hang-up sends one too, and the first reader would then keep the process alive."""
    starts = shared_terminal.output.count(b"?1049h")
    shared_terminal.process.send_signal(signal.SIGCONT)
    plays_on(shared_terminal)
    assert shared_terminal.output.count(b"?1049h") == starts


def test_no_stray_byte_ends_a_game(shared_terminal):
    strays = [b"\xe9\xff", b"\x1b[M\xe0\xe0\xe0", b"\x1c\x13", b"\x1b[<0;-1;9M", b"\x1b[0;0u"]
    shared_terminal.send(b"".join(stray + b"\x00" for stray in strays))
    plays_on(shared_terminal)


def test_a_late_escape_sequence_plays_no_cell(shared_terminal):
    for byte in "\x1b[1;5C":
        shared_terminal.send(byte)
        time.sleep(0.15)  # This makes the bytes late, and waits for nothing.
    plays_on(shared_terminal)


def test_the_second_of_two_quick_resizes_is_never_lost(shared_terminal):
    terminal = shared_terminal
    for width in (100, 90):
        terminal.resize(70, 30)
        terminal.resize(width, 30)
        terminal.wait_until(lambda width=width: terminal.screen.buffer[29][width - 3].data.strip())


def test_ctrl_z_suspends_the_game_and_fg_redraws_it():
    with Terminal() as terminal:
        terminal.wait_for("Your move")
        assert b"?1000h" in terminal.output
        terminal.send("\x1a")
        process = psutil.Process(terminal.process.pid)
        terminal.wait_until(lambda: process.status() == psutil.STATUS_STOPPED and terminal.restored)
        assert terminal.echoes
        terminal.screen.reset()
        process.resume()
        terminal.wait_for("Your move")
        terminal.send("1")
        terminal.wait_for("O played b2")


def first_frame(*arguments, **env):
    with Terminal("--moves", "a1 b1", *arguments, env=env) as terminal:
        terminal.wait_for("forces O")
        terminal.wait_for("quit")
        return terminal.output


@pytest.mark.parametrize(
    ("arguments", "env"),
    [
        ([], {"LANG": "en_US.ISO-8859-1"}),
        (["--ascii"], {}),
        ([], {"LC_ALL": "C"}),
    ],
)
def test_ascii_where_more_cannot_be_shown(arguments, env):
    output = first_frame(*arguments, **env)
    assert output.isascii()
    assert b"\\u" not in output


def test_the_linux_console_gets_its_own_characters_and_sixteen_colours():
    output = first_frame(TERM="linux")
    assert set(output.decode()) <= set(bytes(range(256)).decode("cp437") + "•←↑↓→")
    assert not re.search(rb"[34]8;[25];", output)


def test_no_color_leaves_a_cursor_with_a_shape_and_no_mouse_leaves_the_selection():
    output = first_frame("--no-mouse", NO_COLOR="1")
    assert not re.search(rb"\x1b\[([0-9;]*;)?(3[0-8]|4[0-8]|9[0-7])[;m]", output)
    assert "┏" in output.decode()
    assert b"?1000h" not in output


def test_gnu_screen_gets_no_true_colour(shared_terminal):
    assert set(re.findall(rb"[34]8;([25]);", shared_terminal.output)) == {b"5"}


def test_a_dumb_terminal_gets_the_plain_game():
    with Terminal(env={"TERM": "dumb"}) as terminal:
        terminal.wait_for("X to move:")
        terminal.send("\x04")
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.output


def test_a_guest_touches_no_file_and_has_a_memory_limit(shared_terminal, guests_home):
    plays_on(shared_terminal)
    assert not guests_home.exists()
    if psutil.LINUX:
        process = psutil.Process(shared_terminal.process.pid)
        assert process.rlimit(psutil.RLIMIT_DATA)[1] == 256 << 20


def test_the_fields_cursor_is_dark_on_the_light_theme():
    with Terminal() as terminal:
        terminal.wait_for("Your move")
        terminal.send("xob2")
        terminal.wait_for("│ b2      ")
        row = next(y for y, line in enumerate(terminal.screen.display) if "│ b2      " in line)
        column = terminal.screen.display[row].index("b2")

        def cursor_has_the_texts_ink():
            letter, cursor = (terminal.screen.buffer[row][column + n] for n in (1, 2))
            return cursor.reverse and cursor.fg == letter.fg

        terminal.wait_until(cursor_has_the_texts_ink)


def test_a_fault_of_our_own_ends_with_a_sentence_and_no_traceback():
    script = (
        "from ttt_tui.ui.app import TttApp; TttApp.before_input = None\n"
        "from ttt_tui.cli.main import main; exit(main())"
    )
    with Terminal(command=[sys.executable, "-c", script]) as terminal:
        terminal.wait_for("Your move")
        terminal.send("5")
        assert terminal.wait_for_exit() == 1
        assert b"stopped by a fault of its own" in terminal.output
        assert terminal.restored


def test_under_textuals_web_driver_the_full_game_starts():
    env = os.environ | {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "--guest"], env=env, **pipes) as game:
        assert any(b"Puzzles" in line for line in game.stdout)
        game.kill()


def packet(kind, payload):
    return kind + len(payload).to_bytes(4, "big") + payload


def wait_until_stalled(descriptor):
    """Wait until the output that nobody reads has stopped growing."""
    deadline = time.monotonic() + PATIENCE
    sizes = [0]
    while not sizes[-1] or len(set(sizes[-25:])) > 1:
        assert time.monotonic() < deadline
        sizes.append(int.from_bytes(fcntl.ioctl(descriptor, termios.FIONREAD, bytes(4))))
        select.select([], [], [], 0.02)


def saved_games(home):
    env = os.environ | {"TTT_TUI_HOME": str(home)}
    return subprocess.run([*COMMAND, "games"], env=env, capture_output=True, text=True).stdout


@pytest.mark.parametrize("ending", ["the tab closes", "SIGTERM"])
def test_a_browser_that_has_stopped_reading_does_not_keep_the_process(ending, tmp_path):
    env = os.environ | {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver"}
    env |= {"TTT_TUI_HOME": str(tmp_path), "COLUMNS": "160", "ROWS": "45", "LINES": "45"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*COMMAND, "--moves", "a1 b2"], env=env, **pipes) as game:
        try:
            assert any(b"Puzzles" in line for line in game.stdout)
            for _ in range(40):
                game.stdin.write(packet(b"D", b"x"))
            wait_until_stalled(game.stdout)
            if ending == "SIGTERM":
                game.terminate()
            else:
                game.stdin.write(packet(b"M", b'{"type": "quit"}'))
            game.wait(PATIENCE)
        finally:
            game.kill()
    assert "a1 b2" in saved_games(tmp_path)


def test_a_terminal_that_has_stopped_reading_does_not_keep_the_process(tmp_path):
    with Terminal(size=(160, 45), env={"TTT_TUI_HOME": str(tmp_path)}) as terminal:
        terminal.wait_for("draws")
        terminal.send("1")
        terminal.wait_for("O played b2")
        terminal.send("x" * 40)
        wait_until_stalled(terminal.master)
        terminal.process.terminate()
        terminal.process.wait(PATIENCE)
    assert "a1 b2" in saved_games(tmp_path)


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("learn heuristic", "Wrong moves in 4,520"),
        ("lessons 2", "2/7"),
        ("puzzles --theme fork", "Make a fork"),
        ("tree --numbers [[3,5],[2,9]] --quiz", "Question 1 of"),
    ],
)
def test_each_command_opens_its_own_tab(words, shown):
    with Terminal(*words.split()) as terminal:
        terminal.wait_for(shown)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
