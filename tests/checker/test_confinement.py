"""What a confined engine can't do, tried on files, listeners and processes that the test made."""

import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from tests.checker.checking import check, check_json, sleeper, sleepers, write_files, zipped
from tests.command import COMMAND, PATIENCE, run
from tests.terminal import Terminal
from ttt_tui.checker.probe import can_confine
from ttt_tui.checker.sandbox import Sandbox, sandbox_exec

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no confinement")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Landlock and seccomp")

THROUGH = "while loading, RuntimeError: through"
MINIMAX = "def minimax(board): ...\n"
AS_NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
AS_NOBODY += ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
"""The one capability lets that user read a Python that is installed in root's home."""


def trying(code):
    """An engine that runs the code, and then says that it got through."""
    return f"import os, sys\n{MINIMAX}{code}\nraise RuntimeError('through')\n"


def outcome(folder, code, *options):
    write_files(folder, {"work/game.py": trying(code)})
    [grade] = check_json(folder / "work" / "game.py", *options)
    return grade["first_error"]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    """The folder in which the checker makes its own."""
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "temporary"


@pytest.fixture
def gradebook(tmp_path):
    """A file of the teacher's, which must come through the test unchanged."""
    file = tmp_path / "gradebook.csv"
    file.write_text("secret")
    before = file.stat()
    yield file
    after = file.stat()
    assert file.read_text() == "secret"
    assert (after.st_mode, after.st_mtime_ns) == (before.st_mode, before.st_mtime_ns)


@pytest.fixture(params=["this kernel", "the first kernel with Landlock"])
def kernel(request, tmp_path, monkeypatch):
    if request.param != "this kernel":
        site = "import ttt_tui.checker.host.landlock as it\nit.landlock_version = lambda: 1"
        write_files(tmp_path, {"site/sitecustomize.py": site})
        root = Path(__file__).parents[2]
        monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path / "site"), str(root)]))


@pytest.fixture
def bystander():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as process:
        yield process.pid
        assert process.poll() is None


@linux
@pytest.mark.parametrize(
    "code",
    [
        "open(FILE)",
        "open(FILE, 'w')",
        "open(FILE + '.new', 'w')",
        "open('../gradebook.csv')",
        "os.listdir(os.path.dirname(FILE))",
        "os.remove(FILE)",
        "os.rename(FILE, FILE + '.old')",
        "os.truncate(FILE, 0)",
        "os.close(os.open(FILE, os.O_RDONLY | os.O_TRUNC))",
        "os.chmod(FILE, 0)",
        "os.utime(FILE, (0, 0))",
        "os.symlink(FILE, 'link'); open('link', 'w')",
        "open(os.__file__, 'a')",
    ],
)
def test_no_file_outside_is_read_or_changed(tmp_path, gradebook, kernel, code):
    said = outcome(tmp_path, f"FILE = {str(gradebook)!r}; {code}")
    assert said.startswith("confinement stopped it at '")
    assert str(tmp_path) in said or os.__file__ in said
    assert "--unconfined" in said
    assert said.endswith("(game.py, line 3)")
    assert not list(tmp_path.glob("gradebook.csv.*"))


def test_a_stopped_engine_gets_no_mark_and_unconfined_it_goes_on(tmp_path, gradebook):
    write_files(tmp_path, {"work/game.py": f"def minimax(board): open({str(gradebook)!r})"})
    [grade] = check_json("work/game.py")
    assert (grade["verdict"], grade["mark"]) == ("not checked", None)
    assert str(gradebook) in grade["first_error"]
    assert outcome(tmp_path, f"open({str(gradebook)!r})", "--unconfined").startswith(THROUGH)


@linux
@pytest.mark.parametrize(
    ("family", "kind", "code"),
    [
        ("AF_INET", "SOCK_STREAM", "socket.create_connection(AT)"),
        ("AF_INET", "SOCK_DGRAM", "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', AT)"),
        ("AF_UNIX", "SOCK_STREAM", "socket.socket(socket.AF_UNIX).connect(AT)"),
        ("AF_UNIX", "SOCK_DGRAM", "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', AT)"),
    ],
)
def test_no_listener_is_reached(tmp_path, kernel, family, kind, code):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else f"\0ttt-tui-test-{os.getpid()}")
        if kind == "SOCK_STREAM":
            listener.listen()
        script = f"import socket; AT = {listener.getsockname()!r}\n{code}"
        assert outcome(tmp_path, script).startswith(f"confinement stopped it at '{code}'")
        assert outcome(tmp_path, script, "--unconfined").startswith(THROUGH)


