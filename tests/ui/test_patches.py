"""Whatever is sent to the terminal piecemeal must add up to the screen that Textual would draw."""

import random

import pytest
from textual.drivers.headless_driver import HeadlessDriver

from tests.terminal import Emulator
from tests.ui.driving import playing
from ttt_tui.engine.engine import Engine
from ttt_tui.ui.thinker import Thinker

KEYS = [*"12359ursinovptgmx?", *["left", "right", "up", "down", "enter", "escape"] * 4]
LARGEST = (130, 40)


class EmulatedDriver(HeadlessDriver):
    is_headless = False

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.terminal = Emulator(*LARGEST)

    def write(self, data):
        self.terminal.feed(data.replace("\n", "\r\n").encode())


def looks(terminal, size):
    """Each character, with its colours."""
    return [[terminal.screen.buffer[y][x] for x in range(size.width)] for y in range(size.height)]


def drawn_afresh(app):
    terminal = Emulator(*LARGEST)
    lines = [strip.render(app.console) for strip in app.screen._compositor.render_strips()]
    terminal.feed("\r\n".join(lines).encode())
    return looks(terminal, app.size)


async def catches_up(user):
    terminal = user.app._driver.terminal
    await user.until(lambda: looks(terminal, user.app.size) == drawn_afresh(user.app))


@pytest.mark.parametrize("seed", range(3))
async def test_random_keys_and_sizes_leave_nothing_stale(seed):
    rng = random.Random(seed)
    options = {"driver": EmulatedDriver, "seconds": 0.02, "thinker": Thinker(Engine(), 0.05)}
    async with playing(pace=1000, **options) as user:  # So that no screen runs on by itself.
        for _ in range(30):
            if rng.random() < 0.15:
                await user.pilot.resize_terminal(*(rng.randint(4, most) for most in LARGEST))
            await user.pilot.press(*rng.choices(KEYS, k=rng.randint(1, 2)))
            await catches_up(user)


async def test_an_arrow_key_sends_under_a_kilobyte():
    async with playing(driver=EmulatedDriver) as user:
        await catches_up(user)
        terminal, keys = user.app._driver.terminal, ["right", "down", "left", "up"]
        terminal.output = b""
        for key in keys:
            await user.press(key)
            await catches_up(user)
        assert 0 < len(terminal.output) / len(keys) < 1000


async def test_a_change_during_a_batch_of_updates_is_not_lost():
    async with playing(driver=EmulatedDriver) as user:
        with user.app.batch_update():
            user.screen.say("Held back.")
            earlier = user.app._patched_at
            await user.until(lambda: user.app._patched_at > earlier)
        await catches_up(user)
        assert "Held back." in user.app._driver.terminal.text
