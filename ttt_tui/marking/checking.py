"""Checks many engines at once, one for each core."""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from ttt_tui.engine.faults import Answer, Fault, FaultKind
from ttt_tui.engine.judgement import Judgement, Verdict, judge, positions_for, right_moves
from ttt_tui.engine.solver import Stop
from ttt_tui.game.position import Position
from ttt_tui.marking.diagnosis import diagnose
from ttt_tui.marking.grade import FunctionCheck, Grade
from ttt_tui.marking.host.assignment import FUNCTIONS, board_of
from ttt_tui.marking.options import CheckOptions
from ttt_tui.marking.runner import EngineRunner, NotRunningError
from ttt_tui.marking.submissions import Submission

_WAY_ON = "--adapter FILE can call an engine of another shape"


def check_engines(
    submissions: Sequence[Submission], options: CheckOptions, go_on: Callable[[float], bool]
) -> list[Grade]:
    """The grades, in the same order. `go_on` is told the share done, and may end the work early.

    The engines run in processes of their own, so threads are enough to keep every core busy.
    """
    total, stopped = len(positions_for(options.side)), threading.Event()
    answers: list[dict[Position, Answer]] = [{} for _ in submissions]

    def check(index: int) -> Grade | None:
        grade = _grade(submissions[index], options, answers[index], stopped.is_set)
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
    submission: Submission, options: CheckOptions, answers: dict[Position, Answer], stop: Stop
) -> Grade:
    if submission.unreadable:
        return Grade(submission, Judgement(Verdict.DOES_NOT_RUN), reason=submission.unreadable)
    if submission.missing and not submission.is_named:
        return _not_checked(submission, submission.missing, options)
    runner = EngineRunner(submission, options, stop)
    try:
        if submission.file:
            runner.start()
            if "minimax" not in runner.loaded["defined"]:
                lack = submission.missing or "it defines no minimax(board)"
                return _not_checked(submission, lack, options)
            if shape := runner.loaded["shape"]:
                return _not_checked(submission, shape, options)
        for position, answer in runner.answers(positions_for(options.side)):
            answers[position] = answer
        if options.adapters and (misfit := _misfit(answers, options.adapters[0])):
            return _not_checked(submission, f"the adapter does not fit it: {misfit}", options)
        judgement = judge(answers, options.side)
        functions = _check_functions(runner, judgement, options) if submission.file else {}
    except NotRunningError as error:
        return Grade(submission, Judgement(Verdict.DOES_NOT_RUN), reason=str(error))
    finally:
        runner.close()
    is_faulty = options.cs50 and any(check.wrong for check in functions.values())
    passed = judgement.verdict is Verdict.PERFECT and not is_faulty
    skipped = runner.loaded.get("skipped", ())
    grade = Grade(
        submission,
        judgement,
        passed,
        functions=functions,
        skipped=skipped,
        adapter=next(iter(options.adapters), None),
    )
    return grade._replace(diagnosis=diagnose(answers)) if grade.has_sound_rules else grade


def _misfit(answers: Mapping[Position, Answer], adapter: Path) -> Fault | None:
    """The first error, if every answer was an error in the adapter's own lines."""
    faults = [
        answer
        for answer in answers.values()
        if isinstance(answer, Fault)
        and answer.kind is FaultKind.EXCEPTION
        and answer.place.startswith(f"{adapter.name},")
    ]
    return faults[0] if faults and len(faults) == len(answers) else None


def _not_checked(submission: Submission, reason: str, options: CheckOptions) -> Grade:
    if submission.file and not options.adapters:
        reason = f"{reason}; {_WAY_ON}"
    return Grade(submission, Judgement(Verdict.NOT_CHECKED), reason=reason)


def _check_functions(
    runner: EngineRunner, judgement: Judgement, options: CheckOptions
) -> dict[str, FunctionCheck]:
    """Without `cs50`, a missing function is no fault, and an adapted engine owes only moves."""
    functions = {}
    untried = FunctionCheck(0, None, FUNCTIONS[:-1])
    if options.adapters and not options.cs50:
        return {"minimax": _with_the_moves(untried, judgement, {})}
    for name in FUNCTIONS:
        if name == "minimax" and judgement.verdict is Verdict.GIVEN_UP:
            functions[name] = untried
        elif name in runner.loaded["defined"]:
            functions[name] = FunctionCheck(**runner.check(name))
        elif options.cs50:
            lack = f"{name} is not defined"
            functions[name] = FunctionCheck(1, lack, spoils_play=False, is_missing=True)
    functions["minimax"] = _with_the_moves(functions["minimax"], judgement, runner.not_tuples)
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
