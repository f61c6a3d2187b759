"""The output of `check` for scripts and gradebooks, and the table of a class."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from ttt_tui.engine.faults import fault_words
from ttt_tui.engine.judgement import Judgement, Verdict, right_moves
from ttt_tui.game.errors import printable
from ttt_tui.game.rules import CLASSIC
from ttt_tui.marking.marking import Grade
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


def judgement_json(name: str, judgement: Judgement) -> dict[str, Any]:
    return {
        "engine": name,
        "passed": judgement.verdict is Verdict.PERFECT,
        "positions": judgement.asked,
        "wrong": len(judgement.wrong),
        "errors": len(judgement.faults),
        "shortest_loss": judgement.loss_names,
        "verdict": judgement.verdict.value,
        "first_error": next(iter(fault_words(judgement.faults)), None),
    }


def grade_json(grade: Grade, every_position: bool = False) -> dict[str, Any]:
    judgement, student = grade.judgement, grade.submission.student
    fields = judgement_json(grade.submission.name, judgement) | {"passed": grade.passed}
    if grade.reason:
        fields["first_error"] = printable(grade.reason)
    if judgement.verdict is Verdict.DOES_NOT_RUN:  # The failure to load counts as its one error.
        fields |= {"positions": 1, "errors": 1}
    fields |= {} if student is None else {"student": student}
    fields |= {
        "functions": {
            n: {"wrong": f.wrong, "example": f.example} for n, f in grade.functions.items()
        },
        "suspect": grade.suspect,
        "diagnosis": grade.diagnosis,
        "notes": notes(grade),
    }
    if every_position:
        fields["wrong_positions"] = [
            {
                "position": str(position),
                "played": CLASSIC.name(judgement.wrong[position])
                if position in judgement.wrong
                else None,
                "error": str(judgement.faults.get(position, "")) or None,
                "right": [CLASSIC.name(cell) for cell in sorted(right)],
            }
            for position, right in right_moves().items()
            if position in judgement.wrong or position in judgement.faults
        ]
    return fields


def notes(grade: Grade) -> list[str]:
    """What the checker did that the student may not expect."""
    found = []
    if grade.skipped:
        lines = f"line{'s' if grade.skipped[1:] else ''} {', '.join(map(str, grade.skipped))}"
        found.append(
            f"It starts a game when it is imported, so what begins at {lines} was left out. "
            'Put that part under: if __name__ == "__main__":'
        )
    if grade.adapter and not grade.passed:
        found.append(
            f"It was called by way of {printable(grade.adapter.name)}, whose minimax(board) the "
            "examples show. An adapter that gives it the wrong marks would also make it fail."
        )
    if others := grade.submission.others:
        found.append(printable(f"Also found, and not checked: {', '.join(others)}."))
    return found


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
    culprit = grade.culprit
    if culprit is None or (culprit == "minimax" and not is_unexplained):
        return None
    others = [name for name, check in grade.functions.items() if check.wrong and name != culprit]
    also = f" (also {', '.join(others)})" if others else ""
    state = "missing" if grade.functions[culprit].is_missing else "wrong"
    return f"{culprit}() is {state}{also}"


def grade_role(grade: Grade) -> Role:
    return Role.WIN if grade.passed else Role.LOSS


def _inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
