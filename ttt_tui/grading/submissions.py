"""Finds the engines to check, without running any of them."""

import ast
import os
import shlex
import shutil
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ttt_tui.game.errors import UnreadableError, quoted

_LARGEST_FILE = 5_000_000
_INSTALLED = ("bin", "scripts", "lib", "lib64", "include", "share")
_OWN_SCOPE = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


class Submission(NamedTuple):
    """A Python file that defines `minimax`, or else the words of a command."""

    name: str
    file: Path | None = None
    command: tuple[str, ...] = ()
    unreadable: str | None = None
    """Why the file can't be run at all."""


def from_command(command: str) -> Submission:
    try:
        words = shlex.split(command)
    except ValueError:
        raise UnreadableError("the command has a quote or a backslash left open") from None
    if not words or not shutil.which(words[0]):
        raise UnreadableError(
            f"{quoted(words[0] if words else command)} is no program that can be run: "
            "give its path, as in ./engine, or its interpreter, as in 'python3 engine.py'"
        )
    return Submission(command, command=tuple(words))


def from_path(name: str) -> list[Submission]:
    """The file of that name, or every engine below the folder of that name."""
    if os.path.isdir(name):
        if found := list(_below(name, set())):
            return found
        raise UnreadableError(f"no .py file below {quoted(name, 200)} defines minimax(board)")
    if not os.path.exists(name):
        raise UnreadableError(f"there is no file or folder {quoted(name, 200)}")
    if not name.lower().endswith(".py"):
        raise UnreadableError(f"{quoted(name, 200)} is no .py file: other programs need --command")
    return [_inspect(name)[0]]


def overlooked(name: str, found: list[Submission]) -> list[str]:
    """The folders just below this one with Python files but no engine, as after a misspelling."""
    folders = (folder for folder in Path(name).glob("[!._]*/") if folder.is_dir())
    return sorted(
        str(folder)
        for folder in folders
        if not any(Path(submission.name).is_relative_to(folder) for submission in found)
        and not (folder / "pyvenv.cfg").exists()
        and any(folder.rglob("*.py"))
    )


def _below(folder: str, seen: set[str]) -> Iterator[Submission]:
    """Hidden files and installed packages are nobody's homework. Links may lead in circles."""
    seen.add(os.path.realpath(folder))
    is_environment = os.path.exists(os.path.join(folder, "pyvenv.cfg"))
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield Submission(folder, unreadable=f"the folder can't be read: {error.strerror}")
        return
    for entry in entries:
        if entry.name.startswith(".") or (is_environment and entry.name.lower() in _INSTALLED):
            continue
        if os.path.isdir(entry):
            real = os.path.realpath(entry)
            if real not in seen and not Path(folder).resolve().is_relative_to(real):
                yield from _below(entry.path, seen)
        elif entry.name.lower().endswith(".py"):
            submission, defines_minimax = _inspect(entry.path)
            if defines_minimax or submission.unreadable:
                yield submission


def _inspect(name: str) -> tuple[Submission, bool]:
    """A file as a submission, and whether it defines `minimax`."""
    file = Path(name).absolute()
    try:
        if not file.is_file() or file.stat().st_size > _LARGEST_FILE:
            return Submission(name, unreadable="it is no ordinary file of under 5 MB"), False
        with warnings.catch_warnings(action="ignore"):
            return Submission(name, file), _defines_minimax(ast.parse(file.read_bytes()))
    except OSError as error:
        cause = f"it can't be read: {error.strerror}"
    except SyntaxError as error:
        place = f" (line {error.lineno})" if error.lineno else ""
        cause = f"{type(error).__name__}: {error.msg}{place}"
    except (ValueError, RecursionError, MemoryError):
        cause = "it is not Python source; save it as UTF-8 text"
    return Submission(name, unreadable=cause), False


def _defines_minimax(node: ast.AST) -> bool:
    """An import does not count, or every test file would be taken for an engine."""
    if isinstance(node, _OWN_SCOPE):
        return getattr(node, "name", None) == "minimax"
    if isinstance(node, ast.Name):
        return node.id == "minimax" and isinstance(node.ctx, ast.Store)
    return any(map(_defines_minimax, ast.iter_child_nodes(node)))
