"""Over a slow link keys arrive together. They must do just what they do one at a time."""

import random

import pytest
from textual.events import Key

from tests.terminal import DOWN, ENTER, LEFT, RIGHT, UP, Terminal
from tests.ui.driving import playing

BACKSPACE = "\x7f"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("1u5", "1. X b2"),
        (RIGHT + "b2" + ENTER, "1. X b2"),
        ("1n" + ENTER + "9", "1. X c3"),
        ("n" + DOWN * 2 + LEFT + ENTER + UP + ENTER, "1. O b1"),
        ("?" + ENTER + "3", "1. X c1"),
        ("oX../.O./..." + ENTER + "9", "1. X c3"),
        ("ob2 aq" + BACKSPACE + "1" + ENTER, "1. X b2   O a1"),
        ("oX|_|_\r_|O|_\r_|_|_\r3", "1. X c1"),
        ("o" + pasted("b2 a1") + ENTER, "1. X b2   O a1"),
        ("onachos" + ENTER, "found 'nachos'"),
        (pasted("1q") + "9", "1. X c3"),
        pytest.param((LEFT + RIGHT) * 200 + RIGHT + DOWN + ENTER, "1. X c3", id="flood"),
    ],
)
def test_keys_in_one_write(keys, words):
    with Terminal("--as", "both") as terminal:
        terminal.wait_for("X to move")
        terminal.send(keys)
        terminal.wait_for(words)


@pytest.mark.parametrize("seed", range(3))
async def test_random_keys_at_once_and_one_at_a_time(seed):
    """No key here gives the engine a move to make, for that takes time."""
    choices = [*"123456789abcuuromts", *["left", "right", "up", "down", "enter", "escape"] * 2]
    keys = random.Random(seed).choices(choices, k=40)

    def state(user):
        game = user.app.screen_stack[0]
        return list(map(type, user.app.screen_stack)), game.game, game.cursor

    async with playing(side="both") as user:
        await user.press(" ".join(keys))
        wanted = state(user)
    async with playing(side="both") as user:
        done = []
        for key in keys:
            user.app.post_message(Key(key, key if len(key) == 1 else None))
        user.app.call_later(done.append, True)
        await user.until(lambda: done)
        assert state(user) == wanted
