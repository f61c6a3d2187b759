"""The CSV files in which Canvas and Moodle export their gradebooks."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from string import digits
from typing import NamedTuple

from ttt_tui.classroom.layouts import CANVAS, MOODLE
from ttt_tui.game import UnreadableError

NO_MARK = {"", "-"}
_NO = "no|nein|non|nee|não|nej|nei|nie|ne|ei|нет"
_MOST_LINES_ABOVE = 4


class Assignment(NamedTuple):
    title: str
    column: int
    points: str | None
    """What it is out of, as the gradebook writes it, or `None` if the gradebook does not say."""


class Enrolment(NamedTuple):
    """A student's row."""

    row: int
    cells: Sequence[str]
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


_Rows = dict[int, list[str]]
"""The cells of each row that is not blank, by the row's place in the file, counted from 0."""


def read_export(text: str) -> tuple[Export, str]:
    """What a gradebook holds, and its delimiter, which depends on the teacher's locale."""
    for delimiter in ",;\t":
        rows = _rows(text, delimiter)
        # The lowest row that can be the header is taken, since a title may pass for one too.
        for start, header in reversed([*rows.items()][:_MOST_LINES_ABOVE]):
            body = {
                n: cells for n, cells in rows.items() if n > start and len(cells) == len(header)
            }
            for read in (_canvas_gradebook, _moodle_gradebook, _moodle_worksheet):
                if export := read(header, body):
                    _require_one_table(rows, start)
                    return export, delimiter
    raise UnreadableError(
        "it is no export from Canvas or Moodle, since it has neither Canvas's column ID and row "
        "Points Possible, nor Moodle's students with a Maximum Grade",
        "give the CSV file of Canvas's Grades > Export > Export Entire Gradebook, "
        "or of Moodle's Download grading worksheet",
    )


def with_marks(text: str, delimiter: str, column: int, marks: Mapping[int, str]) -> str:
    """The text with a mark in some rows. `csv` would also change the quotes of other cells."""
    cell = rf'(?:"(?:[^"]|"")*+")?+[^{delimiter}\r\n]*+'
    rows = re.findall(rf"\ufeff?{cell}(?:{delimiter}{cell})*(?:\r\n?|\n|\Z)", text)
    up_to_the_mark = re.compile(rf"\A((?:{cell}{delimiter}){{{column}}})({cell})")
    for row, mark in marks.items():
        _, before, old, after = up_to_the_mark.split(rows[row])
        quote = '"' if old.startswith('"') or delimiter in mark else ""
        rows[row] = f"{before}{quote}{mark}{quote}{after}"
    return "".join(rows)


def number(text: str) -> float | None:
    """The number in a cell, which may have a decimal comma."""
    return float(text.replace(",", ".")) if re.fullmatch(r"[0-9]+([.,][0-9]+)?", text) else None


def _rows(text: str, delimiter: str) -> _Rows:
    lines = io.StringIO(text.removeprefix("\ufeff"), newline="")
    try:
        rows = [
            [*map(str.strip, row)] for row in csv.reader(lines, delimiter=delimiter, strict=True)
        ]
    except csv.Error:
        return {}
    return {row: cells for row, cells in enumerate(rows) if any(cells)}


def _require_one_table(rows: _Rows, start: int) -> None:
    """The system would not import a file with anything but its header and whole rows."""
    width = len(rows[start])
    for row, cells in rows.items():
        if row < start:
            cause = "a spreadsheet has put a line above its header, which would stop the import"
            raise UnreadableError(cause, f"delete what stands above row {start + 1}")
        if len(cells) != width:
            cause = f"row {row + 1} has {len(cells)} cells, but the header has {width}"
            raise UnreadableError(cause, "export it again")


def _columns(header: Sequence[str], pattern: str) -> list[int]:
    """The columns whose whole titles fit a pattern, in any letter case."""
    return [column for column, title in enumerate(header) if re.fullmatch(f"(?is){pattern}", title)]


def _canvas_gradebook(header: Sequence[str], rows: _Rows) -> Export | None:
    """`Student, ID, …, Section, Title (123), …`, with a row of `Points Possible` below."""
    points = next((cells for cells in rows.values() if _columns(cells, r"points\spossible")), None)
    id_column = min(_columns(header, "id"), default=None)
    if not points or id_column is None:
        return None
    names = _columns(header, "student|lastname|firstname") or range(id_column)
    logins = _columns(header, "sis .*")
    assignments = [
        Assignment(header[column], column, points[column])
        for column in _columns(header, r".*\(\d+\)")
        # A total has `(read only)` for its points, in the teacher's language.
        if not points[column].startswith("(")
    ]
    enrolments = [
        Enrolment(
            row,
            cells,
            ", ".join(cells[column] for column in names),
            cells[id_column].removesuffix(".0"),  # pandas writes a column with gaps in this way.
            [cells[column] for column in logins],
        )
        for row, cells in rows.items()
        if cells[id_column]
    ]
    return Export(CANVAS, assignments, enrolments)


def _moodle_worksheet(header: Sequence[str], rows: _Rows) -> Export | None:
    """`Identifier, Full name, …, Grade, Maximum Grade, …`, with rows such as `Participant 12`.

    Moodle translates all of those words. Without them, the maximum is found as the last column that
    has one number in every row, and the grade stands before it.
    """
    places = {title.casefold(): column for column, title in enumerate(header)}
    identifier = places.get("identifier", 0)
    students = {n: cells for n, cells in rows.items() if re.fullmatch(r"\D+\d+", cells[identifier])}
    kinds = {cells[identifier].rstrip(digits) for cells in students.values()}
    is_headless = header[identifier].rstrip(digits) in kinds
    if len(kinds) != 1 or len(students) < len(rows) // 2 or is_headless:
        return None
    columns = list(map(set, zip(*students.values(), strict=True)))
    maxima = [c for c, values in enumerate(columns) if len(values) == 1 and number(min(values))]
    maximum = places.get("maximum grade", max(maxima, default=0))
    grade = places.get("grade", maximum - 1)
    # An earlier grade may be any text. But a column that was only guessed must look like grades.
    holds_grades = "grade" in places or None not in map(number, columns[grade] - NO_MARK)
    if maximum not in maxima or not holds_grades or "" in (header[identifier], header[grade]):
        return None
    name = places.get("full name", 1)
    lock = places.get("grade can be changed", maximum + 1)
    enrolments = [
        Enrolment(
            row,
            cells,
            cells[name],
            re.sub(r"\D", "", cells[identifier]),
            [cell for column, cell in enumerate(cells) if column not in (name, grade, maximum)],
            is_locked=lock in _columns(cells, _NO),
        )
        for row, cells in students.items()
    ]
    assignment = Assignment(header[grade], grade, min(columns[maximum]))
    return Export(MOODLE, [assignment], enrolments, min(kinds))


def _moodle_gradebook(header: Sequence[str], rows: _Rows) -> Export | None:
    """`First name, Last name, …, Assignment: Title (Real), …`, with no points and no numbers."""
    names = _columns(header, "first name|last name|surname")
    marks = _columns(header, r".* \(real\)")
    totals = _columns(header, r".* total \(real\)")
    assignments = [Assignment(header[c], c, None) for c in marks if c not in totals]
    if not names or not assignments:
        return None
    enrolments = [
        Enrolment(
            row,
            cells,
            " ".join(cells[column] for column in names),
            None,
            [cell for column, cell in enumerate(cells) if column not in names + marks],
        )
        for row, cells in rows.items()
    ]
    return Export(MOODLE, assignments, enrolments)
