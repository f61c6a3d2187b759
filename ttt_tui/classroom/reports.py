"""A folder with each student's report, which a later run adds to."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from ttt_tui.checker.grade import Grade
from ttt_tui.checker.report import STUDENT, report, student_line
from ttt_tui.checker.submissions import Submission
from ttt_tui.console.files import write_whole
from ttt_tui.text.spans import plain_text

_LONGEST_NAME = 200
"""In bytes. It leaves room for a number and the ending."""


def write_reports(grades: Sequence[Grade], folder: Path) -> list[Path]:
    """Returns the names under which earlier reports that differ are kept. Raises `OSError`."""
    taken: set[str] = set()
    kept = []
    for grade in grades:
        files = (folder / f"{name}.txt" for name in _names(grade.submission, folder))
        file = next(
            each
            for each in files
            if each.name.casefold() not in taken and not _is_anothers(each, grade.submission)
        )
        taken.add(file.name.casefold())
        kept.append(write_whole(file, plain_text(report(grade)).encode()))
    return list(filter(None, kept))


def _names(submission: Submission, folder: Path) -> Iterator[str]:
    """The names to try. The one with the id comes first if an earlier run has had to use it."""
    plain = full = _file_name(submission.student or submission.name)
    if submission.author and submission.author.id:
        full = _file_name(f"{submission.author.name} ({submission.author.id})")
    if not (folder / f"{full}.txt").exists():
        yield plain
    yield full
    yield from (f"{full} ({number})" for number in count(2))


def _file_name(name: str) -> str:
    harmless = re.sub(r"[^\w ()-]+", "_", name)[-80:].encode()[-_LONGEST_NAME:]
    return harmless.decode(errors="ignore").strip("_ ") or "engine"


def _is_anothers(file: Path, submission: Submission) -> bool:
    """A teacher may have written comments above the line that names the student."""
    lines = file.read_text("utf-8-sig", "replace").splitlines() if file.is_file() else []
    owner = next((line for line in lines if line.startswith(STUDENT)), None)
    return owner not in (None, student_line(submission))
