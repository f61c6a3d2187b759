"""The table, and the commands that scripts use.

python -m benchmarks.commands
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
import timeit
from pathlib import Path

import psutil

from benchmarks import yardstick
from ttt_tui.engine.judgement import right_moves
from ttt_tui.engine.table import Table
from ttt_tui.game.rules import CLASSIC

TTT_TUI = Path(sysconfig.get_path("scripts"), "ttt-tui")
SPELLINGS = {
    "a line each": lambda rows: "/".join(rows),
    "three rows each": lambda rows: "".join(" ".join(row) + "\n" for row in rows),
    "JSON": lambda rows: str([list(row) for row in rows]).replace("'", '"'),
}


def children_seconds():
    """The CPU time of the processes that have ended."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def seconds_of(*command):
    began = children_seconds()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return children_seconds() - began


def judge(folder):
    rng = random.Random(1)
    positions = [position.rows for position in Table(CLASSIC).positions()]

    def larger():
        marks = "".join(rng.sample("XXXXXOOOOO......", 16))
        return [marks[start : start + 4] for start in range(0, 16, 4)]

    cases = [
        (f"3x3, {name}", write, lambda: rng.choice(positions)) for name, write in SPELLINGS.items()
    ]
    for label, write, board in (*cases, ("4x4, a line each", "/".join, larger)):
        for count in (20_000, 200_000):
            with (file := folder / "boards").open("w") as boards:
                boards.writelines(write(board()) + "\n" for _ in range(count))
            began = children_seconds()
            peak = 0
            process = psutil.Popen(
                [TTT_TUI, "judge", file], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            while process.poll() is None:
                peak = max(peak, process.memory_info().rss)
                time.sleep(0.02)
            rate = count / (children_seconds() - began)
            print(f"judge, {count:,} of {label}: {rate:,.0f} a second, {peak / 1e6:.0f} MB")


def analyze():
    baseline = (sys.executable, "-c", "import argparse, json")
    for options in ([], ["--json"]):
        runs = [
            (seconds_of(*baseline), seconds_of(TTT_TUI, "analyze", "X../.O./...", *options))
            for _ in range(41)
        ]
        python, ours = map(statistics.median, zip(*runs, strict=True))
        print(f"analyze {options}: {ours * 1000:.0f} ms, {ours / python:.2f} times the baseline")


def check(folder, unit):
    """The engine only looks its moves up, so the time is the checker's."""
    moves = {
        str(position).replace("/", ""): divmod(min(right), 3)
        for position, right in right_moves().items()
    }
    (folder / "engine.py").write_text(
        f"MOVES = {moves}\ndef minimax(board):\n"
        "    return MOVES[''.join(mark or '.' for row in board for mark in row)]\n"
    )
    seconds = statistics.median(
        seconds_of(TTT_TUI, "check", folder / "engine.py") for _ in range(5)
    )
    print(f"check: {seconds / unit:.2f} yardsticks")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    unit = yardstick.seconds()
    table = statistics.median(timeit.repeat(lambda: len(Table(CLASSIC)), number=1, repeat=21))
    print(f"A yardstick: {unit:.2f} s\nThe 3x3 table: {table / unit:.3f} yardsticks")
    analyze()
    with tempfile.TemporaryDirectory() as name:
        check(Path(name), unit)
        judge(Path(name))
