"""The full-screen game through a real pty, beside a plain Textual app.

python -m benchmarks.screen
"""

import statistics
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks import yardstick
from benchmarks.measuring import Pty, first_frame, spread
from tests.terminal import DOWN, LEFT, RIGHT, UP
from ttt_tui.game.game import Game
from ttt_tui.game.tree import GameTree
from ttt_tui.play.match import Match
from ttt_tui.store import database, rows

ROUND_TRIP = (RIGHT, DOWN, LEFT, UP)
STARTS = 11


def press(label, game, keys, count, quiet=0.03):
    busy = game.processor_seconds
    seconds, sizes = zip(*(game.key(key, quiet) for key in islice(cycle(keys), count)), strict=True)
    busy = game.processor_seconds - busy
    print(
        f"{label}: {spread(seconds)}; {busy / count * 1000:.1f} ms of the processor; "
        f"{statistics.mean(sizes):,.0f} bytes, at most {max(sizes):,}"
    )
    return statistics.median(seconds)


def keys_and_memory():
    with Pty(command=[sys.executable, "-m", "benchmarks.plain_app"]) as plain:
        plain.listen(2)
        press("A key in the plain app", plain, (RIGHT, LEFT), 40, quiet=0.15)
    with Pty() as game:
        game.listen(2)
        press("An arrow key", game, ROUND_TRIP, 200)
        print(f"Idle for 3 s: {game.listen(3)} bytes")
        before = game.megabytes
        for key in islice(cycle(ROUND_TRIP), 1000):
            game.key(key, quiet=0.015)
        print(f"Resident: {before:.1f} MB, and {game.megabytes:.1f} MB after 1,000 more keys")
    with Pty("--size", "6x6", "--misere") as game:
        game.listen(1.5)
        press("An arrow key while 6x6 misère is searched", game, ROUND_TRIP, 100)


def steps():
    """Steps in the explorer, forwards and back, beside as many keys in the game."""
    medians = []
    for label, arguments, marker, count in (
        ("An arrow key in the game", [], b"quit", 0),
        ("A step on the first tree", ["tree"], b"minimax needs", 21),
        ("A step on the empty board", ["tree", ".../.../..."], b"minimax needs", 100),
    ):
        with Pty(*arguments) as game:
            game.until(marker)
            game.listen(1)
            keys = (RIGHT,) * count + (LEFT,) * count or ROUND_TRIP
            medians.append(press(label, game, keys, 200, quiet=0.05))
    print("A step against a key:", *(f"{step / medians[0]:.2f}" for step in medians[1:]))


def tree():
    unit = yardstick.seconds()
    with Pty("tree", ".../.../...", "--algorithm", "minimax") as game:
        opened = game.until(b"search starts") - game.began
        game.send("\x1b[F")
        ended = game.until(b"Node 549,946 of") - game.began - opened
        print(
            f"Minimax's tree: open {opened:.2f} s after the start, "
            f"at its end in {ended / unit:.1f} yardsticks, {game.megabytes:.0f} MB"
        )
    with Pty("tree", ".../.../...", "--algorithm", "minimax") as game:
        game.until(b"search starts")
        press("A step while that tree is recorded", game, (RIGHT,), 25, quiet=0.01)


def start_up(empty, full):
    for home, games in ((empty, 0), (full, 10_000)):
        file = database.connect(Path(home, database.FILE_NAME))
        file.execute("BEGIN")
        for number in range(games):
            rows.write_game(
                file, rows.SavedGame(number, Match(GameTree(Game(moves=(0, 4, 1, 2, 3, 6)))))
            )
        file.execute("COMMIT")
        file.close()

    footer = [sys.executable, "-m", "benchmarks.footer_app"]
    runs = [
        (first_frame(command=footer), first_frame(home=empty), first_frame(home=full))
        for _ in range(STARTS)
    ]
    baseline, fresh, stored = map(statistics.median, zip(*runs, strict=True))
    print(f"First frame: {fresh * 1000:.0f} ms, {fresh / baseline:.2f} times the footer's")
    print(f"With 10,000 stored games: {stored / fresh - 1:+.1%}")


if __name__ == "__main__":
    keys_and_memory()
    steps()
    tree()
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        start_up(one, other)
