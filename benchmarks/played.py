"""`check` and `debug` on a console game with plain minimax, beside what its own search needs.

python -m benchmarks.played
"""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks import yardstick
from benchmarks.commands import TTT_TUI, seconds_of
from benchmarks.measuring import Pty

GAME = Path(__file__).parents[1] / "tests" / "engines" / "console_game.py"
PLAIN = GAME.read_text().replace("@cache\n", "")
FAULTY = PLAIN.replace("best = -2 if is_mine else 2", "best = 0")
RUNS = 3


def own_seconds():
    """The processor time for its move in each position that a person can bring it to."""
    game = {"__name__": "game"}
    exec(PLAIN, game)
    began = time.process_time()
    layer = {" " * 9}
    while layer:
        answered = (game["placed"](cells, game["choose"](cells), "#") for cells in layer)
        layer = {
            game["placed"](cells, index, "@")
            for cells in answered
            if not game["has_won"](cells, "#")
            for index in game["free"](cells)
        }
    return time.process_time() - began


def check_seconds(file):
    """By the clock, since a confined program's processor time is not counted for its parent."""
    file.write_text(PLAIN)
    began = time.perf_counter()
    seconds_of(TTT_TUI, "check", file)
    return time.perf_counter() - began


def debug_seconds(file):
    file.write_text("(")
    with Pty("debug", file) as screen:
        screen.until(b"SyntaxError")
        screen.listen(0.5)
        saved = time.perf_counter()
        file.write_text(FAULTY)
        return screen.until(b"Mistake 1 of") - saved


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.py")
        runs = [
            (yardstick.seconds(), own_seconds(), check_seconds(file), debug_seconds(file))
            for _ in range(RUNS)
        ]
    unit, own, check, debug = map(statistics.median, zip(*runs, strict=True))
    print(f"Its own search, in all its positions: {own / unit:.1f} yardsticks")
    print(f"check: {check / unit:.1f} yardsticks")
    print(f"debug, from a save to the first mistake: {debug / unit:.1f} yardsticks")
