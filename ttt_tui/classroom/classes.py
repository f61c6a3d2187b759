"""From a class's download to one submission for each student."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from ttt_tui.checker.submissions import Submission, entries
from ttt_tui.classroom.finder import Finder, is_an_engine, may_hold_code
from ttt_tui.classroom.layouts import CANVAS, LAYOUTS, Work, gather, work_of_one
from ttt_tui.game import UnreadableError, quoted, quoted_path

_ASSIGNMENT = re.compile(r"tictactoe\.py|runner\.py|test.*")


class Download(NamedTuple):
    system: str | None
    """Whose layout it has, or `None` if each entry was taken for one student."""
    submissions: list[Submission]


def read_download(
    name: str, finder: Finder, teachers_own: Iterable[str | Path] = (), ids: Collection[str] = ()
) -> Download:
    """Every student gets exactly one submission, which says why if there is nothing to check."""
    path = Path(name)
    if not path.is_dir() and not (path.is_file() and path.suffix.lower() == ".zip"):
        raise UnreadableError(
            f"--class takes a folder or a zip, and {quoted_path(name)} is neither"
        )
    try:
        folder = path if path.is_dir() else finder.scratch.unpack(path)
        names = _entries_of_the_class(folder, name, finder, set(map(_real, teachers_own)))
        system, class_work = _take_a_layout([*names], finder, ids)
    except UnreadableError as error:
        raise error.at(quoted_path(name)) from None
    except OSError as error:
        raise UnreadableError(f"can't read {quoted_path(name)}: {error.strerror}") from None
    if not class_work:
        raise UnreadableError(f"{quoted_path(name)} holds nobody's work")
    submissions = [
        _submission(work, names, finder)._replace(student=label, author=work.student)
        for work, label in zip(class_work, _labels(class_work), strict=True)
    ]
    return Download(system, submissions)


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def _entries_of_the_class(
    folder: Path, name: str, finder: Finder, teachers_own: set[Path]
) -> dict[Path, str]:
    """Each entry, with the name to show for it. A wrapper folder is looked through.

    A file beside the wrapper is kept, since it may be all that a student has handed in.
    """
    names = {
        entry: os.path.join(name, entry.name)
        for entry in entries(folder)
        if _real(entry) not in teachers_own
    }
    holders = list(filter(may_hold_code, names))
    if len(holders) != 1 or not (inner := _wrapped(holders[0], finder)):
        return names
    inside = _entries_of_the_class(inner, names[holders[0]], finder, teachers_own)
    is_a_download = any(map(_is_from_a_system, inside))
    if len(names) > 1 and not is_a_download and _count_engines(inside, finder) < 2:
        return names
    return inside | {entry: shown for entry, shown in names.items() if entry not in holders}


def _wrapped(entry: Path, finder: Finder) -> Path | None:
    """The folder of the class, if a lone entry holds one and is no single student's work."""
    if _is_from_a_system(entry) or entry.is_symlink() or entry in finder.scratch.refusals:
        return None
    if entry.is_dir():
        work = [each.name for each in entries(entry) if may_hold_code(each)]
        is_one_students = "tictactoe.py" in work and all(map(_ASSIGNMENT.fullmatch, work))
        return entry if entries(entry) and not is_one_students else None
    if entry.suffix.lower() == ".zip":
        with suppress(UnreadableError):  # Its own row will say so.
            folder = finder.scratch.unpack(entry)
            return folder if any(map(_is_from_a_system, entries(folder))) else None
    return None


def _is_from_a_system(entry: Path) -> bool:
    return any(layout.fits(entry) for layout in LAYOUTS)


def _count_engines(paths: Collection[Path], finder: Finder) -> int:
    """How many of the paths hold an engine."""
    found = (finder.below(path, path.name) for path in paths)
    return sum(any(not each.missing for each in sources) for sources in found)


