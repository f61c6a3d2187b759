"""Loads all that a visitor can reach, before any visitor's process is forked.

The visitors then share that memory, and their processes open no file. So a module that needs a
stylesheet or a data file reads it at import.
"""

import asyncio
import gc
import importlib
import pkgutil
import sys

from ttt_tui.explorer.code import listing_of
from ttt_tui.explorer.methods import METHODS
from ttt_tui.store.store import Store
from ttt_tui.ui.app import TttApp
from ttt_tui.ui.session import Session
from ttt_tui.workspace.workspace import Workspace

_BARRED = "ttt_tui.checker"
"""The package that runs other people's programs."""
_NOT_NEEDED = (
    "ttt_tui.__main__",
    "ttt_tui.cli",
    _BARRED,
    "ttt_tui.classroom",
    "ttt_tui.debugger",
    "ttt_tui.ssh",
    "ttt_tui.ui.debug",
)
_IMPORTED_LATE = ("csv", "rich.ansi", "textual.scrollbar", "textual.system_commands")
"""Modules of the libraries that are only imported when they are first used."""

_EVERY_CELL = ("up", "left", "down", "down", "right", "right", "up", "up")
"""A tour of the board, which fills the caches of the cells' looks and reasons."""


def preload() -> None:
    gc.disable()  # Loading makes little garbage, and looking for it is slow.
    # Python refuses to import a name that stands for `None`, now and in every visitor's process.
    sys.modules[_BARRED] = None  # type: ignore[assignment]
    _import_with_all_below("ttt_tui")
    for name in _IMPORTED_LATE:
        importlib.import_module(name)
    for method in METHODS:
        listing_of(method.function)
    asyncio.run(_warm_up())
    gc.collect()
    gc.freeze()  # Otherwise the collector would write to every shared page.
    gc.enable()


def _import_with_all_below(name: str) -> None:
    module = importlib.import_module(name)
    for below in pkgutil.iter_modules(getattr(module, "__path__", []), f"{name}."):
        if below.name not in _NOT_NEEDED:
            _import_with_all_below(below.name)


async def _warm_up() -> None:
    """Run the app once without a terminal, which fills Textual's caches."""
    store = Store(None)
    async with TttApp(Session(Workspace(store))).run_test() as pilot:
        await pilot.press(*_EVERY_CELL)
    store.close(1)
