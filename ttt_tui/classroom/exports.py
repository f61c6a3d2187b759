"""Reads the CSV files in which Canvas and Moodle export their gradebooks."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from ttt_tui.classroom.layouts import CANVAS, MOODLE
from ttt_tui.game.errors import UnreadableError

NO_MARK = ("", "-")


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


class Export(NamedTuple):
    system: str
    assignments: list[Assignment]
    enrolments: list[Enrolment]


_Rows = list[list[CsvField]]


def _canvas_gradebook(rows: _Rows) -> Export | None:
    """`Student, ID, …, Section, Title (123), …`, with a row of `Points Possible` below."""
    header = _values(rows[0])
    points = next((row for row in rows[1:] if row[0].value == "Points Possible"), None)
    if not points or "ID" not in header:
        return None
    id_column = header.index("ID")
    logins = [column for column, title in enumerate(header) if title.startswith("SIS ")]
    assignments = [
        Assignment(title, column, points[column].value)
        for column, title in enumerate(header)
        # A total has `(read only)` for its points, in the teacher's language.
        if re.search(r"\(\d+\)$", title) and not points[column].value.startswith("(")
    ]
    enrolments = [
        Enrolment(
            row,
            ", ".join(_values(row[:id_column])),
            row[id_column].value,
            [row[column].value for column in logins],
        )
        for row in rows[1:]
        if row[id_column].value
    ]
    return Export(CANVAS, assignments, enrolments)


def _moodle_worksheet(rows: _Rows) -> Export | None:
    """`Identifier, Full name, …, Grade, Maximum Grade, …`, with rows such as `Participant 12`.

    Moodle translates all of those words. So the maximum is found as the last column that has one
    number in every row, and the grade stands before it.
    """
    header, *students = rows
    identifiers = [re.fullmatch(r"(\D+)(\d+)", row[0].value) for row in students]
    if len({match and match[1] for match in identifiers}) != 1 or not identifiers[0]:
        return None
    columns = [set(_values(column)) for column in zip(*students, strict=True)]
    maxima = [
        index
        for index, values in enumerate(columns)
        if index > 2 and len(values) == 1 and number(min(values)) is not None
    ]
    if not maxima:
        return None
    grade = maxima[-1] - 1
    if any(value not in NO_MARK and number(value) is None for value in columns[grade]):
        return None
    enrolments = [
        Enrolment(row, row[1].value, match[2] if match else None, _values(row[2:grade]))
        for row, match in zip(students, identifiers, strict=True)
    ]
    assignment = Assignment(header[grade].value, grade, min(columns[grade + 1]))
    return Export(MOODLE, [assignment], enrolments)


def _moodle_gradebook(rows: _Rows) -> Export | None:
    """`First name, Last name, …, Assignment: Title (Real), …`, with no points and no numbers."""
    header = _values(rows[0])
    assignments = [
        Assignment(title, column, None)
        for column, title in enumerate(header)
        if title.endswith(" (Real)") and not title.endswith(" total (Real)")
    ]
    if header[0] != "First name" or not assignments:
        return None
    enrolments = [
        Enrolment(row, " ".join(_values(row[:2])), None, _values(row[2 : assignments[0].column]))
        for row in rows[1:]
    ]
    return Export(MOODLE, assignments, enrolments)


def read_export(text: str) -> tuple[Export, str]:
    """What a gradebook holds, and its delimiter, which depends on the teacher's locale."""
    for delimiter in ",;\t":
        try:
            rows = _rows(text, delimiter)
        except csv.Error:
            continue
        whole = [row for row in rows if len(row) == len(rows[0])]
        if len(whole) < 2:
            continue
        export = _canvas_gradebook(whole) or _moodle_gradebook(whole) or _moodle_worksheet(whole)
        if not export:
            continue
        for row in rows:
            if len(row) != len(rows[0]):
                line = text.count("\n", 0, row[0].start) + 1
                cause = f"line {line} has {len(row)} cells, but the header has {len(rows[0])}"
                raise UnreadableError(cause, "export it again")
        return export, delimiter
    raise UnreadableError(
        "it is no export from Canvas or Moodle with points to fill in",
        "give the CSV file of Canvas's Grades > Export, or of Moodle's Download grading worksheet, "
        "as it was downloaded",
    )


def number(text: str) -> float | None:
    """The number in a cell, which may have a decimal comma."""
    return float(text.replace(",", ".")) if re.fullmatch(r"[0-9]+([.,][0-9]+)?", text) else None


def _rows(text: str, delimiter: str) -> _Rows:
    """The rows that are not blank. `csv` gives no places, so they are counted from its values."""
    position = 1 if text.startswith("\ufeff") else 0
    rows = []
    for values in csv.reader(
        io.StringIO(text[position:], newline=""), delimiter=delimiter, strict=True
    ):
        row = []
        for value in values:
            is_quoted = text.startswith('"', position)
            end = position + len(value) + (value.count('"') + 2 if is_quoted else 0)
            row.append(CsvField(value.strip(), position, end))
            position = end + 1  # A delimiter or the end of the line follows.
        if not values:  # An empty line has only its end.
            position += 1
        if text.startswith("\r\n", position - 1):
            position += 1
        if any(_values(row)):
            rows.append(row)
    return rows


def _values(fields: Sequence[CsvField]) -> list[str]:
    return [field.value for field in fields]
