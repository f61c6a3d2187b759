"""What confinement adds to an engine's start, from making its copy to removing it.

Run: python -m benchmarks.confinement
"""

import sys
import time
from pathlib import Path
from statistics import median

from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.runner import EngineRunner
from ttt_tui.checker.submissions import Submission
from ttt_tui.engine.solver import never
from ttt_tui.game.position import Position

ENGINE = Path(__file__).parents[1] / "tests" / "engines" / "class" / "sighted.py"
SUBMISSIONS = (
    Submission("a file", ENGINE),
    Submission("a command", command=(sys.executable, "-c", "print('b2'); input()")),
)
ROUNDS = 40


def start(submission, is_confined):
    began = time.perf_counter()
    with EngineRunner(submission, CheckOptions(is_confined=is_confined), never) as runner:
        runner.start() if submission.file else runner.answer(Position())
    return 1000 * (time.perf_counter() - began)


if __name__ == "__main__":
    for submission in SUBMISSIONS:
        pairs = [(start(submission, False), start(submission, True)) for _ in range(ROUNDS)]
        free, confined = map(median, zip(*pairs, strict=True))
        print(f"{submission.name}: {free:.0f} ms unconfined, {confined:.0f} ms confined")
