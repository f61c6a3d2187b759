"""Checks one engine from start to finish, or many at once, one for each core."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from ttt_tui.checker.asking import OnAnswer, ask_everywhere
from ttt_tui.checker.blame import assign_blame, check_moves
from ttt_tui.checker.calls import pair_words
from ttt_tui.checker.diagnosis import diagnose
from ttt_tui.checker.fitting import open_engine
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.runner import EngineRunner, NoEngineError, NotCheckedError, NotRunningError
from ttt_tui.checker.submissions import Submission
from ttt_tui.checker.tracing import find_first_wrong_call
from ttt_tui.engine.judgement import Judgement, Verdict, positions_for
from ttt_tui.engine.solver import Stop, StoppedError, never
from ttt_tui.game.rules import CLASSIC


def check_engine(
    submission: Submission,
    options: CheckOptions,
    stop: Stop = never,
    on_answer: OnAnswer = lambda *_: None,
) -> Grade:
    """`on_answer` hears each answer as it comes, simplest first. Raises `StoppedError`."""
    try:
        with open_engine(submission, options, stop) as runner:
            return _grade(runner, on_answer)
    except NoEngineError as error:
        judgement = Judgement(Verdict.NOT_CHECKED)
        return Grade(
            submission, judgement, options, str(error), adapter_source=error.adapter_source
        )
    except NotCheckedError as error:
        return Grade(submission, Judgement(Verdict.NOT_CHECKED), options, str(error), error.fault)
    except NotRunningError as error:
        return Grade(submission, Judgement(Verdict.DOES_NOT_RUN), options, str(error), error.fault)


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

    with ThreadPoolExecutor(_cores()) as pool:
        jobs = [pool.submit(check, index) for index in range(len(submissions))]
        try:
            while wait(jobs, 0.1).not_done and go_on(sum(asked) / total / len(jobs)):
                pass
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)
    return [grade for job in jobs if not job.cancelled() and (grade := job.result())]


def _grade(runner: EngineRunner, on_answer: OnAnswer) -> Grade:
    play = ask_everywhere(runner, on_answer)
    tree = find_first_wrong_call(runner, play)
    functions, suspect, own_play = assign_blame(runner, play)
    name = pair_words if runner.submission.file else CLASSIC.name
    return Grade(
        runner.submission,
        play.judgement,
        runner.options,
        functions=functions,
        moves=check_moves(play, runner.options.side),
        suspect=suspect,
        own_judgement=own_play.judgement,
        diagnosis=diagnose(own_play, name, tree if suspect == "minimax" else None),
        call_tree=tree,
        adapter=runner.adapter,
        skipped=runner.loaded.get("skipped", ()),
        failed_cells=runner.loaded.get("failed", ()),
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
