"""Reads the CSV files in which Canvas and Moodle export their gradebooks."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import product
from string import digits
from typing import NamedTuple

from ttt_tui.classroom.layouts import CANVAS, MOODLE
from ttt_tui.game.errors import UnreadableError

NO_MARK = ("", "-")
_NO = ("no", "nein", "non", "nee", "não", "nej", "nei", "nie", "ne", "ei", "нет")
_MOST_LINES_ABOVE = 4
_FEWEST_TITLES = 3


class CsvField(NamedTuple):
    """A cell of a CSV file, and where it stands in the file's text."""

    value: str
    start: int
    end: int


class Assignment(NamedTuple):
    title: str
    column: int
    points: str | None
    """What it is out of, as the gradebook writes it, or `None` if the gradebook does not say."""


class Enrolment(NamedTuple):
    """A student's row."""

    fields: Sequence[CsvField]
    name: str
    id: str | None
    """The system's own number for the student, which its downloads also use."""
    details: Sequence[str]
    """The other cells that may identify a student: a login, an email address, a group."""
    is_locked: bool = False
    """Whether Moodle says that the grade can't be changed."""


class Export(NamedTuple):
    system: str
    assignments: list[Assignment]
    enrolments: list[Enrolment]
    participant: str | None = None
    """In a grading worksheet of Moodle's, the word that stands before each student's number."""


_Rows = list[list[CsvField]]


def _canvas_gradebook(rows: _Rows) -> Export | None:
    """`Student, ID, …, Section, Title (123), …`, with a row of `Points Possible` below."""
    header = _titles(rows[0])
    points = next((row for row in rows[1:] if "points possible" in _titles(row)), None)
    if not points or "id" not in header:
        return None
    id_column = header.index("id")
    names = [c for c, title in enumerate(header) if title in ("student", "lastname", "firstname")]
    logins = [column for column, title in enumerate(header) if title.startswith("sis ")]
    assignments = [
        Assignment(rows[0][column].value, column, points[column].value)
        for column, title in enumerate(header)
        # A total has `(read only)` for its points, in the teacher's language.
        if re.search(r"\(\d+\)$", title) and not points[column].value.startswith("(")
    ]
    enrolments = [
        Enrolment(
            row,
            ", ".join(row[column].value for column in names or range(id_column)),
            row[id_column].value,
            [row[column].value for column in logins],
        )
        for row in rows[1:]
        if row[id_column].value
    ]
    return Export(CANVAS, assignments, enrolments)


def _moodle_worksheet(rows: _Rows) -> Export | None:
    """`Identifier, Full name, …, Grade, Maximum Grade, …`, with rows such as `Participant 12`.

    Moodle translates all of those words. Without them, the maximum is found as the last column that
    has one number in every row, and the grade stands before it.
    """
    places = {title: column for column, title in enumerate(_titles(rows[0]))}
    identifier = places.get("identifier", 0)
    students = [row for row in rows[1:] if re.fullmatch(r"\D+\d+", row[identifier].value)]
    kinds = {row[identifier].value.rstrip(digits) for row in students}
    is_headless = rows[0][identifier].value.rstrip(digits) in kinds
    if len(kinds) != 1 or len(students) < len(rows) / 2 - 1 or is_headless:
        return None
    columns = [set(_values(column)) for column in zip(*students, strict=True)]
    maxima = [c for c, values in enumerate(columns) if len(values) == 1 and number(min(values))]
    maximum = places.get("maximum grade", max(maxima, default=0))
    grade = places.get("grade", maximum - 1)
    # An earlier grade may be any text. But a column that was only guessed must look like grades.
    holds_grades = "grade" in places or all(
        value in NO_MARK or number(value) is not None for value in columns[grade]
    )
    if maximum not in maxima or not holds_grades or not rows[0][grade].value:
        return None
    name = places.get("full name", 1)
    lock = places.get("grade can be changed", maximum + 1)
    enrolments = [
        Enrolment(
            row,
            row[name].value,
            re.sub(r"\D", "", row[identifier].value),
            [each.value for column, each in enumerate(row) if column not in (name, grade, maximum)],
            is_locked=any(each in _NO for each in _titles(row[lock : lock + 1])),
        )
        for row in students
    ]
    assignment = Assignment(rows[0][grade].value, grade, min(columns[maximum]))
    return Export(MOODLE, [assignment], enrolments, min(kinds))


def _moodle_gradebook(rows: _Rows) -> Export | None:
    """`First name, Last name, …, Assignment: Title (Real), …`, with no points and no numbers."""
    header = _titles(rows[0])
    marks = [column for column, title in enumerate(header) if title.endswith(" (real)")]
    names = [c for c, title in enumerate(header) if title in ("first name", "last name", "surname")]
    assignments = [
        Assignment(rows[0][column].value, column, None)
        for column in marks
        if not header[column].endswith(" total (real)")
    ]
    if not names or not assignments:
        return None
    enrolments = [
        Enrolment(
            row,
            " ".join(row[column].value for column in names),
            None,
            [each.value for column, each in enumerate(row) if column not in (*names, *marks)],
        )
        for row in rows[1:]
    ]
    return Export(MOODLE, assignments, enrolments)


def read_export(text: str) -> tuple[Export, str]:
    """What a gradebook holds, and its delimiter, which depends on the teacher's locale."""
    for delimiter, start in product(",;\t", range(_MOST_LINES_ABOVE)):
        try:
            rows = _rows(text, delimiter)[start:]
        except csv.Error:
            continue
        whole = [row for row in rows if len(row) == len(rows[0])]
        if len(whole) < 2 or len(list(filter(None, _values(rows[0])))) < _FEWEST_TITLES:
            continue
        export = _canvas_gradebook(whole) or _moodle_gradebook(whole) or _moodle_worksheet(whole)
        if not export:
            continue
        if start:
            cause = "a spreadsheet has put a line above its header, which would stop the import"
            raise UnreadableError(cause, f"delete what stands above line {_line(text, rows[0])}")
        for row in rows:
            if len(row) != len(rows[0]):
                line = _line(text, row)
                cause = f"line {line} has {len(row)} cells, but the header has {len(rows[0])}"
                raise UnreadableError(cause, "export it again")
        return export, delimiter
    raise UnreadableError(
        "it is no export from Canvas or Moodle with points to fill in",
        "give the CSV file of Canvas's Grades > Export > Export Entire Gradebook, "
        "or of Moodle's Download grading worksheet",
    )


def _line(text: str, row: Sequence[CsvField]) -> int:
    return text.count("\n", 0, row[0].start) + 1


def number(text: str) -> float | None:
    """The number in a cell, which may have a decimal comma."""
    return float(text.replace(",", ".")) if re.fullmatch(r"[0-9]+([.,][0-9]+)?", text) else None


def _rows(text: str, delimiter: str) -> _Rows:
    """The rows that are not blank. `csv` checks and reads the cells, but gives no places."""
    cell = rf'"(?:[^"]|"")*+"|[^{delimiter}\r\n]*'
    places = re.finditer(rf"(?:\A\ufeff)?({cell})(?:{delimiter}|\r\n?|\n|\Z)", text)
    lines = io.StringIO(text.removeprefix("\ufeff"), newline="")
    rows = (
        [CsvField(value.strip(), *next(places).span(1)) for value in values or [""]]
        for values in csv.reader(lines, delimiter=delimiter, strict=True)
    )
    return [row for row in rows if any(_values(row))]


def _values(fields: Sequence[CsvField]) -> list[str]:
    return [field.value for field in fields]


def _titles(fields: Sequence[CsvField]) -> list[str]:
    return [field.value.casefold() for field in fields]
