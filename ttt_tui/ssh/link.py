"""The socket between the server and one visitor's process.

The server is trusted, and sends pickles. The visitor's process is not, and sends lines of JSON.
"""

import asyncio
import json
import pickle
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, cast

from ttt_tui.rooms.lobby import Lobby, Request
from ttt_tui.rooms.names import Invitation
from ttt_tui.rooms.view import News

DONE: Request = ["done"]
"""The last request of a process that ends as it should."""

_LONGEST_REQUEST = 1024


class Welcome(NamedTuple):
    """The first thing that a visitor's process is told."""

    settings: dict[str, str]
    full_screen: bool
    room: Invitation | None
    notice: str


class ServerEnd(asyncio.Protocol):
    def __init__(
        self, welcome: Welcome, handle: Callable[[object], None], ended: Callable[[], None]
    ) -> None:
        self._handle = handle
        self._ended = ended
        self._transport: asyncio.Transport | None = None
        self._waiting: list[Welcome | News] = [welcome]
        self._paused = False
        self._closed = False
        self._unread = b""

    def send(self, news: Welcome | News) -> None:
        """A process that has fallen behind gets only the latest news of each kind."""
        if self._paused or not self._transport:
            self._waiting = [old for old in self._waiting if type(old) is not type(news)] + [news]
        elif not self._transport.is_closing():
            self._transport.write(pickle.dumps(news))

    def close(self) -> None:
        self._closed = True
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if self._closed:
            self.close()
        self.resume_writing()

    def pause_writing(self) -> None:
        self._paused = True

    def resume_writing(self) -> None:
        self._paused = False
        waiting = self._waiting
        self._waiting = []
        for news in waiting:
            self.send(news)

    def data_received(self, data: bytes) -> None:
        *lines, self._unread = (self._unread + data).split(b"\n")
        try:
            if max(map(len, [*lines, self._unread])) > _LONGEST_REQUEST:
                raise ValueError
            for line in lines:
                self._handle(json.loads(line))
        except (ValueError, RecursionError):
            self.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._ended()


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
