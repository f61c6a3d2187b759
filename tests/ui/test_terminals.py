"""The real command in a pty, and the traps that a terminal sets."""

import os
import re
import signal
import subprocess
import sysconfig
from pathlib import Path

import psutil
import pytest

from tests.terminal import ENTER, LEFT, RIGHT, UP, Terminal

HARD = ("--size", "6x6", "--misere")


def test_the_installed_command_plays_a_game_to_its_end(tmp_path):
    """CI runs this once more, with the command from a built wheel."""
    command = os.environ.get("INSTALLED_COMMAND") or Path(sysconfig.get_path("scripts"), "ttt-tui")
    with Terminal(command=[command], cwd=tmp_path) as terminal:
        terminal.wait_for("draws")
        for keys, answer in ((UP + LEFT, "O played b2"), (RIGHT, "O played c1"), ("a2", "O wins")):
            terminal.send(keys + ENTER)
            terminal.wait_for(answer)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_it_ends_in_mid_search_and_restores_the_terminal(ending):
    with Terminal(*HARD) as terminal:
        terminal.wait_for("of 36")
        (terminal.send if isinstance(ending, str) else terminal.process.send_signal)(ending)
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
        assert terminal.echoes


@pytest.mark.parametrize("with_a_signal", [True, False])
def test_it_ends_when_the_terminal_goes(with_a_signal):
    with Terminal(own_session=with_a_signal) as terminal:
        terminal.wait_for("Your move")
        terminal.hang_up()
        assert terminal.wait_for_exit() >= 0


@pytest.mark.parametrize(
    "stray",
    [b"\xe9\xff", b"\x1b[M\xe0\xe0\xe0", b"\x00\x1a\x1c\x13", b"\x1b[<0;-1;999999M", b"\x1b[0;0u"],
)
def test_no_stray_byte_ends_a_game(stray):
    with Terminal() as terminal:
        terminal.wait_for("Your move")
        terminal.send(stray)

        def answers():
            terminal.send("1")  # The first may be taken for the end of what went before.
            return "O played" in terminal.text or "is taken" in terminal.text

        terminal.wait_until(answers)


def test_a_resize_is_followed_even_with_columns_exported():
    with Terminal(env={"COLUMNS": "80", "LINES": "24"}) as terminal:
        terminal.wait_for("Your move")
        terminal.resize(120, 40)
        terminal.wait_until(lambda: terminal.screen.display[39].rstrip().endswith("q quit"))
        assert len(terminal.screen.display[39].rstrip()) > 110


def test_it_is_seen_with_standard_error_redirected():
    with Terminal(stderr=subprocess.DEVNULL) as terminal:
        terminal.wait_for("Your move")
        assert "You (X) vs Perfect (O)" in terminal.text


def first_frame(*arguments, **env):
    with Terminal("--moves", "a1 b1", *arguments, env=env) as terminal:
        terminal.wait_for("wins in 3")
        return terminal.output


@pytest.mark.parametrize(
    ("arguments", "env"),
    [(["--ascii"], {}), ([], {"LC_ALL": "C"}), ([], {"LANG": "en_US.ISO-8859-1"})],
)
def test_ascii_where_more_cannot_be_shown(arguments, env):
    output = first_frame(*arguments, **env)
    assert output.isascii()
    assert b"\\u" not in output


def test_the_linux_console_gets_its_own_characters_and_sixteen_colours():
    output = first_frame(TERM="linux")
    assert set(output.decode()) <= set(bytes(range(256)).decode("cp437") + "•←↑↓→")
    assert not re.search(rb"[34]8;[25];", output)


def test_no_color_leaves_a_cursor_with_a_shape():
    output = first_frame(NO_COLOR="1")
    assert not re.search(rb"\x1b\[([0-9;]*;)?(3[0-8]|4[0-8]|9[0-7])[;m]", output)
    assert "╭" in output.decode()


def test_no_mouse_leaves_selection_to_the_terminal():
    assert b"?1000h" in first_frame()
    assert b"?1000h" not in first_frame("--no-mouse")


def test_a_dumb_terminal_gets_the_plain_game():
    with Terminal(env={"TERM": "dumb"}) as terminal:
        terminal.wait_for("X to move:")
        terminal.send("\x04")
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.output


def test_a_guest_touches_no_file_and_has_a_memory_limit(home):
    with Terminal("--guest") as terminal:
        terminal.wait_for("Your move")
        terminal.send("1")
        terminal.wait_for("O played")
        if psutil.LINUX:
            assert psutil.Process(terminal.process.pid).rlimit(psutil.RLIMIT_DATA)[1] == 256 << 20
        terminal.send("xq")
        assert terminal.wait_for_exit() == 0
    assert not home.exists()


def test_the_fields_cursor_is_dark_on_the_light_theme():
    with Terminal() as terminal:
        terminal.wait_for("Your move")
        terminal.send("xob2")
        terminal.wait_for("│ b2")

        def cursor_has_the_texts_ink():
            letter, cursor = (terminal.screen.buffer[9][column] for column in (5, 6))
            return cursor.reverse and cursor.fg == letter.fg

        terminal.wait_until(cursor_has_the_texts_ink)
