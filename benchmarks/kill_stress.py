"""Kills the real game at a random moment, again and again, always with the same store.

python -m benchmarks.kill_stress [RUNS]
"""

import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.measuring import ENVIRONMENT
from tests.store.killing import play_and_kill

if __name__ == "__main__":
    os.environ |= ENVIRONMENT
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 100)
    print("Runs, by the moves that were shown but not saved:")
    for name, at_once in (("Against the engine", False), ("Five moves in one write", True)):
        with tempfile.TemporaryDirectory() as home:
            runs = [play_and_kill(Path(home), random.Random(seed), at_once) for seed in seeds]
        missing = Counter(max(0, shown - saved) for shown, saved in runs)
        print(f"{name}: {dict(sorted(missing.items()))}", flush=True)
    print("The store opened every time.")
