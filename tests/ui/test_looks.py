"""A picture of each screen. After `pytest --snapshot-update`, open each one that has changed."""

import pytest

from tests.rooms.members import Member
from tests.ui.driving import LOST, playing
from tests.ui.test_approximations import approximating
from tests.ui.test_room import visiting
from tests.ui.test_tree import LESSON, SMALL, exploring
from ttt_tui.console.charset import Charset
from ttt_tui.rooms.rooms import Rooms

SIX = {"moves": "c3 a1 d4 f6", "rules": {"size": (6, 6), "k": 3}}
SCREENS = {
    "game": ({"moves": "a1 b1"}, ""),
    "coach": ({"moves": "a1", "side": "o"}, "! 2"),
    "ending": (LOST, ""),
    "six": (SIX, "b 2"),
    "new": ({}, "n down"),
    "open": ({}, "o b 9 enter"),
    "help": ({}, "?"),
    "analyze": (LOST, "v left 5 9"),
    "puzzles": ({}, "p right"),
    "puzzle": ({}, "p end enter i i"),
    "games": ({}, "1 2 4 m 5 g down"),
    "tree": ({"moves": "a1 b1"}, "t right down right right right"),
    "table": ({"moves": "a1 b1 b2 c3"}, "t m down down"),
}
sizes = pytest.mark.parametrize("size", [(80, 24), (40, 12)], ids=["80x24", "40x12"])


@sizes
@pytest.mark.parametrize("name", SCREENS)
async def test_screen(check, name, size):
    options, keys = SCREENS[name]
    async with playing(size=size, **options) as user:
        await user.press(keys)
        check(user)


@pytest.mark.parametrize(
    ("tree", "keys"),
    [
        (SMALL, "right down right right right"),
        (LESSON, "right down right right right"),
        (SMALL, "z enter"),
    ],
    ids=["numbers", "lesson", "quiz"],
)
async def test_explorer(check, tree, keys):
    async with exploring(tree) as user:
        await user.press(keys)
        check(user)


async def test_approximations(check):
    async with approximating() as user:
        await user.press("m m i")
        check(user)


@sizes
async def test_room(check, size):
    rooms = Rooms()
    async with visiting(rooms, ("den", ""), size=size) as user:
        bob = Member(rooms, "bob").ask("join", "den", "")
        await user.press("5")
        bob.ask("play", 0).ask("leave")
        await user.settle()
        check(user)


@sizes
async def test_invitation(check, size):
    async with visiting(Rooms(), ("den", ""), size=size) as user:
        check(user)


async def test_large(check):
    async with playing(moves="a1 b1", size=(160, 45)) as user:
        check(user)


async def test_light(check):
    async with playing(moves="a1 b1") as user:
        await user.press("x")
        check(user)


async def test_ascii_without_colour(check, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(moves="a1 b1", charset=Charset.ASCII) as user:
        check(user)
