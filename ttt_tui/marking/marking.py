"""Checks many engines at once, one for each core."""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

from ttt_tui.engine.faults import Answer, Fault, Kind
from ttt_tui.engine.judgement import Judgement, Verdict, judge, positions_for, right_moves
from ttt_tui.engine.solver import Stop
from ttt_tui.game.position import Position
from ttt_tui.marking.diagnosis import diagnose
from ttt_tui.marking.host.assignment import FUNCTIONS, board_of
from ttt_tui.marking.interview import Interview, NotRunningError, Terms
from ttt_tui.marking.submissions import Submission

_WAY_ON = "--adapter FILE can call an engine of another shape"


class FunctionCheck(NamedTuple):
    wrong: int
    example: str | None
    """The simplest failing call, what it gave, and what is right."""
    calls: Sequence[str] = ()
    """The assignment's other functions that it depends on."""
    spoils_play: bool = True
    """False for a fault that no search feels, as when `result` allows an illegal move."""
    is_missing: bool = False
    on_finished_boards: "FunctionCheck | None" = None
    """For a `minimax` that errs in play too: the part of its faults that comes after the end."""


class Grade(NamedTuple):
    submission: Submission
    judgement: Judgement
    passed: bool = False
    reason: str | None = None
    """Why it was not checked, or does not run."""
    functions: Mapping[str, FunctionCheck] = {}
    diagnosis: str | None = None
    skipped: Sequence[int] = ()
    """The lines at which the file starts a game, which were left out."""
    adapter: Path | None = None

    @property
    def suspect(self) -> str | None:
        """The first faulty function that depends on no other faulty one."""
        return self._root_of([name for name, check in self.functions.items() if check.wrong])

    @property
    def culprit(self) -> str | None:
        """The function at the root of its bad play, or the suspect if it plays perfectly."""
        if self.judgement.verdict is Verdict.PERFECT or not self.suspect:
            return self.suspect
        harmful = (name for name, check in self.functions.items() if check.spoils_play)
        faulty = [name for name in (*harmful, "minimax") if self.functions[name].wrong]
        return self._root_of(faulty) or self.suspect

    def _root_of(self, faulty: list[str]) -> str | None:
        roots = (name for name in faulty if not set(self.functions[name].calls) & set(faulty))
        return next(roots, next(iter(faulty), None))

    @property
    def has_sound_rules(self) -> bool:
        """Whether a wrong move is the fault of `minimax` itself."""
        others = (check for name, check in self.functions.items() if name != "minimax")
        return not any(check.wrong and check.spoils_play for check in others)


def mark(
    submissions: Sequence[Submission], terms: Terms, go_on: Callable[[float], bool]
) -> list[Grade]:
    """The grades, in the same order. `go_on` is told the share done, and may end the work early.

    The engines run in processes of their own, so threads are enough to keep every core busy.
    """
    total, stopped = len(positions_for(terms.side)), threading.Event()
    answers: list[dict[Position, Answer]] = [{} for _ in submissions]

    def check(index: int) -> Grade | None:
        grade = _grade(submissions[index], terms, answers[index], stopped.is_set)
        return None if stopped.is_set() else grade

    with ThreadPoolExecutor(_cores()) as pool:
        jobs = [pool.submit(check, index) for index in range(len(submissions))]

        def share_done() -> float:
            asked = (
                total if job.done() else len(each) for job, each in zip(jobs, answers, strict=True)
            )
            return sum(asked) / total / len(jobs)

        try:
            while wait(jobs, 0.1).not_done and go_on(share_done()):
                pass
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)
    return [result for job in jobs if not job.cancelled() and (result := job.result())]


