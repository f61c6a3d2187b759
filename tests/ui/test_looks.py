"""Pictures of the game's screens. After `pytest --snapshot-update`, open each that has changed."""

import pytest

from tests.store.test_store import copy_version
from tests.ui.driving import LOST, playing
from ttt_tui.console.charset import Charset
from ttt_tui.play.settings import Settings
from ttt_tui.store.store import Store

sizes = pytest.mark.parametrize("size", [(80, 24), (40, 12)], ids=["80x24", "40x12"])


async def check_each(check, user, **keys_to_each_picture):
    for name, keys in keys_to_each_picture.items():
        await user.press(keys)
        check(user, name)


@sizes
async def test_play(check, size):
    async with playing(size=size, settings=Settings()) as user:
        await check_each(check, user, first="", new="n", game="escape 1", coach="! 2 4")


@sizes
async def test_after_a_game(check, size):
    async with playing(size=size, **LOST) as user:
        await check_each(check, user, ending="", analyze="v", help="?")


@sizes
async def test_lists(check, home, size):
    copy_version(2, home)
    async with playing(size=size, store=Store(home)) as user:
        await check_each(check, user, games="g", puzzles="p", puzzle="enter i")


@sizes
async def test_six_by_six(check, size):
    async with playing(size=size, moves="c3 a1 d4 f6", rules={"size": (6, 6), "k": 3}) as user:
        await check_each(check, user, game="b 2", open="o b 9 enter")


async def test_large_and_light(check):
    async with playing(moves="a1 b1", size=(160, 45)) as user:
        await check_each(check, user, play="x", analyze="v")


async def test_ascii_without_colour(check, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(moves="a1 b1", charset=Charset.ASCII) as user:
        check(user)


@pytest.mark.parametrize("board", [(3, 3), (5, 5)])
async def test_the_first_screen_shows_every_panel_whole_at_any_height(board):
    async with playing(rules={"size": board}, size=(120, 24), settings=Settings()) as user:
        for height in (24, 30, 34, 35, 37, 45):
            await user.pilot.resize_terminal(120, height)
            await user.settle()
            side = user.screen.query_one("#side")
            assert side.displayed_children[-1].region.bottom <= side.region.bottom, height
