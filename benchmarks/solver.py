"""How long the search takes to prove every move, in yardsticks of CPU time, from empty tables.

python -m benchmarks.solver [openings] [empty] [endurance]    all three parts, unless some are named
"""

import random
import resource
import statistics
import sys
import time
from typing import NamedTuple

from benchmarks import yardstick
from ttt_tui.engine.engine import MEGABYTES
from ttt_tui.engine.search.search import Search
from ttt_tui.engine.solver import final_analysis
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules

OPENINGS = 12
SEEDS = (2, 3, 4, 5)
"""Each gives a draw of openings. The search was tuned on none of them."""
EMPTY_BOARDS = [
    Rules(4, 4, 4),
    Rules(5, 5, 5),
    Rules(5, 5, 4),
    Rules(6, 5, 4),
    Rules(6, 6, 4),
    Rules(6, 6, 5),
    Rules(4, 4, 4, misere=True),
    Rules(5, 4, 4, misere=True),
]
ENDURANCE_SECONDS = 120


class Timing(NamedTuple):
    """The yardsticks until each move had its score, and until all had their plies as well."""

    scores: list[float]
    plies: float


def random_openings(rules, count, seed):
    """Positions with one, two and three marks in turn."""
    rng = random.Random(seed)
    for index in range(count):
        position = Position(rules)
        for _ in range(index % 3 + 1):
            position = position.play(rng.choice(position.moves))
        yield position


def timed(position):
    before = yardstick.estimate()
    began = time.process_time()
    scores = []
    for analysis in Search(position.rules, MEGABYTES).analyze(position):
        elapsed = time.process_time() - began
        scores += [elapsed] * (analysis.scored - len(scores))
    # A shared machine's speed drifts, so each position has a yardstick of its own.
    unit = (before + yardstick.estimate()) / 2
    return Timing([seconds / unit for seconds in scores], elapsed / unit)


def median_and_slowest(times):
    return f"median {statistics.median(times):.2f}, slowest {max(times):.2f}"


def openings():
    for rules in (Rules(5, 5, 4), Rules(6, 6, 4)):
        draws = [list(map(timed, random_openings(rules, OPENINGS, seed))) for seed in SEEDS]
        timings = [timing for draw in draws for timing in draw]
        print(f"{rules.width}x{rules.height} k{rules.k}, {len(SEEDS)} draws of {OPENINGS} openings")
        for limit in (1, 3):
            shares = ", ".join(f"{share_scored(draw, limit):.0%}" for draw in draws)
            print(
                f"  moves with a score after {limit}: {share_scored(timings, limit):.0%} ({shares})"
            )
        print("  every score:", median_and_slowest([max(t.scores) for t in timings]))
        print("  with plies: ", median_and_slowest([t.plies for t in timings]))


def share_scored(timings, limit):
    return statistics.mean(score <= limit for timing in timings for score in timing.scores)


def empty():
    for rules in EMPTY_BOARDS:
        print(f"Empty {rules}: {timed(Position(rules)).plies:.3f}")


def endurance():
    """A search that never ends: how seldom it polls its stop, and how much memory it takes."""
    began = time.process_time()
    last_poll = began
    longest_wait = 0

    def stop():
        nonlocal last_poll, longest_wait
        now = time.process_time()
        longest_wait = max(longest_wait, now - last_poll)
        last_poll = now
        return now - began > ENDURANCE_SECONDS

    rules = Rules(6, 6, 4, misere=True)
    final_analysis(Search(rules, MEGABYTES), Position(rules), stop)
    print(
        f"{ENDURANCE_SECONDS} s of 6x6 misère: {peak_megabytes():.0f} MB, "
        f"and a stop waits {longest_wait * 1000:.0f} ms at most"
    )


def peak_megabytes():
    units_in_a_megabyte = 1e6 if sys.platform == "darwin" else 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_in_a_megabyte


PARTS = {"openings": openings, "empty": empty, "endurance": endurance}

if __name__ == "__main__":
    print(f"A yardstick: {yardstick.seconds():.2f} s")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
