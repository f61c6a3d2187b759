"""The grade of one engine, as the fields of `check --json`."""

import json
from typing import Any

from ttt_tui.checker.findings import Finding
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.recursion.calls import Call
from ttt_tui.engine.faults import first_fault_words
from ttt_tui.engine.judgement import Judgement, Verdict, right_moves
from ttt_tui.game import CLASSIC, printable
from ttt_tui.text.words import JsonObject, sentence


def judgement_json(name: str, judgement: Judgement) -> JsonObject:
    return {
        "engine": name,
        "passed": judgement.verdict is Verdict.PERFECT,
        "positions": judgement.asked,
        "wrong": len(judgement.wrong),
        "errors": len(judgement.faults),
        "shortest_loss": judgement.loss_names,
        "verdict": judgement.verdict.value,
        "first_error": first_fault_words(judgement.faults),
    }


def grade_json(grade: Grade, every_position: bool = False) -> JsonObject:
    judgement = grade.judgement
    fields = judgement_json(grade.submission.name, judgement) | {"passed": grade.passed}
    if grade.reason:
        fields["first_error"] = printable(grade.reason)
    if judgement.verdict is Verdict.DOES_NOT_RUN:  # The failure to load counts as its one error.
        fields |= {"positions": 1, "errors": 1}
    if author := grade.submission.author:
        fields |= {"student": grade.submission.student, "id": author.id, "late": author.late}
    finding = grade.finding or Finding()
    place = finding.file and {"file": finding.file.name, "line": finding.line}
    fields |= {
        "functions": {
            name: {"wrong": check.wrong, "example": check.example}
            for name, check in grade.functions.items()
            if name != "minimax" or grade.has_a_minimax or grade.options.cs50
        },
        "suspect": grade.own_name(grade.suspect),
        "finding": finding.words or None,
        "look_at": place if finding.line else None,
        "played": grade.played is not None,
        "losing_keys": (grade.played and list(grade.played.losing_keys)) or None,
        "diagnosis": grade.diagnosis,
        "notes": notes(grade),
        "first_wrong_call": grade.first_wrong_call and _call_json(grade.first_wrong_call),
        "mark": grade.mark,
        "out_of": grade.out_of,
        "points": dict(grade.points),
        "faults": list(grade.faults),
    }
    if every_position:
        fields["wrong_positions"] = [
            {
                "position": str(at),
                "played": CLASSIC.name(judgement.wrong[at]) if at in judgement.wrong else None,
                "error": str(judgement.faults.get(at, "")) or None,
                "right": CLASSIC.names(sorted(right_moves().get(at, ()))),
            }
            for at in {**right_moves(), **judgement.faults}
            if at in judgement.wrong or at in judgement.faults
        ]
    return fields


def _call_json(call: Call) -> Any:
    """JSON has no number for infinity, so that is written as the text "inf"."""
    fields = {
        "function": call.function,
        "line": call.definition.line,
        "position": "/".join(call.position.rows),
        "returned": call.returned,
        "right": call.right,
    }
    return json.loads(json.dumps(fields), parse_constant=lambda name: str(float(name)))


def notes(grade: Grade) -> list[str]:
    return list(map(printable, [*grade.notes, *map(sentence, grade.submission.remarks)]))
