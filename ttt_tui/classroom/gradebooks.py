"""Fills the marks into a gradebook that Canvas or Moodle has exported, and changes nothing else."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from ttt_tui.checker.grade import Grade
from ttt_tui.checker.submissions import Student
from ttt_tui.classroom.exports import (
    NO_MARK,
    Assignment,
    Enrolment,
    number,
    read_export,
    with_marks,
)
from ttt_tui.classroom.layouts import MOODLE
from ttt_tui.console.streams import Warn
from ttt_tui.game import UnreadableError, quoted, quoted_path
from ttt_tui.text.words import counted

_MOST_MEGABYTES = 50
_NOT_TO_BE_MARKED = ("EX", "N/A")
"""Canvas's words for a student who is excused, and for one who was not set the assignment."""
_NO_POINTS = (
    "for which this export gives no points, so the marks are out of {:g}; "
    "the assignment's grading worksheet does give them"
)
_KEEP_BYTES = "surrogateescape"
"""With this error handler, a byte that is not UTF-8 is written back as it was read."""

_Index = defaultdict[object, list[Enrolment]]


class Gradebook:
    """One assignment's column in an exported gradebook."""

    def __init__(self, file: Path, column: str | None = None) -> None:
        """Raises `UnreadableError` if it is no gradebook, or if the assignment is in doubt."""
        try:
            self._text = _read(file)
            self._export, self._delimiter = read_export(self._text)
            self._assignment = _choose(self._export.assignments, column)
        except UnreadableError as error:
            raise error.at(f"the gradebook {quoted_path(file)}") from None
        self.ids = {each.id for each in self._export.enrolments if each.id}
        self._by_id: _Index = defaultdict(list)
        self._by_name: _Index = defaultdict(list)
        self._by_detail: _Index = defaultdict(list)
        for each in self._export.enrolments:
            self._by_id[each.id].append(each)
            self._by_name[_words(each.name)].append(each)
            for detail in {*map(_words, each.details), *map(str.casefold, each.details)} - {()}:
                self._by_detail[detail].append(each)

    def filled(self, grades: Sequence[Grade], warn: Warn) -> bytes:
        """The file with the marks in it. The teacher is warned of all that needs a look."""
        claims = [self._enrolments_of(grade.submission.author) for grade in grades]
        claimants = Counter(enrolment.row for claim in claims for enrolment in claim)
        marks: dict[int, str] = {}
        for grade, claim in zip(grades, claims, strict=True):
            student = grade.submission.student
            if grade.mark is None:
                warn(f"no mark for {student}, who was not checked: {grade.reason}")
                continue
            mark = self._scaled(grade.mark, grade.out_of)
            if not claim or any(claimants[enrolment.row] > 1 for enrolment in claim):
                warn(f"could not match {student} with a row of their own; their mark is {mark}")
                continue
            if grade.reason:
                warn(f"0 for {student}, whose engine does not run: {grade.reason}")
            for enrolment in claim:
                self._enter(mark, enrolment, marks, warn)
        title, column, points = self._assignment
        rows = counted(len(self._export.enrolments), "row")
        scale = f"out of {points}" if points else _NO_POINTS.format(grades[0].out_of)
        warn(f"filled in {len(marks)} of {rows} of {quoted(title, 80)}, {scale}")
        text = with_marks(self._text, self._delimiter, column, marks)
        return text.encode("utf-8", _KEEP_BYTES)

    def _enter(self, mark: str, enrolment: Enrolment, marks: dict[int, str], warn: Warn) -> None:
        """Add a mark to `marks`, unless its row must stay as it is."""
        name = enrolment.name
        old = enrolment.cells[self._assignment.column]
        if old.upper() in _NOT_TO_BE_MARKED:
            warn(f"left {old} as it is for {name}")
        elif enrolment.is_locked:
            warn(f"left {name}, whose grade can't be changed; it is {mark}")
        else:
            marks[enrolment.row] = mark
            if self._export.participant and not number(mark):
                warn(f"enter 0 for {name} by hand: Moodle may not import a 0")
            if old not in NO_MARK and number(old) != number(mark):
                warn(f"replaced {old} by {mark} for {name}")

    def _enrolments_of(self, student: Student | None) -> list[Enrolment]:
        """A student's one row, or the rows of a group in Moodle. A match in doubt is no match."""
        if student is None:
            return []
        numbered = self._by_id[student.id] if student.id else []
        if student.system == self._export.system and self.ids:
            return self._in_moodle(student, numbered) if student.system == MOODLE else numbered
        # Another system's id means nothing here, but a folder may be named after this one's.
        for key in filter(None, (student.id, student.email, student.name)):
            found = [*self._by_name[_words(key)], *self._by_detail[key.casefold()]]
            found += self._by_id[key] if student.system is None else []
            if len({each.row for each in found}) == 1:
                return found[:1]
        return []

    def _in_moodle(self, student: Student, numbered: list[Enrolment]) -> list[Enrolment]:
        """A group's work has the group's name and number, and a student may have that number too.

        A download may add to a name, as in `Blues-Bo Ng`, or hide it, as in `Participant`.
        """
        name = _words(student.name)
        if any(_words(each.name) == name for each in numbered):
            return numbered
        is_anonymous = name == _words(self._export.participant or "")
        named = [each for each in numbered if is_anonymous or {*name} & {*_words(each.name)}]
        return self._by_detail[name] or named

    def _scaled(self, mark: float, out_of: float) -> str:
        """A mark on the assignment's scale, with the gradebook's own decimal sign."""
        points = self._assignment.points or ""
        scaled = mark * (number(points) or out_of) / out_of
        has_a_comma = "," in points or ("." not in points and self._delimiter == ";")
        return f"{scaled:.2f}".replace(".", "," if has_a_comma else ".")


def _read(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(_MOST_MEGABYTES << 20)
            if stream.read(1):
                raise UnreadableError(f"it is larger than {_MOST_MEGABYTES} MB")
    except OSError as error:
        raise UnreadableError(f"it can't be read: {error.strerror}") from None
    if b"\0" in data:
        raise UnreadableError("it is no text in UTF-8", "export or save it as CSV")
    return data.decode("utf-8", _KEEP_BYTES)


def _choose(assignments: Sequence[Assignment], name: str | None) -> Assignment:
    """The assignment with that whole title, or else the only one that has it in its title."""
    wanted = (name or "").strip().casefold()
    titles = {each: each.title.casefold() for each in assignments}
    found = [
        each
        for each, title in titles.items()
        if wanted in (title, re.sub(r"^assignment: | \((\d+|real)\)$", "", title))
    ] or [each for each, title in titles.items() if wanted in title]
    if not assignments:
        raise UnreadableError("it has no assignment", "publish the assignment, and export it again")
    if len(found) != 1:
        cause = "it has several assignments" if found else "it has no assignment"
        choices = ", ".join(quoted(each.title, 80) for each in found or assignments)
        raise UnreadableError(
            f"{cause} like {quoted(name)}" if name else cause, f"give --column one of {choices}"
        )
    title, _, points = found[0]
    if points is not None and not number(points):
        raise UnreadableError(
            f"{quoted(title, 80)} is out of {quoted(points)}",
            "give the assignment a number of points, and export it again",
        )
    return found[0]


def _words(name: str) -> tuple[str, ...]:
    """A name without its order, case and accents, so that `Lee, Zoë` is also `zoe_lee`."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return tuple(sorted(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))))
