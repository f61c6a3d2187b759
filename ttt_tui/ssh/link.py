"""The socket between the server and one visitor's process.

The server is trusted, and sends pickles. The visitor's process is not, and sends lines of JSON.
"""

import asyncio
import json
import pickle
import socket
import threading
from contextlib import suppress
from typing import NamedTuple

from ttt_tui.rooms.lobby import Lobby, Request
from ttt_tui.rooms.names import Invitation
from ttt_tui.rooms.view import News

DONE: Request = ["done"]
"""The last request of a process that ends as it should."""

LONGEST_REQUEST = 1024
_MOST_UNREAD = 1 << 20
"""Both are in bytes. A process that goes beyond either is taken to have failed."""


class Welcome(NamedTuple):
    """The first thing that a visitor's process is told."""

    settings: dict[str, str]
    full_screen: bool
    room: Invitation | None


def send(writer: asyncio.StreamWriter, news: Welcome | News) -> None:
    if writer.transport.get_write_buffer_size() > _MOST_UNREAD:
        writer.transport.abort()
    if not writer.is_closing():
        writer.write(pickle.dumps(news))


class VisitorEnd:
    def __init__(self, descriptor: int) -> None:
        self._socket = socket.socket(fileno=descriptor)
        self._incoming = self._socket.makefile("rb")
        self.welcome: Welcome = pickle.load(self._incoming)

    def send(self, request: Request) -> None:
        with suppress(OSError):
            self._socket.sendall(json.dumps(request).encode() + b"\n")

    def lobby(self) -> Lobby:
        lobby = Lobby(self.send, self.welcome.room)

        def listen() -> None:
            with suppress(OSError, EOFError):
                while True:
                    news = pickle.load(self._incoming)
                    lobby.on_news(news)

        threading.Thread(target=listen, name="link", daemon=True).start()
        return lobby
