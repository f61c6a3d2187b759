"""What other systems do differently. Where the system is not at hand, its error is injected."""

import ast
import errno
import io
import os
import subprocess
import sys
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.command import COMMAND, PATIENCE
from ttt_tui.cli.main import main

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(os.name != "posix", reason="needs a Unix system")
ANALYZE = ["analyze", "X../.O./..."]


class FailingFile(io.FileIO):
    """Its writes fail with the given error, until its descriptor is pointed somewhere else."""

    def __init__(self, file, number):
        super().__init__(file, "w")
        self.number, self.opened = number, os.fstat(self.fileno())

    def write(self, data):
        if os.path.samestat(self.opened, os.fstat(self.fileno())):
            raise OSError(self.number, os.strerror(self.number))
        return super().write(data)


def status_with(stream, arguments=ANALYZE):
    with stream, pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        return main(arguments)


def text_stream(raw):
    return io.TextIOWrapper(io.BufferedWriter(raw), "utf-8")


@pytest.mark.parametrize("number", [errno.EIO, errno.EPIPE, errno.EINVAL, errno.ENOSPC])
@pytest.mark.parametrize("arguments", [ANALYZE, ["table"], ["--help"]], ids=" ".join)
def test_a_file_that_cannot_be_written_is_a_failure(tmp_path, capsys, number, arguments):
    assert status_with(text_stream(FailingFile(tmp_path / "out", number)), arguments) == 2
    assert f"{os.strerror(number)}; the output may be incomplete" in capsys.readouterr().err


def test_marks_that_cannot_be_written_are_a_failure(tmp_path):
    engine = tmp_path / "engine.py"
    engine.write_text("def best_move(board):\n    return 0\n")
    marks = text_stream(FailingFile(tmp_path / "marks.csv", errno.EIO))
    assert status_with(marks, ["check", "--csv", str(engine)]) == 2


def test_a_write_that_a_file_server_refuses_at_close_is_a_failure(tmp_path, monkeypatch):
    def close(descriptor, real=os.close):
        real(descriptor)
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(os, "close", close)
        assert status_with((tmp_path / "out").open("w")) == 2


@posix
def test_a_write_that_is_cut_short_is_a_failure_even_unbuffered(tmp_path):
    import resource

    with (tmp_path / "out").open("w") as file:
        done = subprocess.run(
            [*COMMAND, *ANALYZE],
            stdout=file,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
            timeout=PATIENCE,
        )
    assert (done.returncode, b"may be incomplete" in done.stderr) == (2, True)


@pytest.mark.parametrize("kind", ["pipe", pytest.param("openpty", marks=posix)])
def test_a_reader_that_has_gone_is_a_quiet_end(kind, capsys, monkeypatch):
    reader, writer = getattr(os, kind)()

    def run(args, streams):
        os.close(reader)
        streams.say("Nobody reads this.")
        return 1

    monkeypatch.setattr("ttt_tui.cli.analyze.run", run)
    assert status_with(text_stream(io.FileIO(writer, "w"))) == 0
    assert capsys.readouterr().err == ""


def test_a_closed_pipe_on_windows_is_a_quiet_end(monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", Mock(side_effect=OSError(errno.EINVAL, "Invalid argument")))
        patch.setattr("ttt_tui.cli.analyze.run", lambda *_: os.write(writer, b"text"))
        assert status_with(text_stream(io.FileIO(writer, "w"))) == 0


@pytest.mark.parametrize("number", [errno.EIO, errno.EPIPE, errno.EINVAL])
@pytest.mark.parametrize("kind", ["pipe", pytest.param("openpty", marks=posix)])
def test_another_files_error_is_a_failure_while_the_reader_is_there(kind, number, monkeypatch):
    reader, writer = getattr(os, kind)()
    monkeypatch.setattr("ttt_tui.cli.analyze.run", Mock(side_effect=OSError(number, "Failed")))
    assert status_with(text_stream(io.FileIO(writer, "w"))) == 2
    os.close(reader)


@pytest.mark.parametrize("obeys", [True, False])
def test_a_windows_console_gets_colour_codes_only_if_it_obeys_them(obeys, monkeypatch, capsys):
    from ttt_tui.console.streams import Streams
    from ttt_tui.text.spans import Role, Span

    monkeypatch.setattr(os, "environ", {"WT_SESSION": "1"} if obeys else {})
    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "isatty", lambda: True)
        patch.setattr(sys, "platform", "win32")
        Streams().show([[Span("wins", Role.WIN)]])
    assert ("\x1b[" in capsys.readouterr().out) == obeys


@posix
def test_a_guest_plays_on_where_the_memory_limit_is_refused(monkeypatch, capsys):
    monkeypatch.setattr("resource.setrlimit", Mock(side_effect=ValueError("as on macOS")))
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n"))
    assert main(["--guest"]) == 0
    out, err = capsys.readouterr()
    assert ("O plays b2" in out, err.count("does not limit a guest's memory")) == (True, 1)


@pytest.mark.parametrize(("processor_step", "pauses"), [(0, []), (4, [True, False])])
async def test_a_guests_limit_counts_processor_time_alone(processor_step, pauses, monkeypatch):
    from ttt_tui.ui.thinker import Thinker

    clocks = Mock(monotonic=count(0, 100).__next__, thread_time=count(0, processor_step).__next__)
    monkeypatch.setattr("ttt_tui.ui.thinker.time", clocks)
    thinker, seen = Thinker(Mock(), limit=10), []
    thinker.on_pause = lambda: (seen.append(thinker.is_paused), thinker.resume())
    assert await thinker.answer(lambda solver, stop: [stop() for _ in range(4)]) == [False] * 4
    assert seen == pauses


def test_only_the_server_imports_what_windows_lacks():
    lacking = {"fcntl", "termios", "resource", "pty", "tty", "pwd", "grp"}
    importers = {
        path.parent
        for path in (*ROOT.glob("ttt_tui/**/*.py"), *ROOT.glob("tests/**/test_*.py"))
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.Import) and lacking & {alias.name for alias in node.names}
    }
    assert importers == {ROOT / "ttt_tui" / "ssh"}
