"""Checks many engines at once, one for each core."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from ttt_tui.grading.grade import Grade, grade, right_moves
from ttt_tui.grading.interview import Interview, Limits
from ttt_tui.grading.submissions import Submission


def mark(
    submissions: Sequence[Submission],
    limits: Limits,
    zero_based: bool,
    go_on: Callable[[float], bool],
) -> list[Grade]:
    """The grades, in the same order. `go_on` is told the share done, and may end the work early.

    The engines run in processes of their own, so threads are enough to keep every core busy.
    """
    positions, stopped = list(right_moves()), threading.Event()
    asked = [0] * len(submissions)

    def check(index: int) -> Grade | None:
        answers, submission = {}, submissions[index]
        interview = Interview(submission, limits, zero_based, stopped.is_set)
        for position, answer in interview.answers(positions):
            answers[position] = answer
            asked[index] += 1
        asked[index] = len(positions)
        return None if stopped.is_set() else grade(submission.name, answers)

    with ThreadPoolExecutor(_cores()) as pool:
        jobs = [pool.submit(check, index) for index in range(len(submissions))]
        try:
            while wait(jobs, 0.1).not_done and go_on(sum(asked) / len(positions) / len(asked)):
                pass
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)
    return [result for job in jobs if not job.cancelled() and (result := job.result())]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