def _take_a_layout(
    paths: list[Path], finder: Finder, ids: Collection[str]
) -> tuple[str | None, list[Work]]:
    """The system whose layout the download as a whole has, and each student's work.

    An entry that a teacher has put beside the download gets a row of its own.
    """
    for layout in LAYOUTS:
        fitting = list(filter(layout.fits, paths))
        strays = list(filterfalse(layout.fits, paths))
        if len(fitting) <= sum(map(may_hold_code, strays)):
            continue
        class_work = gather(fitting, layout, ids)
        if class_work and not (layout.system == CANVAS and _only_looks_alike(class_work, finder)):
            return layout.system, class_work + list(map(work_of_one, strays))
    return None, list(map(work_of_one, paths))


def _only_looks_alike(class_work: Sequence[Work], finder: Finder) -> bool:
    """Whether all the students would have one name, such as `hw`, and one of them two engines."""
    names = {work.student.name for work in class_work}
    engines = (_count_engines(work.entries.values(), finder) for work in class_work)
    return len(names) == 1 and max(engines) > 1


def _labels(class_work: Sequence[Work]) -> list[str]:
    """The students' names. Namesakes are told apart by their ids, or else by their entries."""
    names = Counter(work.student.name for work in class_work)
    ids = Counter(work.student.id for work in class_work)
    labels = []
    for student, files, _ in class_work:
        has_its_own_id = student.id and ids[student.id] == 1
        tag = student.id if has_its_own_id else min(files.values()).name
        labels.append(student.name if names[student.name] == 1 else f"{student.name} ({tag})")
    return labels


def _submission(work: Work, names: dict[Path, str], finder: Finder) -> Submission:
    """The engine that a student most likely means, with notes on what else there was."""
    # The student's loose files go into a folder of their own, under the names that they gave.
    folder = finder.scratch.new_folder()
    copies = {
        entry: finder.scratch.copy(entry, folder / name) for name, entry in work.entries.items()
    }
    found = [
        _unless_it_leads_out(finder.within(copy, each))
        for entry, copy in copies.items()
        for each in finder.below(copy, names[entry])
    ]
    if not found:
        name, first = min(work.entries.items())
        lack = (
            "it holds no Python file or notebook"
            if first.is_dir()
            else f"it is no Python file, notebook or zip: {quoted(name, 80)}"
        )
        found = [Submission(names[first], missing=lack)]
    best, *others = sorted(found, key=_unlikelihood)
    remarks = [f"{each.missing}" for each in others if each.placeholder]
    if work.replaced:
        earlier = ", ".join(entry.name for entry in work.replaced)
        remarks.append(f"handed in earlier, and not checked: {earlier}")
    if engines := [each.name for each in others if is_an_engine(each)]:
        remarks.append(f"also found, and not checked: {', '.join(engines)}")
    return best._replace(remarks=tuple(remarks))


def _unless_it_leads_out(found: Submission) -> Submission:
    """A link in a student's folder could make a classmate's engine pass for theirs."""
    if found.file and not _real(found.file).is_relative_to(_real(found.work[0])):
        return Submission(found.name, missing="it is a link to a file outside the student's work")
    return found


def _unlikelihood(submission: Submission) -> tuple[object, ...]:
    """The file that a student most likely means goes first.

    Code that could not be unpacked goes before all else, since a mark without it could be unfair.
    """
    name = submission.name.lower()
    base_name = os.path.basename(name)
    is_lost_code = submission.placeholder and may_hold_code(submission.placeholder)
    is_the_assignment = "tictactoe" in re.sub(r"[-_ ]", "", base_name)
    is_broken_work = is_the_assignment and bool(submission.unreadable)
    return (
        not is_lost_code,
        not (is_an_engine(submission) or is_broken_work),
        bool(submission.missing) and not submission.may_be_checked,
        bool(submission.missing),
        bool(submission.missing) and not submission.file,
        not is_the_assignment,
        name.endswith("runner.py") or "test" in base_name,
        not is_an_engine(submission),
        not name.endswith(".py"),
        name.count(os.sep),
        name,
    )
