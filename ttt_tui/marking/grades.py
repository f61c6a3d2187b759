"""The output of `check` for scripts and gradebooks, and the table of a class."""

import csv
import io
from collections.abc import Sequence

from ttt_tui.engine.judgement import Verdict
from ttt_tui.game.errors import printable
from ttt_tui.marking.fields import grade_json
from ttt_tui.marking.grade import Grade
from ttt_tui.marking.report import grade_role
from ttt_tui.text.spans import Line, Role, Span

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


def csv_text(grades: Sequence[Grade], with_suspects: bool) -> str:
    """Excel reads UTF-8 only after a byte-order mark, which plain ASCII can do without."""
    by_student = any(grade.submission.student is not None for grade in grades)
    columns = ("student",) * by_student + _COLUMNS + ("suspect", "diagnosis") * with_suspects
    writer = csv.writer(file := io.StringIO(), lineterminator="\n")
    writer.writerow(columns)
    for row in map(grade_json, grades):
        row |= {
            "passed": str(row["passed"]).lower(),
            "shortest_loss": " ".join(row["shortest_loss"] or ()),
        }
        writer.writerow(_inert("" if row[name] is None else str(row[name])) for name in columns)
    return file.getvalue() if file.getvalue().isascii() else f"\ufeff{file.getvalue()}"


def class_table(grades: Sequence[Grade], has_reports: bool) -> list[Line]:
    names = [printable(grade.submission.student or grade.submission.name) for grade in grades]
    heading = "Engine" if grades[0].submission.student is None else "Student"
    width = max(len(heading), *map(len, names))
    lines = [[Span(f"{heading:<{width}}  {'Verdict':<17}  Wrong  Errors", Role.STRONG)]]
    for name, grade in zip(names, grades, strict=True):
        row = grade_json(grade)
        counts = Span(f"  {row['wrong']:>5}  {row['errors']:>6}" if row["positions"] else "")
        lines.append(
            [Span(f"{name:<{width}}  "), Span(f"{row['verdict']:<17}", grade_role(grade)), counts]
        )
        remarks = filter(None, [_faulty_functions(grade), grade.diagnosis or row["first_error"]])
        lines += [[Span(f"  {words}", Role.FAINT)] for words in remarks]
    passed = sum(grade.passed for grade in grades)
    advice = "" if has_reports else " --reports DIR writes each one's full report."
    return [*lines, [], [Span(f"{passed} of {len(grades)} passed.{advice}")]]


def _faulty_functions(grade: Grade) -> str | None:
    """The verdict speaks for `minimax`, unless it fails with perfect moves."""
    is_unexplained = grade.judgement.verdict is Verdict.PERFECT and not grade.passed
    culprit = grade.suspect
    if culprit is None or (culprit == "minimax" and not is_unexplained):
        return None
    others = [name for name, check in grade.functions.items() if check.wrong and name != culprit]
    also = f" (also {', '.join(others)})" if others else ""
    state = "missing" if grade.functions[culprit].is_missing else "wrong"
    return f"{culprit}() is {state}{also}"


def _inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
