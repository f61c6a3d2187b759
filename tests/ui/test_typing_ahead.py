"""Over a slow link keys arrive together. They must do just what they do one at a time."""

import random

import pytest

from tests.command import run
from tests.terminal import DOWN, ENTER, LEFT, RIGHT, UP, Terminal
from tests.ui.driving import playing

BACKSPACE, SELECT_TO_THE_LEFT_END = "\x7f", "\x1b[1;2H"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def click(column, row):
    return f"\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"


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
        ("oX|_|_" + SELECT_TO_THE_LEFT_END + "\r_|O|_\r_|_|_\r3", "1. X c1"),
        ("oab2" + click(5, 9) + "\x1b[3~" + ENTER, "1. X b2"),
        (click(10, 6) + "9", "1. X a1   O c3"),
        ("5" + click(10, 6) + "u9", "1. X b2   O c3"),
        pytest.param("\x1b[<35;9;9M\x1b[<35;8;9M" * 100 + "9", "1. X c3", id="hovering"),
        pytest.param(
            "o" + pasted("?" * 5000) + SELECT_TO_THE_LEFT_END + pasted("c3") + ENTER,
            "1. X c3",
            id="a full field",
        ),
        pytest.param((LEFT + RIGHT) * 200 + RIGHT + DOWN + ENTER, "1. X c3", id="flood"),
    ],
)
def test_keys_in_one_write(keys, words):
    with Terminal("--as", "both") as terminal:
        terminal.wait_for("X to move")
        terminal.send(keys)
        terminal.wait_for(words)


def test_a_key_after_a_quit_is_not_obeyed():
    with Terminal("--as", "both", "--moves", "a1") as terminal:
        terminal.wait_for("O to move")
        terminal.send("q5")
        assert terminal.wait_for_exit() == 0
    listed = run("games")
    assert listed.returncode == 0
    assert 'review "a1"' in listed.stdout


async def test_a_game_is_resumed_once_the_screen_that_opened_meanwhile_has_closed():
    async with playing(side="both") as user:
        await user.press("5 n enter g")
        await user.press_at_once("r question_mark")
        await user.settle()
        assert "Help" in user.text
        await user.press("escape")
        await user.sees("1. X b2")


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
        await user.press_at_once(" ".join(keys))
        assert state(user) == wanted
