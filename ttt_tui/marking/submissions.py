"""Finds the engines to check, without running any of them."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ttt_tui.game.errors import UnreadableError, quoted
from ttt_tui.marking.archives import Scratch
from ttt_tui.marking.sources import defined_names, likely_engines, names_from_the_submission, parse

SOURCES = (".py", ".py.txt", ".ipynb")

_INSTALLED = ("bin", "scripts", "lib", "lib64", "include", "share")
_LITTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")
_DEEPEST_ZIP = 3


class Submission(NamedTuple):
    """A Python file that defines `minimax`, or else the words of a command."""

    name: str
    file: Path | None = None
    command: tuple[str, ...] = ()
    unreadable: str | None = None
    """Why the file can't be run at all."""
    missing: str | None = None
    """Why there is no engine to check."""
    is_named: bool = False
    """A file that the user named is loaded even so, since it may import its `minimax`."""
    student: str | None = None
    others: tuple[str, ...] = ()
    """The student's other engines, which were not checked."""


def from_command(command: str) -> Submission:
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
    """Hidden files and installed packages are nobody's homework."""
    ignored = _LITTER + _INSTALLED * (folder / "pyvenv.cfg").exists()
    listed = sorted(folder.iterdir(), key=lambda entry: entry.name)
    return [e for e in listed if not e.name.startswith(".") and e.name.lower() not in ignored]


class Finder:
    def __init__(self, scratch: Scratch, adapter: Path | None = None) -> None:
        """With an adapter, an engine is a file that defines what the adapter uses."""
        self.scratch, self.adapter = scratch, adapter
        self._wanted = names_from_the_submission(parse(adapter)) if adapter else {"minimax"}

    def from_path(self, name: str) -> tuple[list[Submission], list[Submission]]:
        """The file of that name, or every engine below it, and then what was passed over."""
        path = Path(name)
        if not path.exists():
            raise UnreadableError(f"there is no file or folder {quoted(name, 200)}")
        if path.is_file() and name.lower().endswith(SOURCES):
            return [self.inspect(path, name)._replace(is_named=True)], []
        if not path.is_dir() and path.suffix.lower() != ".zip":
            raise UnreadableError(
                f"{quoted(name, 200)} is no .py file: other programs need --command"
            )
        found = list(self.below(path, name, everything=not path.is_dir()))
        engines = [each for each in found if not each.missing]
        if not engines:
            if [each.name for each in found] == [name]:  # The zip itself can't be opened.
                raise UnreadableError(f"{quoted(name, 200)}: {found[0].missing}")
            advice = "--class gives each student a row, and --adapter calls other shapes"
            raise UnreadableError(
                f"no .py file below {quoted(name, 200)} defines {self.wanted_words}", advice
            )
        return engines, [each for each in found if each.missing and not _belongs_to(each, engines)]

    @property
    def wanted_words(self) -> str:
        return " or ".join(sorted(self._wanted)) or "anything" if self.adapter else "minimax(board)"

    def below(
        self, path: Path, name: str, everything: bool, zips: int = 0, seen: set[Path] | None = None
    ) -> Iterator[Submission]:
        """Each source file at a path or below it. Only with `everything` are other kinds opened."""
        seen, kind = set() if seen is None else seen, path.name.lower()
        if path.is_dir():
            real = path.resolve()
            if real in seen or (seen and path.parent.resolve().is_relative_to(real)):
                return  # Links may lead in circles.
            seen.add(real)
            try:
                inside = entries(path)
            except OSError as error:
                yield Submission(name, unreadable=f"the folder can't be read: {error.strerror}")
                return
            for entry in inside:
                yield from self.below(entry, os.path.join(name, entry.name), everything, zips, seen)
        elif not kind.endswith((*SOURCES, ".zip")) or path.resolve() == self.adapter:
            return
        elif not everything and not kind.endswith(".py"):
            yield Submission(name, missing="only --class, or its own name, opens this kind of file")
        elif not kind.endswith(".zip"):
            yield self.inspect(path, name)
        else:
            try:
                if zips == _DEEPEST_ZIP:
                    raise UnreadableError(f"zips may lie only {_DEEPEST_ZIP} deep in each other")
                yield from self.below(self.scratch.unpack(path), name, everything, zips + 1)
            except UnreadableError as error:
                yield Submission(name, missing=str(error))

    def inspect(self, file: Path, name: str) -> Submission:
        try:
            module = parse(file)
        except UnreadableError as error:
            return Submission(name, unreadable=str(error))
        if defined_names(module) & self._wanted or not self._wanted:
            return Submission(name, file.absolute())
        found = " and ".join(likely_engines(module)[:3])
        missing = f"it defines no {self.wanted_words}{f', only {found:.200}' if found else ''}"
        return Submission(name, file.absolute(), missing=missing)


def _belongs_to(other: Submission, engines: list[Submission]) -> bool:
    """Whether a file is a helper or a runner beside an engine: one of them imports the other."""
    file = other.file
    return file is not None and any(
        _imports(engine.file, file) or _imports(file, engine.file)
        for engine in engines
        if engine.file and file.is_relative_to(engine.file.parent)
    )


def _imports(file: Path, other: Path) -> bool:
    statement = rf"(?m)^\s*(from|import)\b.*\b{re.escape(other.stem)}\b"
    return bool(re.search(statement, file.read_text("utf-8", "replace")))