def _grade(
    submission: Submission, terms: Terms, answers: dict[Position, Answer], stop: Stop
) -> Grade:
    if submission.unreadable:
        return Grade(submission, Judgement(Verdict.DOES_NOT_RUN), reason=submission.unreadable)
    if submission.missing and not submission.is_named:
        return _not_checked(submission, submission.missing, terms)
    interview = Interview(submission, terms, stop)
    try:
        if submission.file:
            interview.start()
            if "minimax" not in interview.loaded["defined"]:
                lack = submission.missing or "it defines no minimax(board)"
                return _not_checked(submission, lack, terms)
            if shape := interview.loaded["shape"]:
                return _not_checked(submission, shape, terms)
        for position, answer in interview.answers(positions_for(terms.side)):
            answers[position] = answer
        if terms.adapter and (misfit := _misfit(answers, terms.adapter)):
            return _not_checked(submission, f"the adapter does not fit it: {misfit}", terms)
        judgement = judge(answers, terms.side)
        functions = _check_functions(interview, judgement, terms) if submission.file else {}
    except NotRunningError as error:
        return Grade(submission, Judgement(Verdict.DOES_NOT_RUN), reason=str(error))
    finally:
        interview.close()
    is_faulty = terms.cs50 and any(check.wrong for check in functions.values())
    passed = judgement.verdict is Verdict.PERFECT and not is_faulty
    skipped = interview.loaded.get("skipped", ())
    grade = Grade(
        submission, judgement, passed, functions=functions, skipped=skipped, adapter=terms.adapter
    )
    return grade._replace(diagnosis=diagnose(answers)) if grade.has_sound_rules else grade


def _misfit(answers: Mapping[Position, Answer], adapter: Path) -> Fault | None:
    """The first error, if every answer was an error in the adapter's own lines."""
    faults = [
        answer
        for answer in answers.values()
        if isinstance(answer, Fault)
        and answer.kind is Kind.EXCEPTION
        and answer.place.startswith(f"{adapter.name},")
    ]
    return faults[0] if faults and len(faults) == len(answers) else None


def _not_checked(submission: Submission, reason: str, terms: Terms) -> Grade:
    if submission.file and not terms.adapter:
        reason = f"{reason}; {_WAY_ON}"
    return Grade(submission, Judgement(Verdict.NOT_CHECKED), reason=reason)


def _check_functions(
    interview: Interview, judgement: Judgement, terms: Terms
) -> dict[str, FunctionCheck]:
    """Without `cs50`, a missing function is no fault, and an adapted engine owes only moves."""
    functions = {}
    untried = FunctionCheck(0, None, FUNCTIONS[:-1])
    if terms.adapter and not terms.cs50:
        return {"minimax": _with_the_moves(untried, judgement, {})}
    for name in FUNCTIONS:
        if name == "minimax" and judgement.verdict is Verdict.GIVEN_UP:
            functions[name] = untried
        elif name in interview.loaded["defined"]:
            functions[name] = FunctionCheck(**interview.check(name))
        elif terms.cs50:
            lack = f"{name} is not defined"
            functions[name] = FunctionCheck(1, lack, spoils_play=False, is_missing=True)
    functions["minimax"] = _with_the_moves(functions["minimax"], judgement, interview.not_tuples)
    return functions


def _with_the_moves(
    check: FunctionCheck, judgement: Judgement, not_tuples: Mapping[Position, str]
) -> FunctionCheck:
    """Add the unfinished positions to what was found of `minimax` on the finished ones."""
    outcomes = {at: f"gave {move}, which is no tuple" for at, move in not_tuples.items()}
    outcomes |= {at: f"gave {divmod(cell, 3)}" for at, cell in judgement.wrong.items()}
    outcomes |= {at: f"failed ({fault})" for at, fault in judgement.faults.items()}
    if not outcomes:
        return check
    simplest = next(
        at for at in right_moves() if at in (judgement.wrong or judgement.faults or outcomes)
    )
    right = " or ".join(str(divmod(cell, 3)) for cell in sorted(right_moves()[simplest]))
    example = f"minimax({board_of(simplest)!r}) {outcomes[simplest]}, but should give {right}"
    return check._replace(
        wrong=check.wrong + len(outcomes),
        example=example,
        on_finished_boards=check if check.wrong else None,
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
