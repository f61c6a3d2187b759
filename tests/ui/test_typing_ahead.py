"""Over a slow link keys arrive together. They must do just what they do one at a time."""

import asyncio
import random

import pytest
from textual.events import Resize
from textual.geometry import Size

from tests.terminal import DOWN, ENTER, LEFT, RIGHT, UP, Terminal
from tests.ui.driving import LOST, playing
from ttt_tui.cli.main import main
from ttt_tui.engine.engine import Engine
from ttt_tui.ui.terminal.escape_sequences import ESCAPE, SequenceSplitter
from ttt_tui.ui.terminal.terminal_events import parse
from ttt_tui.ui.thinker import Thinker

BACKSPACE = "\x7f"
SELECT_TO_THE_LEFT_END = "\x1b[1;2H"
AZERTY_3 = "\x1b[57441;2u\x1b[34;2;51u"
"""In the kitty protocol: Shift, and then the key that gives 3 with it."""


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def plain(text):
    """Without the marks of mistakes, or the spaces that line a table up."""
    return " ".join(text.replace("?", " ").split())


def click(column, row):
    return f"\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"


USUAL = {
    "board": ("1u" + pasted("1q") + "c" + AZERTY_3 + ENTER, "1. X c3"),
    "dialog": ("1n" + ENTER + "9n" + ESCAPE + "5", "1. X c3  O b2"),
    "field": ("ob2 aq" + BACKSPACE + "1" + ENTER, "1. X b2  O a1"),
    "click": ("5" + click(10, 6) + "u9", "1. X b2  O c3"),
}
"""One of each way in which input reaches the app: the keys, and what the screen then shows."""

MORE = {
    "cell's name": (RIGHT + "b2" + ENTER, "1. X b2"),
    "choices": ("n" + DOWN * 2 + LEFT + ENTER + UP + ENTER, "1. O b1"),
    "help": ("?" + ENTER + "3", "1. X c1"),
    "position": ("oX../.O./..." + ENTER + "9", "1. X c3"),
    "three rows": ("oX|_|_\r_|O|_\r_|_|_\r3", "1. X c1"),
    "paste in a field": ("o" + pasted("b2 a1") + ENTER, "1. X b2  O a1"),
    "bound letters in a field": ("onachos" + ENTER, "found 'nachos'"),
    "selection": ("oX|_|_" + SELECT_TO_THE_LEFT_END + "\r_|O|_\r_|_|_\r3", "1. X c1"),
    "click in a field": ("oab2" + click(5, 11) + "\x1b[3~" + ENTER, "1. X b2"),
    "click first": (click(10, 6) + "9", "1. X a1  O c3"),
    "full field": (
        "o" + pasted("?" * 5000) + SELECT_TO_THE_LEFT_END + pasted("c3") + ENTER,
        "1. X c3",
    ),
    "flood": ((LEFT + RIGHT) * 40 + RIGHT + DOWN + ENTER, "1. X c3"),
}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        *(pytest.param(*case, id=name) for name, case in USUAL.items()),
        *(pytest.param(*case, id=name) for name, case in MORE.items()),
    ],
)
async def test_keys_in_one_read(keys, words):
    async with playing(side="both") as user:
        await user.send(*(event for each in SequenceSplitter().feed(keys) for event in parse(each)))
        await user.until(lambda: plain(words) in plain(user.text))


def test_a_real_terminal_takes_keys_and_an_escape_but_no_key_after_a_quit(capsys):
    with Terminal("--as", "both") as terminal:
        terminal.wait_for("X to move")
        terminal.send((LEFT + RIGHT) * 4 + RIGHT + DOWN + ENTER + f"1un{ESCAPE}2{ESCAPE}\x035")
        assert terminal.wait_for_exit() == 0
    assert main(["games"]) == 0
    assert 'review "c3 b1"' in capsys.readouterr().out


async def test_a_key_after_a_resume_goes_to_that_game():
    async with playing(side="both") as user:
        await user.press("5 n enter g")
        await user.press_at_once("z 1")
        await user.settle()
        assert user.board == "O../.X./..."


async def test_two_enters_and_an_escape_while_trying_again():
    async with playing(**LOST) as user:
        await user.press("g enter enter 5")
        await user.press_at_once("enter enter escape")
        await user.settle()
        assert user.app.is_running
        assert "O b2" in user.words_in("MoveLog")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
async def test_random_keys_at_once_and_one_at_a_time(seed):
    """No key here needs an answer from the engine, for that takes time."""
    choices = [*"123456789abcuuromsn?", *["left", "right", "up", "down", "enter", "escape"] * 2]
    keys = " ".join(random.Random(seed).choices(choices, k=20)).replace(" n ", " n escape ")

    def state(user):
        return list(map(type, user.app.screen_stack)), user.match.tree

    async with playing(side="both") as user:
        await user.press(keys)
        wanted = state(user)
    async with playing(side="both") as user:
        await user.press_at_once(keys)
        await user.settle()
        assert state(user) == wanted


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4, 25))
async def test_bursts_of_keys_and_sizes_across_all_screens(seed):
    rng = random.Random(seed)
    keys = [*"123456789abcfhjklurisnoyvptgwmxz+-?!=.", *["enter", "escape", "down"] * 4]
    keys += ["left", "right", "up", "home", "end", "space", "tab", "pagedown", "ctrl+p"]
    async with playing(seconds=0.02, thinker=Thinker(Engine(), 0.05), guest=True) as user:
        for tab in "vptg" * 3:
            if rng.random() < 0.3:
                size = Size(rng.randint(1, 140), rng.randint(1, 45))
                await user.send(Resize(size, size))
            await user.press_at_once(
                " ".join(["escape", tab, *rng.choices(keys, k=rng.randint(1, 9))])
            )
            await asyncio.sleep(0)
            assert "engine failed" not in user.text
        assert user.app.is_running
        for position, analysis in user.workspace.findings.analyses.items():
            assert tuple(analysis.moves) == position.moves


async def test_page_keys_in_a_list_that_has_no_layout_yet():
    async with playing() as user:
        await user.press_at_once("ctrl+p pagedown pageup escape p down pagedown pageup")
        await user.settle()
        assert user.app.is_running
