"""Checks one engine from start to finish, or many at once, one for each core."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from ttt_tui.checker.asking import OnAnswer
from ttt_tui.checker.findings import Finding, sentences
from ttt_tui.checker.fitting import is_the_assignment, open_engine, read, trial_faults
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.grading import grade_a_game, grade_an_engine
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.played.playing import Replay
from ttt_tui.checker.process import NoEngineError, NotRunningError
from ttt_tui.checker.programs import Program, program_of
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.judgement import Judgement, positions_for
from ttt_tui.engine.solver import Stop, StoppedError, never

_MOST_STARTS = 3


def check_engine(
    submission: Submission,
    options: CheckOptions,
    stop: Stop = never,
    on_answer: OnAnswer = lambda *_: None,
) -> Grade:
    """`on_answer` hears each answer as it comes. Raises `StoppedError`."""
    try:
        return _grade(submission, options, stop, on_answer)
    except NotRunningError as error:
        fault = error.fault
        finding = fault and Finding(sentences(str(error)), fault.function, fault.file, fault.line)
        return Grade(
            submission,
            Judgement(error.verdict),
            options,
            str(error),
            error.package,
            needs_an_adapter=isinstance(error, NoEngineError),
            finding=finding,
        )


def game_to_play(submission: Submission, options: CheckOptions) -> Program:
    """A game may have the names that CS50 has, and another board. Raises `NotRunningError`."""
    if not submission.file or options.adapters:
        return Program([], None)
    if is_the_assignment(read(submission.file)):
        return Program([] if options.cs50 else program_of(submission).starts, None)
    return program_of(submission)


def _grade(submission: Submission, options: CheckOptions, stop: Stop, on_answer: OnAnswer) -> Grade:
    """A game's own `minimax(board)` may want another kind of board, and then the game is played."""
    program = game_to_play(submission, options)
    try:
        with open_engine(submission, options, stop) as runner:
            faults, legal = trial_faults(runner) if program.starts or program.window else ([], 0)
            if not faults or (legal and not program.starts):
                return grade_an_engine(runner, on_answer)
        lack = "its minimax() does not give a legal move for each of CS50's boards"
    except NoEngineError as error:
        lack = str(error)
        program = program if options.adapters else program_of(submission)
    except NotRunningError:
        if not program.starts:
            raise
        lack = "it can't be imported"
    errors = []
    for start in program.starts[:_MOST_STARTS]:
        try:
            with Replay(submission._replace(file=start), options, stop) as game:
                return grade_a_game(game, on_answer)._replace(submission=submission)
        except NotRunningError as error:
            errors.append(error)
    if program.window:
        raise NoEngineError(
            f"{lack}, and its game is in a window ({program.window}), which can't be played"
        )
    if errors:
        raise errors[0]
    raise NoEngineError(f"{lack}, and it starts no game that asks for input()")


def check_engines(
    submissions: Sequence[Submission], options: CheckOptions, go_on: Callable[[float], bool]
) -> list[Grade]:
    """The finished grades, in order. `go_on` is told the share done, and may end the work early.

    The engines run in processes of their own, so threads are enough to keep every core busy.
    """
    total = len(positions_for(options.side))
    stopped = threading.Event()
    asked = [0] * len(submissions)

    def check(index: int) -> Grade | None:
        def count(*_: object) -> None:
            asked[index] = min(asked[index] + 1, total)

        try:
            return check_engine(submissions[index], options, stopped.is_set, count)
        except StoppedError:
            return None
        finally:
            asked[index] = total

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(check, index) for index in range(len(submissions))]
        try:
            while wait(jobs, 0.1).not_done and go_on(sum(asked) / total / len(jobs)):
                pass
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)
    return [grade for job in jobs if not job.cancelled() and (grade := job.result())]
