"""A clean process that has imported the app, and forks a copy of itself for each visitor.

It is started afresh, so no copy inherits the host key, the password or anyone's connection.

For each visitor the server sends three descriptors: the terminal, the link and a control socket.
When the server closes the control socket, or dies, the visitor's process is killed. Only then is it
reaped, so its id can't have passed to another process.
"""

import asyncio
import gc
import importlib
import os
import pkgutil
import select
import signal
import socket
import sys
from contextlib import suppress

import ttt_tui
from ttt_tui.explorer.code import listing_of
from ttt_tui.explorer.methods import METHODS
from ttt_tui.ssh.visitor import serve_visitor
from ttt_tui.store.store import Store
from ttt_tui.ui.app import TttApp
from ttt_tui.ui.session import Session

_PACKAGES = ("reading", "engine", "text", "play", "puzzles", "explorer", "approximations", "ui")
_EVERY_CELL = ("up", "left", "down", "down", "right", "right", "up", "up")
"""A tour of the board, which fills the caches of the cells' looks and reasons."""
_EVERY_DIALOG = "o x escape ctrl+p escape y n escape t t right escape"


def prepare() -> None:
    """Do now what every visitor would do: they then share the memory, and need no file."""
    for package in _PACKAGES:
        path = [os.path.join(ttt_tui.__path__[0], package)]
        for module in pkgutil.walk_packages(path, f"ttt_tui.{package}."):
            importlib.import_module(module.name)
    importlib.import_module("textual.scrollbar")  # Textual leaves it until a field overflows.
    for method in METHODS:
        listing_of(method.function)
    asyncio.run(_warm_up())
    gc.collect()
    gc.freeze()  # Otherwise the collector would write to every shared page.


async def _warm_up() -> None:
    """Run the app once without a terminal, which fills Textual's caches and imports the rest."""
    store = Store(None)
    async with TttApp(Session(store)).run_test() as pilot:
        await pilot.press(*_EVERY_CELL, *_EVERY_DIALOG.split())
    store.close(1)


def serve(server: socket.socket) -> None:
    children: dict[int, int] = {}
    poller = select.poll()
    poller.register(server, select.POLLIN)
    server.send(b"!")
    while True:
        for descriptor, _ in poller.poll():
            if descriptor in children:
                poller.unregister(descriptor)
                os.close(descriptor)
                _end(children.pop(descriptor))
                continue
            message, descriptors, *_ = socket.recv_fds(server, 1, 3)
            if not message:
                for child in children.values():
                    _end(child)
                return
            server.send(b"!")
            with suppress(OSError, ValueError):  # Out of processes or descriptors.
                terminal, link, control = descriptors
                children[control] = _fork(terminal, link, [server.fileno(), control, *children])
                poller.register(descriptors.pop(), select.POLLIN)
            for spent in descriptors:
                os.close(spent)
            break  # A descriptor's number may now mean something else.


def _fork(terminal: int, link: int, not_its_own: list[int]) -> int:
    if child := os.fork():
        return child
    try:
        for descriptor in not_its_own:
            os.close(descriptor)
        serve_visitor(terminal, link)
    finally:
        os._exit(0)


def _end(child: int) -> None:
    with suppress(OSError):
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


if __name__ == "__main__":
    prepare()
    with suppress(ConnectionError):
        serve(socket.socket(fileno=int(sys.argv[1])))
    os._exit(0)
