"""Kills the real game at a random moment, 100 times, always with the same store.

python -m benchmarks.kill_stress
"""

import os
import random
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.measuring import ENVIRONMENT
from tests.play.killing import play_and_kill

if __name__ == "__main__":
    os.environ |= ENVIRONMENT
    with tempfile.TemporaryDirectory() as home:
        runs = [play_and_kill(Path(home), random.Random(seed)) for seed in range(100)]
    missing = Counter(max(0, shown - saved) for shown, saved in runs)
    print(
        "The store opened every time. Runs, by the moves that were shown but not saved:",
        dict(missing),
    )
    raise SystemExit(max(missing) > 1)
