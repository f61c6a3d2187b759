"""One visitor's stay, from the request for a session to the end of their process."""

import asyncio
import json
import re
import time
from contextlib import suppress
from typing import TYPE_CHECKING

import asyncssh
import psutil

from ttt_tui.console.charset import is_dumb
from ttt_tui.game import InputError
from ttt_tui.rooms.names import read_command, user_name
from ttt_tui.rooms.view import News
from ttt_tui.ssh import link
from ttt_tui.ssh.relay import Relay
from ttt_tui.text.words import sentence

if TYPE_CHECKING:
    from ttt_tui.ssh.authentication import Client

_RESTORE = (
    b"\x18\x1b[?2026l\x1b[0m"  # Give up a sequence or a frame that was cut short.
    b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l"  # The mouse.
    b"\x1b[?1004l\x1b[?2004l\x1b[?2048l\x1b[<u"  # Reports of focus, pastes, sizes and keys.
    b"\x1b[?7h\x1b[?1049l\x1b[?25h"  # Wrapping, the usual screen and the cursor.
)
_FAULT = "Sorry, your game stopped: it ran out of memory, or met a fault. Please connect again."
_BUSY = "Sorry, the server is too busy. Please try again later."
_SETTINGS = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
"""All of a client's environment that reaches the visitor's process."""
_SETTING_VALUE = re.compile(r"[\w.@+-]{1,40}", re.ASCII)


class Visit(Relay):
    def __init__(self, client: "Client") -> None:
        super().__init__()
        self.name = user_name(client.connection.get_extra_info("username"))
        self.key = client.key
        self.peer = client.peer
        self.address = client.server.address_for(client.connection.get_extra_info("sockname")[0])
        self.active_at = time.monotonic()
        self._client = client
        self._server = client.server
        self._playing: asyncio.Task[None] | None = None
        self._must_restore = False

    def session_started(self) -> None:
        self._client.deadline.cancel()
        try:
            self.open_terminal()
            welcome = self._welcome()
            self._server.admit(self)
            self._playing = asyncio.create_task(self._play(welcome))
        except InputError as error:
            self.end("refused", sentence(str(error)), status=2)
        except OSError:
            self.end("no resources", _BUSY)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.active_at = time.monotonic()
        super().data_received(data, datatype)

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("dropped")
        super().connection_lost(exc)
        self._client.connection.close()

    def tell(self, news: News) -> None:
        self.active_at = time.monotonic()  # To watch a game is not to be idle.
        link.send(self._news, news)

    def end(self, why: str, farewell: str = "", status: int = 1) -> None:
        """End the process, and leave the visitor's terminal as it was. `why` is for the log."""
        if self._playing:
            self._playing.cancel()
        advice = self._server.rooms.leave(self)
        self._server.depart(self, why)
        if advice and why != "shutdown":
            farewell = f"{farewell}\n{advice}".strip()
        with suppress(OSError):  # The channel may be closed already.
            if self._must_restore and status:
                self.channel.write(_RESTORE)
            if farewell and self.has_pty:
                self.channel.write(f"{farewell}\n".replace("\n", "\r\n").encode())
            elif farewell:
                self.channel.write_stderr(f"{farewell}\n".encode())
            self.channel.exit(status)
        # A client that has stopped reading would never let the channel close.
        asyncio.get_running_loop().call_later(2, self._client.connection.abort)

    def _welcome(self) -> link.Welcome:
        term = self.channel.get_terminal_type()
        room = read_command(self.channel.get_command())
        if room and is_dumb(term):
            raise InputError(
                f"a room needs a terminal, so add -t: ssh -t {self.address} room {room.room}"
            )
        environment = {**self.channel.get_environment(), "TERM": term or "dumb"}
        settings = {
            name: value
            for name, value in environment.items()
            if name in _SETTINGS and _SETTING_VALUE.fullmatch(value)
        }
        return link.Welcome(settings, not is_dumb(term), room)

    async def _play(self, welcome: link.Welcome) -> None:
        """The visitor's process lives as long as this task."""
        try:
            async with self._server.fork_client.fork(self.terminal) as socket:
                requests, self._news = await asyncio.open_connection(
                    sock=socket, limit=link.LONGEST_REQUEST
                )
                link.send(self._news, welcome)
                self._must_restore = welcome.full_screen
                has_quit = await self._handle(requests)
        except (OSError, psutil.Error):
            self.end("no resources", _BUSY)
            return
        while self.pass_output():
            pass
        if has_quit:
            self.end("quit", status=0)
        else:
            self.end("fault", _FAULT)

    async def _handle(self, requests: asyncio.StreamReader) -> bool:
        """Pass each request on to the rooms. True if the process has then ended as it should."""
        request = None
        try:
            # The reader raises `ValueError` for a line that is too long.
            with suppress(OSError, ValueError, RecursionError):
                async for line in requests:
                    if (request := json.loads(line)) != link.DONE:
                        self._server.rooms.handle(self, request)
        finally:
            self._news.transport.abort()
        return request == link.DONE
