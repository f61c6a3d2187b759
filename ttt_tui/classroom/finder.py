"""Finds the engines to check, without running any of them."""

import ast
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ttt_tui.checker.fitting import is_the_assignment
from ttt_tui.checker.programs import program_of
from ttt_tui.checker.sources import (
    SourceError,
    asks_for_input,
    defined_names,
    defines_minimax_of_a_board,
    is_notebook,
    names_from_the_submission,
    parse,
    written_files,
)
from ttt_tui.checker.submissions import SOURCES, Submission, entries
from ttt_tui.checker.work import work_of_a_file
from ttt_tui.classroom.archives import Scratch
from ttt_tui.game.errors import UnreadableError, quoted

_OTHER_LANGUAGES = {
    ".java": "Java",
    ".jar": "Java",
    ".js": "JavaScript",
    ".mjs": "JavaScript",
    ".ts": "TypeScript",
    ".c": "C",
    ".cc": "C++",
    ".cpp": "C++",
    ".cs": "C#",
    ".go": "Go",
    ".rs": "Rust",
}
_DEEPEST_ZIP = 3


def may_hold_code(entry: Path) -> bool:
    """Whether it is a folder, a zip, a notebook or a file of Python source."""
    return os.path.isdir(entry) or entry.name.lower().endswith((*SOURCES, ".zip"))


class Finder:
    """An engine is a file that defines `minimax`, or what one of the adapters uses."""

    def __init__(self, scratch: Scratch, adapters: Sequence[Path] = ()) -> None:
        self.scratch = scratch
        self._adapters = adapters
        self._used_names = [names_from_the_submission(parse(each)) for each in adapters]
        self._wanted = " or ".join(sorted(set().union(*self._used_names))) or "minimax(board)"

    def from_path(self, name: str, warn: Callable[[str], None]) -> list[Submission]:
        """The file of that name, or every engine below it. A warning names each other file."""
        path = Path(name)
        if not os.path.exists(path):
            raise UnreadableError(f"there is no file or folder {quoted(name, 200)}")
        if path.is_file() and name.lower().endswith(SOURCES):
            submission = self._inspect(path, name)
            return [submission._replace(is_named=submission.file is not None)]
        if not path.is_dir() and path.suffix.lower() != ".zip":
            raise UnreadableError(
                f"{quoted(name, 200)} is no .py file: other programs need --command"
            )
        found = list(self.below(path, name, everything=not path.is_dir()))
        engines = [self.within(path, each) for each in found if not each.missing]
        others = [each for each in found if each.missing]
        if not any(each.file and not each.unreadable for each in engines):
            engines += self._games(path, others)
            others = [each for each in others if not each.may_be_checked]
        if engines:
            for each in others:
                if not _belongs_to(each, engines):
                    warn(f"passed over {quoted(each.name, 200)}: {each.missing}")
            return engines
        if len(found) == 1 and not found[0].file:  # Such as a damaged zip, or a program in Java.
            raise UnreadableError(f"{quoted(found[0].name, 200)}: {found[0].missing}")
        raise UnreadableError(
            f"no .py file below {quoted(name, 200)} defines {self._wanted}, or has a game",
            "--class gives each student a row, --adapter calls other shapes, "
            "and --command runs other languages",
        )

    def _games(self, path: Path, found: list[Submission]) -> list[Submission]:
        """One file for each game, though several of a program's files may ask for input."""
        games: dict[Path | None, Submission] = {}
        for each in (self.within(path, each) for each in found if each.may_be_checked):
            games.setdefault(next(iter(program_of(each).starts), each.file), each)
        return list(games.values())

    def within(self, path: Path, found: Submission) -> Submission:
        """Its work is the folder that it was found in, or was copied or unpacked into."""
        if not found.file:
            return found
        folder = Path(os.path.abspath(path))
        is_inside = folder in found.file.parents
        return found._replace(work=(folder if is_inside else self.scratch.folder_with(found.file),))

    def below(
        self, path: Path, name: str, everything: bool, zips: int = 0, seen: set[Path] | None = None
    ) -> Iterator[Submission]:
        """Each source file at a path or below it. Only with `everything` are other kinds opened."""
        file_name = path.name.lower()
        if reason := self.scratch.refusals.get(path):
            yield Submission(name, missing=reason, placeholder=path)
        elif path.is_dir():
            yield from self._in_folder(path, name, everything, zips, seen or set())
        elif language := _OTHER_LANGUAGES.get(path.suffix.lower()):
            yield Submission(name, missing=f"it is {language}, which --command CMD can check")
        elif not may_hold_code(path) or Path(os.path.realpath(path)) in self._adapters:
            return
        elif not everything and not file_name.endswith(".py"):
            yield Submission(name, missing="only --class, or its own name, opens this kind of file")
        elif not file_name.endswith(".zip"):
            yield self._inspect(path, name)
        elif zips == _DEEPEST_ZIP:
            yield Submission(name, missing=f"zips may lie only {_DEEPEST_ZIP} deep in each other")
        else:
            try:
                yield from self.below(self.scratch.unpack(path), name, everything, zips + 1)
            except UnreadableError as error:
                yield Submission(name, missing=str(error))

    def _in_folder(
        self, folder: Path, name: str, everything: bool, zips: int, seen: set[Path]
    ) -> Iterator[Submission]:
        real = folder.resolve()
        if real in seen or (seen and folder.parent.resolve().is_relative_to(real)):
            return  # Links may lead in circles.
        seen.add(real)
        try:
            inside = entries(folder)
        except OSError as error:
            yield Submission(name, unreadable=f"the folder can't be read: {error.strerror}")
            return
        for entry in inside:
            yield from self.below(entry, os.path.join(name, entry.name), everything, zips, seen)

    def _inspect(self, file: Path, name: str) -> Submission:
        """A notebook's engine may be in the notebook itself, or in a file that it writes."""
        try:
            files = self._with_written_files(file) if is_notebook(file) else [file]
        except UnreadableError as error:
            return Submission(name, unreadable=str(error))
        found = [self._inspect_source(each, name) for each in files]
        return min(
            found, key=lambda each: (bool(each.missing), bool(each.unreadable), not each.file)
        )

    def _with_written_files(self, notebook: Path) -> list[Path]:
        """The notebook and the Python files of its `%%writefile` cells, in one scratch folder."""
        if not (texts := written_files(notebook)):
            return [notebook]
        folder = self.scratch.new_folder()
        for neighbour in notebook.parent.glob("*.py"):
            if self._inspect_source(neighbour, "").missing:  # An engine may be someone else's.
                self.scratch.copy(neighbour, folder / neighbour.name)
        files = [self.scratch.copy(notebook, folder / notebook.name)]
        for path, text in texts.items():
            with suppress(OSError, ValueError):  # Jupyter could not have written it either.
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_text(text, encoding="utf-8")
                if path.suffix == ".py":
                    files.append(folder / path)
        return files

    def _inspect_source(self, file: Path, name: str) -> Submission:
        path = Path(os.path.abspath(file))
        try:
            module = parse(file)
        except UnreadableError as error:
            return Submission(
                name, path if isinstance(error, SourceError) else None, unreadable=str(error)
            )
        if not module.body:
            return Submission(name, missing="it holds no code")
        if self._is_an_engine(module):
            return Submission(name, path)
        may_be_checked = not self._adapters and (
            asks_for_input(module) or is_the_assignment(module)
        )
        return Submission(
            name, path, missing=f"it defines no {self._wanted}", may_be_checked=may_be_checked
        )

    def _is_an_engine(self, module: ast.Module) -> bool:
        defined = defined_names(module)
        if not self._adapters:
            return "minimax" in defined
        # An adapter that names nothing of a student's code may fit any file.
        is_adapted = any(used & defined or not used for used in self._used_names)
        return is_adapted or defines_minimax_of_a_board(module)


