"""From a save to the simplest mistake on the screen of `ttt-tui debug`, through a real pty.

python -m benchmarks.debugger
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measuring import Pty

SAVES = 7
ENGINES = Path(__file__).parents[1] / "tests" / "engines"


def python_start():
    """The baseline: each check needs a new Python process."""
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", "pass"], check=True)
    return time.perf_counter() - began


def main():
    engine = (ENGINES / "starts_at_zero.py").read_text().replace("@cache\n", "")
    to_the_mistake = []
    to_the_call = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "assignment.py").write_text((ENGINES / "assignment.py").read_text())
        file = Path(folder, "engine.py")
        file.write_text("(")
        with Pty("debug", file) as screen:
            for _ in range(SAVES):
                screen.until(b"SyntaxError")
                screen.listen(0.5)
                saved = time.perf_counter()
                file.write_text(engine)
                to_the_mistake.append(screen.until(b"Mistake 1 of") - saved)
                if b"first wrong" not in screen.output:
                    screen.until(b"first wrong")
                to_the_call.append(time.perf_counter() - saved)
                file.write_text("(")
    for label, seconds in (
        ("Starting Python", [python_start() for _ in range(SAVES)]),
        ("From a save to the simplest mistake", to_the_mistake),
        ("From a save to the first wrong call", to_the_call),
    ):
        print(f"{label}: median {statistics.median(seconds):.2f} s, least {min(seconds):.2f} s")


if __name__ == "__main__":
    main()