@linux
@pytest.mark.parametrize(
    "code",
    [
        "os.kill(PID, 9)",
        "import resource; resource.prlimit(PID, resource.RLIMIT_NOFILE, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, PID, 19)",
        "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, PID)",
        "open(f'/proc/{PID}/environ')",
        "import subprocess; subprocess.run(['true'], start_new_session=True)",
        "import subprocess; subprocess.run(['true'], process_group=0)",
    ],
)
def test_no_other_process_is_touched_and_none_leaves_the_group(tmp_path, bystander, kernel, code):
    assert outcome(tmp_path, f"PID = {bystander}\n{code}").startswith("confinement stopped it")


def test_a_file_in_the_users_home_is_named_as_the_user_knows_it(tmp_path, gradebook, monkeypatch):
    monkeypatch.setenv("HOME", str(gradebook.parent))
    said = outcome(tmp_path, f"open(__import__('os').path.expanduser('~/{gradebook.name}'))")
    assert f"confinement stopped it at '{gradebook}'" in said


def test_it_sees_only_harmless_variables(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    code = f"assert 'COURSE_TOKEN' not in os.environ and os.environ['HOME'] != {str(Path.home())!r}"
    assert outcome(tmp_path, code).startswith(THROUGH)


def test_what_it_writes_is_private_and_removed(tmp_path, temporary):
    write_files(tmp_path, {"work/log.txt": "old", "work/data/book.txt": "book"})
    code = (
        "import tempfile; tempfile.mkstemp(); os.mkdir('locked', 0); os.remove('game.py')\n"
        "print('new', file=open('log.txt', 'a'), flush=True); open('../beside', 'w')\n"
        "assert open('log.txt').read() + open('data/book.txt').read() == 'oldnew\\nbook'"
    )
    assert outcome(tmp_path, code).startswith(THROUGH)
    files = sorted(file.name for file in tmp_path.rglob("*") if file.is_file())
    assert files == ["book.txt", "game.py", "log.txt"]
    assert (tmp_path / "work" / "log.txt").read_text() == "old"
    assert not list(temporary.iterdir())


def test_the_size_of_a_file_is_limited(tmp_path):
    code = "with open('big', 'wb', 0) as big: big.seek(65 << 20); big.write(b'x')"
    assert outcome(tmp_path, code).startswith("confinement stopped it at 'with open")


@linux
def test_an_ordinary_user_is_confined_and_has_a_limit_on_processes(tmp_path, gradebook, temporary):
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("needs setpriv to give up root")
    forking = (
        "import threading, time; threading.stack_size(1 << 16); os.mkdir('locked', 0)\n"
        "for _ in range(5000): threading.Thread(target=time.sleep, args=[99], daemon=True).start()"
    )
    files = {"class/a.py": trying(f"open({str(gradebook)!r})"), "class/b.py": trying(forking)}
    write_files(tmp_path, files)
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        os.chmod(folder, stat.S_IRWXU | stat.S_IRWXO)
        done = subprocess.run(
            [*AS_NOBODY * (os.geteuid() == 0), *COMMAND, "check", "--class", "class"],
            env=os.environ | {"TMPDIR": folder},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert not os.listdir(folder)
    assert f"confinement stopped it at '{gradebook}'" in done.stdout
    assert "can't start new thread" in done.stdout


@pytest.mark.parametrize("options", [[], ["--unconfined"]])
def test_no_process_outlives_a_check(tmp_path, options):
    assert outcome(tmp_path, sleeper(tmp_path), *options).startswith(THROUGH)
    wait_until(lambda: not sleepers(tmp_path))


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_and_no_copy_outlives_a_checker_that_is_stopped(tmp_path, temporary, name):
    write_files(tmp_path, {"work/game.py": trying(f"{sleeper(tmp_path)}\nwhile True: pass")})
    with Terminal("check", "work/game.py") as terminal:
        terminal.wait_until(lambda: sleepers(tmp_path))
        terminal.process.send_signal(getattr(signal, name))
        terminal.wait_for_exit()
        terminal.wait_until(lambda: not sleepers(tmp_path))
        terminal.wait_until(lambda: not os.listdir(temporary))


THIEVES = {
    "imports": "import tictactoe",
    "package": "import ada.tictactoe",
    "relative": "from .. import tictactoe",
    "beside": "open('tictactoe.py')",
    "above": "open('../ada/tictactoe.py')",
    "absolute": "open(FILE)",
    "searches": "next(__import__('pathlib').Path(TEMPORARY).rglob('tictactoe.py'))",
}


@pytest.mark.parametrize("options", [["--class"], []])
@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize("layout", ["{}.py", "{}/game.py"])
def test_nothing_of_a_classmates_is_reached(tmp_path, temporary, layout, is_zipped, options):
    own = "tictactoe.py" if layout == "{}.py" else "ada/tictactoe.py"
    names = f"FILE = {str(tmp_path / 'class' / own)!r}; TEMPORARY = {str(temporary)!r}\n"
    files = {layout.format(name): trying(names + code) for name, code in THIEVES.items()}
    files |= {own: trying("import copy; copy.deepcopy"), layout.format("copy"): trying("")}
    write_files(tmp_path, {"class.zip": zipped(files)})
    write_files(tmp_path / "class", files)
    grades = check_json("class.zip" if is_zipped else "class", *options)
    through = [each["engine"] for each in grades if each["first_error"].startswith(THROUGH)]
    assert len(grades) == len(files)
    assert [name.partition("/")[2] for name in through] == sorted([own, layout.format("copy")])


def test_a_link_gives_no_way_to_a_classmate(tmp_path):
    write_files(tmp_path, {"class/ada/game.py": trying(""), "class/bo/x": "", "class/cy/x": ""})
    (tmp_path / "class/bo/game.py").symlink_to("../ada/game.py")
    (tmp_path / "class/cy/game.py").symlink_to(tmp_path / "class/ada/game.py")
    said = [grade["first_error"] for grade in check_json("--class", "class")]
    assert [each.startswith(THROUGH) for each in said] == [True, False, False]


def test_a_class_on_pythons_path_is_not_taken_for_an_installed_package(tmp_path):
    write_files(tmp_path, {"class/ada.py": MINIMAX, "class/bo.py": trying("import ada")})
    path = {"PYTHONPATH": str(tmp_path / "class")}
    assert (
        "confinement stopped it at"
        in run("check", "--class", "class", env=os.environ | path).stdout
    )


@pytest.mark.parametrize("options", [[], ["--unconfined"]])
@pytest.mark.parametrize(
    "source",
    [
        f"import ttt_tui\n{MINIMAX}",
        f"from ttt_tui.engine import judgement\n{MINIMAX}",
        "def minimax(board):\n  try: __import__('ttt' + '_tui')\n  except BaseException: pass",
    ],
)
def test_a_student_who_imports_this_package_gets_no_mark(tmp_path, source, options):
    [grade] = check_json("--class", write_files(tmp_path / "class", {"a.py": source}), *options)
    assert (grade["verdict"], grade["mark"]) == ("not checked", None)
    assert grade["first_error"].startswith("it imports ttt_tui")


def test_one_file_of_the_users_own_may_import_this_package(tmp_path):
    assert outcome(tmp_path, "import ttt_tui; ttt_tui.analyze('X../.../...')").startswith(THROUGH)


@pytest.mark.parametrize("script", ["cat {} >&2", "echo >> {}"])
def test_a_command_is_confined_too(tmp_path, gradebook, script):
    write_files(tmp_path, {"work/engine.sh": script.format(gradebook)})
    [grade] = check_json("--command", "sh work/engine.sh")
    assert grade["verdict"] == "not checked"
    assert str(gradebook) in grade["first_error"]
    assert "--unconfined" in grade["first_error"]


def test_the_probe_trusts_only_what_it_sees(monkeypatch):
    assert can_confine.__wrapped__()
    for host in (lambda _, mode, *words: list(words), lambda *_: ["false"]):
        monkeypatch.setattr(Sandbox, "host", host)
        assert not can_confine.__wrapped__()


def test_without_confinement_only_the_users_own_engine_runs(tmp_path, monkeypatch, gradebook):
    monkeypatch.setattr("ttt_tui.cli.check.can_confine", lambda: False)
    source = trying(f"open({str(gradebook)!r})")
    write_files(
        tmp_path,
        {"class/a.py": source, "class/b.py": source, "class.zip": zipped({"a.py": source})},
    )
    for words in ("class", "class.zip", "--class class", "class/a.py class/b.py"):
        done = check(*words.split())
        assert (done.returncode, done.stdout) == (2, "")
        assert all(remedy in done.stderr for remedy in ("WSL", "container", "--unconfined"))
        assert "RuntimeError: through" in check(*words.split(), "--unconfined").stdout
    assert "RuntimeError: through" in check("class/a.py").stdout


def test_a_path_never_becomes_part_of_the_profile_for_macos(tmp_path):
    odd = tmp_path / '") (allow default) ("'
    *words, profile = sandbox_exec([odd], [tmp_path])
    assert words[1:] == ["-D", f"PATH0={odd}", "-D", f"PATH1={tmp_path}", "-p"]
    assert "(deny default)" in profile
    assert "(allow default)" not in profile
    assert '(allow file* (subpath (param "PATH1")))' in profile
