"""Finds the engines to check, without running any of them."""

import ast
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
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
from ttt_tui.console.streams import Warn
from ttt_tui.game import UnreadableError, quoted_path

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
_NEVER_ENGINES = ("runner.py", "__init__.py")
"""Nobody needs a warning that these define no `minimax`."""


def may_hold_code(entry: Path) -> bool:
    """Whether it is a folder, a zip, a notebook or a file of Python source."""
    return os.path.isdir(entry) or entry.name.lower().endswith((*SOURCES, ".zip"))


def is_an_engine(found: Submission) -> bool:
    return not found.missing and not found.unreadable


class Finder:
    """An engine is a file that defines `minimax`, or what one of the adapters uses."""

    def __init__(self, scratch: Scratch, adapters: Sequence[Path] = ()) -> None:
        self.scratch = scratch
        self._adapters = adapters
        self._used_names = [names_from_the_submission(parse(each)) for each in adapters]
        self._wanted = " or ".join(sorted(set().union(*self._used_names))) or "minimax(board)"

    def from_path(self, name: str, warn: Warn) -> list[Submission]:
        """The file of that name, or every engine below it. A warning names what else is there."""
        path = Path(name)
        if not os.path.exists(path):
            raise UnreadableError(f"there is no file or folder {quoted_path(name)}")
        if path.is_file() and name.lower().endswith(SOURCES):
            submission = self._inspect(path, name)
            return [submission._replace(is_named=submission.file is not None)]
        if not path.is_dir() and path.suffix.lower() != ".zip":
            raise UnreadableError(
                f"{quoted_path(name)} is no .py file: other programs need --command"
            )
        below = self.below(path, name, everything=not path.is_dir())
        found = [self.within(path, each) for each in below]
        engines = [each for each in found if not each.missing]
        if not any(map(is_an_engine, engines)):
            engines += _games(found)
        helpers = {file for each in engines if each.file for file in work_of_a_file(each.file)}
        for each in found:
            is_expected = each.file in helpers or os.path.basename(each.name) in _NEVER_ENGINES
            if each not in engines and not is_expected:
                warn(f"passed over {quoted_path(each.name)}: {each.missing}")
        if not engines:
            raise UnreadableError(
                f"no .py file below {quoted_path(name)} defines {self._wanted}, or has a game",
                "--class gives each student a row, --adapter calls other shapes, "
                "and --command runs other languages",
            )
        return engines

    def within(self, path: Path, found: Submission) -> Submission:
        """Its work is the folder that it was found in, or was copied or unpacked into."""
        if not found.file:
            return found
        folder = Path(os.path.abspath(path))
        is_inside = folder in found.file.parents
        return found._replace(work=(folder if is_inside else self.scratch.folder_with(found.file),))

    def below(
        self, path: Path, name: str, everything: bool = True, zips: int = 0
    ) -> Iterator[Submission]:
        """Each source file at a path or below it. Only with `everything` are other kinds opened."""
        file_name = path.name.lower()
        if reason := self.scratch.refusals.get(path):
            yield Submission(name, missing=reason, placeholder=path)
        elif path.is_dir():
            yield from self._in_folder(path, name, everything, zips)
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
        self, folder: Path, name: str, everything: bool, zips: int
    ) -> Iterator[Submission]:
        try:
            for entry in entries(folder):
                shown = os.path.join(name, entry.name)
                if os.path.islink(entry) and os.path.isdir(entry):  # It may lead in a circle.
                    yield Submission(shown, missing="it is a link to a folder; give that folder")
                else:
                    yield from self.below(entry, shown, everything, zips)
        except OSError as error:
            yield Submission(name, unreadable=f"the folder can't be read: {error.strerror}")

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
        if self._defines_an_engine(module):
            return Submission(name, path)
        may_be_checked = not self._adapters and (
            asks_for_input(module) or is_the_assignment(module)
        )
        return Submission(
            name, path, missing=f"it defines no {self._wanted}", may_be_checked=may_be_checked
        )

    def _defines_an_engine(self, module: ast.Module) -> bool:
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


def _games(found: Sequence[Submission]) -> Iterable[Submission]:
    """One file for each game, though several of a program's files may ask for input."""
    games: dict[Path | None, Submission] = {}
    for each in found:
        if each.may_be_checked:
            games.setdefault(next(iter(program_of(each).starts), each.file), each)
    return games.values()
