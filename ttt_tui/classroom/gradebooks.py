"""Fills the marks into a gradebook that Canvas or Moodle has exported, and changes nothing else."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ttt_tui.checker.grade import Grade
from ttt_tui.checker.submissions import Student
from ttt_tui.classroom.exports import NO_MARK, Assignment, CsvField, Enrolment, number, read_export
from ttt_tui.classroom.layouts import MOODLE
from ttt_tui.game.errors import UnreadableError, quoted
from ttt_tui.text.words import counted

_MOST_MEGABYTES = 50
_NOT_TO_BE_MARKED = ("EX", "N/A")
"""Canvas's words for a student who is excused, and for one who was not set the assignment."""
_KEEP_BYTES = "surrogateescape"
"""With this error handler, a byte that is not UTF-8 is written back as it was read."""


class Gradebook:
    """One assignment's column in an exported gradebook."""

    def __init__(self, file: Path, column: str | None = None) -> None:
        """Raises `UnreadableError` if it is no gradebook, or if the assignment is in doubt."""
        try:
            self._text = _read(file)
            self._export, self._delimiter = read_export(self._text)
            self._assignment = _choose(self._export.assignments, column)
        except UnreadableError as error:
            raise error.at(f"the gradebook {quoted(str(file), 200)}") from None

    def filled(self, grades: Sequence[Grade]) -> tuple[bytes, list[str]]:
        """The file with the marks in it, and what the teacher must be told about it."""
        claims = [self._enrolments_of(grade.submission.author) for grade in grades]
        claimants = Counter(enrolment.fields[0] for claim in claims for enrolment in claim)
        marks: dict[CsvField, str] = {}
        messages = []
        for grade, claim in zip(grades, claims, strict=True):
            student = grade.submission.student
            if not claim or any(claimants[enrolment.fields[0]] > 1 for enrolment in claim):
                messages.append(self._unmatched(grade))
            elif grade.mark is None:
                messages.append(f"no mark for {student}, who was not checked: {grade.reason}")
            else:
                if grade.reason:  # The cause may be a library that only the teacher lacks.
                    messages.append(f"0 for {student}, whose engine does not run: {grade.reason}")
                for enrolment in claim:
                    old = enrolment.fields[self._assignment.column]
                    if old.value.upper() in _NOT_TO_BE_MARKED:
                        messages.append(f"left {old.value} as it is for {enrolment.name}")
                        continue
                    marks[old] = new = self._mark(grade.mark, grade.out_of)
                    if _replaces(old.value, new):
                        messages.append(f"replaced {old.value} by {new} for {enrolment.name}")
        return self._with(marks), [*messages, *self._summary(marks, grades)]

    def _enrolments_of(self, student: Student | None) -> list[Enrolment]:
        """A student's one row, or the rows of a group in Moodle. A match in doubt is no match."""
        if student is None:
            return []
        enrolments = self._export.enrolments
        if student.system == self._export.system and any(each.id for each in enrolments):
            if student.system == MOODLE:
                return _in_moodle(student, enrolments)
            return [each for each in enrolments if each.id == student.id]
        # Another system's id means nothing here, but a folder may be named after this one's.
        for key in filter(None, (student.id, student.email, student.name)):
            found = [
                each
                for each in enrolments
                if _words(key) == _words(each.name)
                or key.casefold() in map(str.casefold, each.details)
                or (student.system is None and key == each.id)
            ]
            if len(found) == 1:
                return found
        return []

    def _unmatched(self, grade: Grade) -> str:
        words = f"could not match {grade.submission.student} with a row of their own"
        if grade.mark is None:
            return f"{words}; they were not checked"
        return f"{words}; their mark is {self._mark(grade.mark, grade.out_of)}"

    def _mark(self, mark: float, out_of: float) -> str:
        """A mark on the assignment's scale, with the gradebook's own decimal sign."""
        points = self._assignment.points or ""
        scaled = mark * (number(points) or out_of) / out_of
        has_a_comma = "," in points or ("." not in points and self._delimiter == ";")
        return f"{scaled:.2f}".replace(".", "," if has_a_comma else ".")

    def _with(self, marks: dict[CsvField, str]) -> bytes:
        pieces = []
        position = 0
        for field in sorted(marks, key=lambda field: field.start):
            was_quoted = self._text.startswith('"', field.start)
            needs_quotes = was_quoted or self._delimiter in marks[field]
            pieces.append(self._text[position : field.start])
            pieces.append(f'"{marks[field]}"' if needs_quotes else marks[field])
            position = field.end
        return "".join([*pieces, self._text[position:]]).encode("utf-8", _KEEP_BYTES)

    def _summary(self, marks: dict[CsvField, str], grades: Sequence[Grade]) -> Iterator[str]:
        title, _, points = self._assignment
        if not points and grades:
            yield (
                f"this export does not say what {quoted(title, 80)} is out of, so the marks are "
                f"out of {grades[0].out_of:g}; the assignment's grading worksheet does say"
            )
        changed = [old for old, new in marks.items() if _replaces(old.value, new)]
        rows = counted(len(self._export.enrolments), "row")
        scale = f", out of {points}" if points else ""
        replaced = f", and so replaced {counted(len(changed), 'earlier mark')}" if changed else ""
        yield f"filled in {len(marks)} of {rows} of {quoted(title, 80)}{scale}{replaced}"


def _replaces(old: str, new: str) -> bool:
    return old not in NO_MARK and number(old) != number(new)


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


def _in_moodle(student: Student, enrolments: Sequence[Enrolment]) -> list[Enrolment]:
    """A group's work has the group's name and number, and a student may have that number too."""
    name = _words(student.name)
    numbered = [each for each in enrolments if each.id == student.id]
    if any(_words(each.name) == name for each in numbered):
        return numbered
    group = [each for each in enrolments if name in map(_words, each.details)]
    return group or [each for each in numbered if _may_be_named(each, student.name)]


def _may_be_named(enrolment: Enrolment, name: str) -> bool:
    """A download may add to a name, as in `Blues-Bo Ng`, or hide it, as in `Participant`."""
    is_anonymous = _letters(name) == _letters(enrolment.fields[0].value)
    return is_anonymous or not set(_words(name)).isdisjoint(_words(enrolment.name))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _words(name: str) -> list[str]:
    """A name without its order, case and accents, so that `Lee, Zoë` is also `zoe_lee`."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return sorted(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))
