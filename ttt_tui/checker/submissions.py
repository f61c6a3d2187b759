"""An engine that is to be checked, and its author."""

import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from ttt_tui.game import UnreadableError, quoted

FOLDERS_UP = 3
"""How far above an engine a package that it imports is looked for."""
SOURCES = (".py", ".py.txt", ".ipynb")
_INSTALLED = ("bin", "scripts", "lib", "lib64", "include", "share")
_LITTER = ("__macosx", "__pycache__", "node_modules", "thumbs.db", "desktop.ini")


class Student(NamedTuple):
    name: str
    id: str | None = None
    system: str | None = None
    """The system that gave the id."""
    late: bool | None = None
    """`None` where the download does not say."""
    email: str | None = None


class Submission(NamedTuple):
    """A Python file that defines `minimax`, or else the words of a command."""

    name: str
    file: Path | None = None
    command: tuple[str, ...] = ()
    work: tuple[Path, ...] = ()
    """What belongs to the file. Without this, that is its folder and the packages it imports."""
    unreadable: str | None = None
    """Why the file can't be run at all."""
    missing: str | None = None
    """Why there is no engine to check."""
    may_be_checked: bool = False
    """Even so, it asks for input as a game does, or it has most of the assignment."""
    is_named: bool = False
    """A file that the user named is loaded even so, since it may import its `minimax`."""
    placeholder: Path | None = None
    """What stands for it, if it is a member of a zip that was not unpacked."""
    student: str | None = None
    """The author's name, with what tells them from a namesake."""
    author: Student | None = None
    remarks: tuple[str, ...] = ()
    """What else the student has handed in, and was not checked."""


def from_command(command: str) -> Submission:
    """The engine that `--command` names. Raises `UnreadableError` if there is no such program."""
    try:
        # On Windows a backslash parts folders, and escapes nothing.
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError:
        raise UnreadableError("the command has a quote or a backslash left open") from None
    if not words or not shutil.which(words[0]):
        raise UnreadableError(
            f"{quoted(words[0] if words else command)} is no program that can be run: "
            "give its path, as in ./engine, or its interpreter, as in 'python3 engine.py'"
        )
    return Submission(command, command=tuple(words))


def entries(folder: Path) -> list[Path]:
    """What a folder holds, without hidden files and installed packages."""
    ignored = _LITTER + _INSTALLED * (folder / "pyvenv.cfg").exists()
    listed = sorted(folder.iterdir(), key=lambda entry: entry.name)
    return [e for e in listed if not e.name.startswith(".") and e.name.lower() not in ignored]
