"""The grades of several engines: as CSV, and as a table with the commonest faults."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Any

from rich.cells import cell_len

from ttt_tui.checker.fields import grade_json
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.options import WEIGHTS
from ttt_tui.checker.report import grade_role
from ttt_tui.game import printable
from ttt_tui.text.spans import Lines, Span, faint, paragraph, strong

_COLUMNS = (
    "engine",
    "passed",
    "verdict",
    "positions",
    "wrong",
    "errors",
    "shortest_loss",
    "first_error",
)
_MOST_FAULTS_OF_A_CLASS = 8
_MOST_FAULTS_OF_A_STUDENT = 4


def csv_text(grades: Sequence[Grade], is_a_class: bool, cs50: bool) -> str:
    """A row for each grade. Scripts count columns, so a new one may only go at the end."""
    columns = ["student", *_COLUMNS] if is_a_class else [*_COLUMNS]
    if is_a_class or cs50:
        columns += ["suspect", "diagnosis", "faults", "mark", "out_of"]
    if cs50:
        columns += list(WEIGHTS)
    if is_a_class:
        columns += ["id", "late"]
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(columns)
    for grade in grades:
        row = {**grade_json(grade), **grade.points, "faults": "; ".join(grade.faults)}
        writer.writerow(_cell(row.get(name)) for name in columns)
    return file.getvalue()


def _cell(value: Any) -> str:
    """A value of the JSON form, as text that no spreadsheet takes for a formula."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return _number(value)
    text = printable(" ".join(value) if isinstance(value, tuple) else str(value))
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def class_table(grades: Sequence[Grade]) -> Lines:
    """A line for each grade, and below it what went wrong."""
    names = [_name(grade) for grade in grades]
    heading = "Engine" if grades[0].submission.student is None else "Student"
    width = max(len(heading), *map(cell_len, names))
    lines = [[strong(f"{heading:<{width}}  {'Verdict':<17}  Wrong  Errors   Mark")]]
    for name, grade in zip(names, grades, strict=True):
        row = grade_json(grade)
        padding = " " * (width - cell_len(name))
        line = [Span(f"{name}{padding}  "), Span(f"{row['verdict']:<17}", grade_role(grade))]
        if grade.mark is not None:
            line.append(Span(f"  {row['wrong']:>5}  {row['errors']:>6}  {_number(grade.mark):>5}"))
        lines.append(line)
        # An engine that does not run needs no list of faults, since its first error says all.
        faults = [] if grade.reason else _faults(grade)[:_MOST_FAULTS_OF_A_STUDENT]
        remarks = filter(None, [*faults, row["first_error"]])
        lines += [[faint(f"  {printable(words)}")] for words in remarks]
    return lines


def _faults(grade: Grade) -> list[str]:
    """Why it has not passed, in words that are the same for all who made the same mistake."""
    return [] if grade.passed else list(filter(None, [*grade.faults, grade.diagnosis]))


def _name(grade: Grade) -> str:
    author = grade.submission.author
    name = printable(grade.submission.student or grade.submission.name)
    return f"{name} (late)" if author and author.late else name


def class_summary(grades: Sequence[Grade], has_reports: bool) -> Lines:
    """How many passed, and how many had each of the commonest faults."""
    words = f"{sum(grade.passed for grade in grades)} of {len(grades)} passed."
    if marks := [grade.mark for grade in grades if grade.mark is not None]:
        words += f" The median mark is {_number(median(marks))} of {_number(grades[0].out_of)}."
    if unchecked := len(grades) - len(marks):
        words += f" {unchecked} not checked."
    lines = paragraph(words)
    if packages := sorted({grade.package for grade in grades} - {""}):
        lines += paragraph(f"Neither installed nor handed in: {printable(', '.join(packages))}")
        lines += paragraph("Install those that are packages you know, and check again.")
    if not has_reports:
        lines += paragraph("--reports DIR writes each one's full report.")
    faults = Counter(fault for grade in grades for fault in _faults(grade))
    if faults:
        lines += [[], [strong("The commonest faults")]]
    for fault, count in faults.most_common(_MOST_FAULTS_OF_A_CLASS):
        lines += paragraph(f"{count:>5}  {printable(fault)}")
    return lines


def _number(value: float) -> str:
    return f"{round(value, 2):g}"
