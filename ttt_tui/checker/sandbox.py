"""Where and how an engine's process starts: confined to a private copy of its work, or as it is."""

import json
import os
import re
import shutil
import site
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import ttt_tui
from ttt_tui.checker.cleanup import private_folder
from ttt_tui.checker.installed import installed
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.submissions import Submission
from ttt_tui.checker.work import (
    copy_of,
    copy_work,
    paths_named_by,
    work_of_a_command,
    work_of_a_file,
)

# -B leaves no cache in a student's folder, and -P keeps the working folder off their path.
_HOST = [
    *(sys.executable, "-B", "-P", "-c"),
    "import sys; sys.path.insert(0, sys.argv[1]); from ttt_tui.checker.host.main import main; "
    "del sys.path[0]; main(*sys.argv[2:])",
    str(Path(ttt_tui.__file__).parents[1]),
]
_HARMLESS_VARIABLES = (
    "PATH",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "TZ",
    "LD_LIBRARY_PATH",
    "JAVA_HOME",
    "PYENV_VERSION",
    "PYTHONHASHSEED",
    "PYTHONHOME",
    "PYTHONPATH",
    "PYTHONUTF8",
)
_MACOS_PROFILE = """(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow file-read* (literal "/"))
(when (defined? 'syscall-unix)
  (allow syscall-unix)
  (deny syscall-unix (syscall-number SYS_setsid SYS_setpgid)))
"""


class Unconfined(ExitStack):
    """An engine that runs where it lies, with the user's own rights."""

    def __init__(self, options: CheckOptions) -> None:
        super().__init__()
        self.folder = Path.cwd()
        self.environment = os.environ | _within_the_memory(options.megabytes)
        self._settings: dict[str, object] = {
            "megabytes": options.megabytes,
            "is_in_a_class": options.is_a_class,
        }

    def host(self, mode: str, *words: str) -> list[str]:
        """The command that starts the host, with the arguments that `host/main.py` describes."""
        return [*_HOST, json.dumps(self._settings), mode, *words]

    def inside(self, word: str) -> str:
        """A word of a command, with each path in it as the engine knows it."""
        return word

    def outside(self, text: str) -> str:
        """The engine's text, with each path in it as the user knows it."""
        return text


class Sandbox(Unconfined):
    """A private folder with a copy of an engine's work. The engine may write there alone.

    Close it when the engine's processes have ended.
    """

    def __init__(self, submission: Submission, options: CheckOptions) -> None:
        super().__init__(options)
        self._root = root = private_folder(self)
        file, command = submission.file, submission.command
        named = [path for word in command for path in paths_named_by(word)]
        named += filter(None, map(shutil.which, command[:1]))
        programs = [Path(os.path.abspath(each)) for each in named]
        private = [each.resolve() for each in (Path.home(), root.parent, *options.private)]
        self._readable = installed([*programs, *map(Path.resolve, programs)], private)
        if file:
            self._work = [file, *options.adapters, *(submission.work or work_of_a_file(file))]
        else:
            self._work = [each for each in work_of_a_command(command) if not self._may_read(each)]
        copy_work(self._work, root)

        self.folder = copy_of(file.parent if file else Path.cwd(), root)
        home = copy_of(Path.home(), root)  # A path in it is then reported as the user knows it.
        for folder in self.folder, home:
            folder.mkdir(parents=True, exist_ok=True)
        self.environment = {
            name: os.environ[name] for name in _HARMLESS_VARIABLES if name in os.environ
        }
        self.environment |= _within_the_memory(options.megabytes)
        self.environment.update(HOME=str(home), TMPDIR=str(root), PYTHONUSERBASE=site.getuserbase())
        self.environment["JAVA_TOOL_OPTIONS"] += f' "-Djava.io.tmpdir={root}"'
        self._writable = [root, Path(os.devnull)]
        self._settings |= {
            "readable": list(map(str, self._readable)),
            "writable": list(map(str, self._writable)),
        }

    def host(self, mode: str, *words: str) -> list[str]:
        """On Linux the host confines itself. On macOS a program of the system does that."""
        command = super().host(mode, *words)
        if sys.platform == "darwin":
            return [*sandbox_exec(self._readable, self._writable), *command]
        return command

    def inside(self, word: str) -> str:
        """A relative path needs no change, unless it leads to an installed program."""

        def place(named: re.Match[str]) -> str:
            path = Path(os.path.abspath(named[0]))
            if path not in self._work:
                return str(path)
            return str(copy_of(path, self._root)) if os.path.isabs(named[0]) else named[0]

        paths = sorted(paths_named_by(word), key=len, reverse=True)
        return re.sub("|".join(map(re.escape, paths)), place, word) if paths else word

    def outside(self, text: str) -> str:
        return text.replace(str(self._root), "")

    def _may_read(self, path: Path) -> bool:
        return not {*path.parents, *path.parent.resolve().parents}.isdisjoint(self._readable)


def sandbox_exec(readable: Sequence[Path], writable: Sequence[Path]) -> list[str]:
    """The words that confine a command on macOS. Each path is a parameter, and so stays text."""
    words = ["/usr/bin/sandbox-exec"]
    profile = _MACOS_PROFILE
    for number, path in enumerate([*readable, *writable]):
        rights = "file*" if path in writable else "file-read* file-map-executable"
        profile += f'(allow {rights} (subpath (param "PATH{number}")))\n'
        words += ["-D", f"PATH{number}={path.resolve()}"]
    return [*words, "-p", profile]


def _within_the_memory(megabytes: int) -> dict[str, str]:
    """NumPy and Java size themselves by the machine, and on a large one would pass the limit."""
    java = f"-Xms8m -Xmx{megabytes // 2}m -XX:ActiveProcessorCount=1 -XX:-UsePerfData"
    threads = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
    return threads | {"JAVA_TOOL_OPTIONS": java, "PYTHONUNBUFFERED": "1"}
