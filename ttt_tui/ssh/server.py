"""Listens, admits visitors within the limits, and ends every visit in good order."""

import asyncio
import gc
import resource
import socket
import time
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from ttt_tui.game.errors import InputError
from ttt_tui.ssh.door import Door
from ttt_tui.ssh.forker import Forker
from ttt_tui.ssh.limits import SPARE_CONNECTIONS, Limits
from ttt_tui.ssh.rooms import Rooms
from ttt_tui.ssh.visit import Visit

_EVERY_ADDRESS = ("0.0.0.0", "::", "")
_SECONDS_BETWEEN_ROUNDS = 0.5
_SECONDS_TO_SAY_GOODBYE = 1.0


class Server:
    def __init__(self, limits: Limits, password: str | None, log: Callable[[str], None]) -> None:
        self.password, self.rooms = password, Rooms()
        self.doors: set[Door] = set()
        self._limits, self._log = limits, log
        self._visits: set[Visit] = set()
        self._has_garbage = False

    async def open(
        self, host: str, port: int, key: asyncssh.SSHKey, name: str | None = None
    ) -> None:
        """`name` is what visitors call this machine, where that is not `host`."""
        _allow_many_descriptors()
        self._listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: Door(self),
            server_host_keys=[key],
            config=None,
            gss_host=None,
            agent_forwarding=False,
            x11_forwarding=False,
            line_editor=False,
            encoding=None,
            compression_algs=None,
            encryption_algs="-chacha20*",  # With it, a key costs the server half as much again.
            window=32768,  # How far a flood can run ahead of the visitor's process.
            login_timeout=0,  # The door has its own, which lasts until the game begins.
            keepalive_interval=15,
            keepalive_count_max=3,
        )
        self.port = self._listener.get_port()
        self._name = name or (None if host in _EVERY_ADDRESS else host)
        self.forker = Forker()
        self._rounds = asyncio.create_task(self._make_rounds())

    async def close(self) -> None:
        self._listener.close()
        self._rounds.cancel()
        for visit in list(self._visits):
            visit.end("shutdown", "The server is shutting down. Thank you for playing.")
        if closing := [asyncio.create_task(door.connection.wait_closed()) for door in self.doors]:
            await asyncio.wait(closing, timeout=_SECONDS_TO_SAY_GOODBYE)
        for door in list(self.doors):
            door.connection.abort()
        self.forker.close()

    def address_for(self, reached_at: str | None = None) -> str:
        """The words after `ssh`. Short of a name, what worked for a visitor should for a friend."""
        host = self._name or reached_at or socket.gethostname()
        return host if self.port == 22 else f"-p {self.port} {host}"

    def is_crowded(self, peer: str) -> bool:
        return (
            len(self.doors) >= self._limits.visitors + 2 * SPARE_CONNECTIONS
            or sum(door.peer == peer for door in self.doors)
            >= self._limits.per_address + SPARE_CONNECTIONS
        )

    def admit(self, visit: Visit) -> None:
        if self._rounds.cancelling():
            refusal = "the server is shutting down"
        elif len(self._visits) >= self._limits.visitors:
            refusal = "the server is full"
        elif sum(other.peer == visit.peer for other in self._visits) >= self._limits.per_address:
            refusal = "too many visitors come from your address"
        else:
            self._visits.add(visit)
            self._note(visit, "arrived")
            return
        self._note(visit, "was turned away")
        raise InputError(f"sorry, {refusal}. Please try again later")

    def depart(self, visit: Visit, why: str) -> None:
        if visit in self._visits:
            self._visits.remove(visit)
            self._has_garbage = True
            self._note(visit, f"left ({why})")

    def _note(self, visit: Visit, event: str) -> None:
        self._log(f"{visit.peer} {visit.name!r} {event}; {len(self._visits)} here")

    async def _make_rounds(self) -> None:
        idle = self._limits.idle
        farewell = f"No key was pressed for {idle:g} seconds, so the game has ended. Do come again."
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_ROUNDS)
            self.rooms.free_seats()
            if self._has_garbage and not self.doors:
                self._has_garbage = False
                gc.collect()  # A connection is a cycle of objects, which Python is slow to free.
            for visit in [
                each for each in self._visits if each.active_at + idle < time.monotonic()
            ]:
                visit.end("idle", farewell)


def _allow_many_descriptors() -> None:
    """Each visitor takes four."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65536)), hard))