def kept_apart(engines: Sequence[Submission]) -> list[Submission]:
    """The engines of one run, each with work that holds none of the others.

    So engines that lie side by side each get the helpers that they import, and no more. An engine
    that was found in a folder or a zip has that as its work so far, and gets nothing beyond it.
    """
    files = {each.file for each in engines if each.file}
    holders = Counter(holder for file in files for holder in (file, *file.parents))

    def work(file: Path, bounds: Sequence[Path]) -> tuple[Path, ...]:
        def is_barred(place: Path) -> bool:
            is_shared = holders[place] > file.is_relative_to(place)
            return is_shared or not all(map(place.is_relative_to, bounds))

        return tuple(work_of_a_file(file, is_barred))

    return [
        each._replace(work=work(each.file, each.work)) if each.file else each for each in engines
    ]


def _belongs_to(other: Submission, engines: list[Submission]) -> bool:
    """Whether a file is a helper or a runner beside an engine: one of them imports the other."""
    if os.path.basename(other.name) == "__init__.py":
        return True
    file = other.file
    return file is not None and any(
        _imports(engine.file, file) or _imports(file, engine.file)
        for engine in engines
        if engine.file and file.is_relative_to(engine.file.parent)
    )


def _imports(file: Path, other: Path) -> bool:
    statement = rf"(?m)^\s*(from|import)\b.*\b{re.escape(other.stem)}\b"
    return bool(re.search(statement, file.read_text("utf-8", "replace")))
