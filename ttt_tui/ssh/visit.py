"""One visitor's stay, from the request for a session to the end of their process."""

import asyncio
import os
import re
import socket
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from typing import Protocol

import asyncssh

from ttt_tui.console.charset import is_dumb
from ttt_tui.game.errors import InputError
from ttt_tui.rooms.names import read_command
from ttt_tui.rooms.rooms import Rooms
from ttt_tui.rooms.seats import ClientKey
from ttt_tui.rooms.view import News
from ttt_tui.ssh.fork_client import ForkClient
from ttt_tui.ssh.limits import LARGEST_WINDOW
from ttt_tui.ssh.link import DONE, ServerEnd, Welcome
from ttt_tui.ssh.relay import Relay
from ttt_tui.text.words import sentence

_RESTORE = (
    b"\x18\x1b[?2026l\x1b[0m"  # Give up a sequence or a frame that was cut short.
    b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l"  # The mouse.
    b"\x1b[?1004l\x1b[?2004l\x1b[?2048l\x1b[<u"  # Reports of focus, pastes, sizes and keys.
    b"\x1b[?7h\x1b[?1049l\x1b[?25h"  # Wrapping, the usual screen and the cursor.
)
_FAULT = "Sorry, your game stopped: it ran out of memory, or met a fault. Please connect again."
_SETTINGS = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
_SETTING_VALUE = re.compile(r"[\w.@+-]{1,40}", re.ASCII)


class Host(Protocol):
    rooms: Rooms
    fork_client: ForkClient

    def admit(self, visit: "Visit") -> None:
        """Raises an `InputError` that says why not."""

    def depart(self, visit: "Visit", why: str) -> None: ...


class Visit(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        host: Host,
        name: str,
        key: ClientKey | None,
        peer: str,
        address: str,
        on_start: Callable[[], None],
    ) -> None:
        self.name = name
        self.key = key
        self.peer = peer
        self.address = address
        self.active_at = time.monotonic()
        self._host = host
        self._on_start = on_start
        self._relay: Relay | None = None
        self._link: ServerEnd | None = None
        self._resources = ExitStack()
        self._done = False
        self._full_screen = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._connection = chan.get_connection()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # It is never run. One that is not ours gets a sentence, not a bare refusal.

    def session_started(self) -> None:
        self._on_start()
        try:
            welcome = self._welcome()
            self._host.admit(self)
        except InputError as error:
            self._close_channel(sentence(str(error)), status=2)
            return
        try:
            self._start(welcome)
        except OSError:
            self.end("no resources", "Sorry, the server is too busy. Please try again later.")

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.active_at = time.monotonic()
        if self._relay:
            self._relay.type(data)

    def eof_received(self) -> bool:
        if self._relay:
            self._relay.end_input()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._relay:
            self._relay.resize(width, height)

    def pause_writing(self) -> None:
        if self._relay:
            self._relay.pause_output()

    def resume_writing(self) -> None:
        if self._relay:
            self._relay.resume_output()

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("dropped")
        self._connection.close()

    def tell(self, news: News) -> None:
        self.active_at = time.monotonic()  # To watch a game is not to be idle.
        if self._link:
            self._link.send(news)

    def end(self, why: str, farewell: str = "") -> None:
        """End the process, and leave the visitor's terminal as it was. `why` is for the log."""
        self._relay = self._link = None
        self._resources.close()
        advice = self._host.rooms.leave(self)
        self._host.depart(self, why)
        if advice and why != "shutdown":
            farewell += f"\n{advice}"
        self._close_channel(farewell.strip(), status=0 if self._done else 1)

    def _welcome(self) -> Welcome:
        term = self._channel.get_terminal_type()
        room = read_command(self._channel.get_command())
        full_screen = not is_dumb(term)
        if room and not full_screen:
            raise InputError(
                f"a room needs a terminal, so add -t: ssh -t {self.address} room {room.room}"
            )
        columns, rows = self._channel.get_terminal_size()[:2]
        too_large = columns > LARGEST_WINDOW[0] or rows > LARGEST_WINDOW[1]
        notice = "This server draws up to {}×{}, which is less than your window.".format(
            *LARGEST_WINDOW
        )
        settings = _known_settings({**self._channel.get_environment(), "TERM": term or "dumb"})
        return Welcome(settings, full_screen, room, notice if too_large else "")

    def _start(self, welcome: Welcome) -> None:
        relay = self._relay = Relay(self._channel, self._channel.get_terminal_type() is not None)
        self._resources.callback(relay.close)
        relay.resize(*self._channel.get_terminal_size()[:2])
        try:
            ours, theirs = socket.socketpair()
            with theirs:
                self._resources.enter_context(
                    self._host.fork_client.fork(relay.theirs, theirs.fileno())
                )
        finally:
            os.close(relay.theirs)
        link = self._link = ServerEnd(welcome, self._handle, self._process_ended)
        self._resources.callback(link.close)
        loop = asyncio.get_running_loop()
        self._linking = loop.create_task(loop.connect_accepted_socket(lambda: link, ours))
        self._full_screen = welcome.full_screen

    def _handle(self, request: object) -> None:
        if request == DONE:
            self._done = True
        elif self._link:
            self._host.rooms.handle(self, request)

    def _process_ended(self) -> None:
        if self._relay:
            self._relay.drain()
            if self._done:
                self.end("quit")
            else:
                self.end("fault", _FAULT)

    def _close_channel(self, words: str, status: int) -> None:
        with suppress(OSError):
            if self._full_screen and not self._done:
                self._channel.write(_RESTORE)
            if words and self._channel.get_terminal_type() is None:
                self._channel.write_stderr(f"{words}\n".encode())
            elif words:
                self._channel.write(f"{words}\n".replace("\n", "\r\n").encode())
            self._channel.exit(status)
        # A client that has stopped reading would never let the channel close.
        asyncio.get_running_loop().call_later(2, self._connection.abort)


def _known_settings(environment: Mapping[str, str]) -> dict[str, str]:
    """All of a client's environment that reaches the visitor's process."""
    return {
        name: environment[name]
        for name in _SETTINGS
        if _SETTING_VALUE.fullmatch(environment.get(name, ""))
    }
