"""A class's work as Moodle, Canvas or a plain folder holds it: one submission for each student."""

import os
import re
import shutil
import unicodedata
from collections import Counter
from contextlib import suppress
from pathlib import Path

from ttt_tui.game.errors import UnreadableError, quoted
from ttt_tui.marking.submissions import SOURCES, Finder, Submission, entries

_DOWNLOADS = (
    re.compile(r"(?P<student>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"),
    re.compile(r"(?P<student>.+?)_(?:LATE_|late_)?(?P<id>\d+)_\d+_(?P<file>.+)"),
)
"""How Moodle and Canvas name what a student has handed in. One student may have several."""
_ENDING = re.compile(r"(\.py\.txt|\.\w{1,5})$")
_ASSIGNMENT = re.compile(r"tictactoe\.py|runner\.py|test.*")


def from_class(name: str, finder: Finder, reports: Path | None = None) -> list[Submission]:
    """Every student gets exactly one, which says why if there is nothing to check."""
    path = Path(name)
    if not path.is_dir() and not (path.is_file() and path.suffix.lower() == ".zip"):
        raise UnreadableError(
            f"--class takes a folder or a zip, and {quoted(name, 200)} is neither"
        )
    try:
        folder = path if path.is_dir() else finder.scratch.unpack(path)
        work = _work_in(folder, name, finder, {finder.adapter, reports and reports.resolve()})
    except UnreadableError as error:
        raise error.at(quoted(name, 200)) from None
    except OSError as error:
        raise UnreadableError(f"can't read {quoted(name, 200)}: {error.strerror}") from None
    students: dict[tuple[str, str], list[Path]] = {}
    for entry in work:
        students.setdefault(_student(entry), []).append(entry)
    if not students:
        raise UnreadableError(f"{quoted(name, 200)} holds nobody's work")
    namesakes = Counter(student for student, _ in students)
    return [
        _submission(paths, work[paths[0]], finder)._replace(
            student=student if namesakes[student] == 1 else f"{student} ({tag})"
        )
        for (student, tag), paths in students.items()
    ]


def _work_in(
    folder: Path, name: str, finder: Finder, teachers_own: set[Path | None]
) -> dict[Path, str]:
    """Each student's entry, with the name of its folder. A wrapper folder is looked through.

    A file beside the wrapper is kept, since it may be all that a student has handed in.
    """
    work = {e: name for e in entries(folder) if Path(os.path.realpath(e)) not in teachers_own}
    holders = [entry for entry in work if _may_hold_code(entry)]
    if len(holders) != 1 or not (inner := _wrapped(holders[0], finder)):
        return work
    inside = _work_in(inner, os.path.join(name, holders[0].name), finder, teachers_own)
    if len(work) > 1 and sum(_holds_an_engine(entry, finder) for entry in inside) < 2:
        return work
    return inside | {entry: name for entry in work if entry not in holders}


def _may_hold_code(entry: Path) -> bool:
    return entry.is_dir() or entry.name.lower().endswith((*SOURCES, ".zip"))


def _holds_an_engine(entry: Path, finder: Finder) -> bool:
    return any(not each.missing for each in finder.below(entry, entry.name, everything=True))


def _download(entry: Path) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(entry.name) for pattern in _DOWNLOADS)), None)


def _wrapped(entry: Path, finder: Finder) -> Path | None:
    """The folder of the class, if a lone entry holds one and is no single student's work."""
    if _download(entry) or entry.is_symlink():
        return None
    if entry.is_dir():
        work = [each.name for each in entries(entry) if _may_hold_code(each)]
        is_one_students = "tictactoe.py" in work and all(map(_ASSIGNMENT.fullmatch, work))
        return entry if entries(entry) and not is_one_students else None
    if entry.suffix.lower() == ".zip":
        with suppress(UnreadableError):  # Its own row will say so.
            folder = finder.scratch.unpack(entry)
            return folder if any(map(_download, entries(folder))) else None
    return None


def _student(entry: Path) -> tuple[str, str]:
    """A student's name, and what tells them from a namesake."""
    if found := _download(entry):
        name, tag = found["student"], found["id"]
    else:
        name, tag = entry.name if entry.is_dir() else _ENDING.sub("", entry.name), entry.name
    return unicodedata.normalize("NFC", name), tag  # macOS parts a letter from its accent.


def _submission(paths: list[Path], folder: str, finder: Finder) -> Submission:
    found = [
        each
        for path, usable in zip(paths, _under_their_own_names(paths, finder), strict=True)
        for each in finder.below(usable, os.path.join(folder, path.name), everything=True)
    ]
    if not found:
        lack = (
            "it holds no Python file or notebook"
            if paths[0].is_dir()
            else "it is no Python file, notebook or zip"
        )
        return Submission(os.path.join(folder, paths[0].name), missing=lack)
    best, *others = sorted(found, key=_unlikelihood)
    engines = [each.name for each in others if each.file and not each.missing]
    return best._replace(others=tuple(engines))


def _under_their_own_names(paths: list[Path], finder: Finder) -> list[Path]:
    """A download renames each file. Copies with the first names can import each other again."""
    folder, usable = finder.scratch.new_folder(), []
    for path in paths:
        copy = path
        if (found := _download(path)) and path.is_file() and not (folder / found["file"]).exists():
            with suppress(OSError):  # Reading the file itself will then say why.
                copy = shutil.copyfile(path, folder / found["file"])
        usable.append(copy)
    return usable


def _unlikelihood(submission: Submission) -> tuple[object, ...]:
    """The file that a student most likely means goes first."""
    name = submission.name.lower()
    is_the_assignment = "tictactoe" in re.sub(r"[-_ ]", "", os.path.basename(name))
    is_another_file = name.endswith("runner.py") or "test" in os.path.basename(name)
    kind = 2 if submission.missing else 1 if submission.unreadable else 0
    is_broken_work = is_the_assignment and kind == 1
    return (
        0 if is_broken_work else kind,
        not is_the_assignment,
        is_another_file,
        kind,
        not name.endswith(".py"),
        name.count(os.sep),
        name,
    )
