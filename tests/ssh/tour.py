"""A program in which a visitor opens every tab and every dialog, after the server's preloading.

It prints what went wrong, which should be nothing.
"""

import asyncio
import gc
import sys

from tests.ui.visiting import visiting
from ttt_tui.rooms.rooms import Rooms
from ttt_tui.ssh.preloading import preload
from ttt_tui.ui.dialogs.dialog import Dialog, ReadingDialog
from ttt_tui.ui.learn.setting import Setting
from ttt_tui.ui.tabs import LEARN_PARTS, TABS

WAYS_TO_MORE_SCREENS = {
    "play": ["?", "n", "w", "ctrl+p", "y o [ 1 , 漢 ] enter"],
    "puzzles": ["down down down enter"],
    "lessons": ["enter"],
}
"""For each tab, the keys that open a screen over it. A new dialog needs its way here."""


def kinds_of(kind):
    return {each for child in kind.__subclasses__() for each in (child, *kinds_of(child))}


async def tour():
    """Returns the kinds of screen that were opened."""
    opened = set()

    async def look():
        await user.until(lambda: user.screen.is_mounted and user.text.strip())
        opened.add(type(user.screen))

    async def open_and_close(keys):
        first = user.screen
        await user.press_at_once(keys)
        await user.until(lambda: user.screen is not first)
        await look()
        while user.screen is not first:
            await user.press_at_once("escape")

    async with visiting(Rooms()) as user:
        for tab in dict.fromkeys([*TABS, *LEARN_PARTS]):
            user.open_tab(tab)
            await user.until(
                lambda tab=tab: tab == user.app.current_mode and user.screen.is_mounted
            )
            await look()
            for keys in WAYS_TO_MORE_SCREENS.get(tab, []):
                await open_and_close(keys)
            if settings := [each for each in user.screen.focus_chain if isinstance(each, Setting)]:
                user.screen.set_focus(settings[0])
                await open_and_close("enter")
        user.workspace.attendance = None  # A guest without rooms gets another dialog.
        await open_and_close("w")
    return opened


if __name__ == "__main__":
    preload()
    gc.disable()  # The tour is short, and takes less time so.
    sys.addaudithook(lambda event, details: event == "open" and print("opened", details[0]))
    for dialog in kinds_of(Dialog) - {ReadingDialog} - asyncio.run(tour()):
        print("the tour leaves out", dialog.__name__)
    for name, module in sys.modules.items():
        if module and name.startswith("ttt_tui") and ("debug" in name or "checker" in name):
            print("loaded", name)
