"""Kills the real process in the middle of a game."""

import re
import sqlite3
import time
from contextlib import closing

from tests.command import PATIENCE
from tests.terminal import Terminal
from ttt_tui.store.database import FILE_NAME
from ttt_tui.store.store import Store

CELLS = [f"{column}{row}" for column in "abcdef" for row in range(1, 7)]


def play_and_kill(home, rng, at_once=False):
    """Returns how many moves the screen had shown, and how many the store then has.

    The moves are played against the engine, or else five are sent in one write.
    """
    home.mkdir(exist_ok=True)
    seats = ("--as", "both") if at_once else ("--level", "medium")
    options = ("--size", "6x6", "--k", "6", *seats)
    began = time.time()
    with Terminal(*options, env={"TTT_TUI_HOME": str(home)}, size=(130, 45)) as terminal:

        def shown():
            return set(re.findall(r"\b[XO] ([a-f][1-6])\b", terminal.text))

        terminal.wait_for("quit")
        if at_once:
            terminal.send("".join(f"{cell}\r" for cell in rng.sample(CELLS, 5)))
            terminal.wait_until(shown)
        for turn in range(0 if at_once else rng.randint(1, 4)):
            terminal.wait_until(lambda turn=turn: len(shown()) == 2 * turn)
            terminal.send(rng.choice(sorted(set(CELLS) - shown())) + "\r")
        time.sleep(rng.uniform(0, 0.06))  # This picks the moment, and waits for nothing.
        terminal.process.kill()
        terminal.wait_for_exit()
        count = len(shown())
    store = Store(home)
    latest = [saved for saved in store.games(1).result(PATIENCE) if saved.time > began]
    assert store.close(PATIENCE)
    assert not store.troubles
    with closing(sqlite3.connect(home / FILE_NAME)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return count, len(latest[0].match.game.moves) if latest else 0
