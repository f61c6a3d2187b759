"""Listens, admits visitors within the limits, and ends every visit in good order."""

import asyncio
import gc
import resource
import socket
import time
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from ttt_tui.game import InputError
from ttt_tui.rooms.rooms import Rooms
from ttt_tui.ssh.authentication import Client
from ttt_tui.ssh.fork_client import ForkClient
from ttt_tui.ssh.limits import SPARE_CONNECTIONS, ServerLimits
from ttt_tui.ssh.visit import Visit

_EVERY_ADDRESS = ("0.0.0.0", "::", "")
_SECONDS_BETWEEN_CHECKS = 0.5
_SHUTDOWN = "The server is shutting down. Thank you for playing."


class Server:
    def __init__(
        self, limits: ServerLimits, password: str | None, log: Callable[[str], None]
    ) -> None:
        self.password = password
        self.rooms = Rooms()
        self.clients: set[Client] = set()
        self._limits = limits
        self._log = log
        self._visits: set[Visit] = set()

    async def open(
        self, host: str, port: int, key: asyncssh.SSHKey, name: str | None = None
    ) -> None:
        """`name` is what visitors call this machine, where that is not `host`."""
        _allow_many_descriptors()
        self._listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: Client(self),
            server_host_keys=[key],
            config=None,
            gss_host=None,
            agent_forwarding=False,
            x11_forwarding=False,
            line_editor=False,
            encoding=None,
            compression_algs=None,
            # Dropbear sends its guess at once, which asyncssh mishandles if the guess is wrong.
            kex_algs="^curve25519-sha256",
            encryption_algs="-chacha20*",  # ChaCha20 makes a key cost half as much again.
            window=32768,  # This limits how far input can run ahead of the visitor's process.
            login_timeout=0,  # `Client` has its own, which lasts until the game begins.
            keepalive_interval=15,
            keepalive_count_max=3,
        )
        self.port = self._listener.get_port()
        self._name = name or (None if host in _EVERY_ADDRESS else host)
        self.fork_client = ForkClient()
        self._periodic_checks = asyncio.create_task(self._check_periodically())

    async def close(self) -> None:
        self._listener.close()
        self._periodic_checks.cancel()
        while self.clients:
            for client in list(self.clients):
                if client.visit:
                    client.visit.end("shutdown", _SHUTDOWN)
                else:
                    client.connection.abort()
            await asyncio.sleep(0.05)
        self.fork_client.close()

    def address_for(self, reached_at: str | None = None) -> str:
        """The words after `ssh`. Short of a name, what worked for a visitor should for a friend."""
        host = self._name or reached_at or socket.gethostname()
        return host if self.port == 22 else f"-p {self.port} {host}"

    def is_crowded(self, peer: str) -> bool:
        return (
            len(self.clients) >= self._limits.visitors + 2 * SPARE_CONNECTIONS
            or sum(client.peer == peer for client in self.clients)
            >= self._limits.per_address + SPARE_CONNECTIONS
        )

    def admit(self, visit: Visit) -> None:
        if len(self._visits) >= self._limits.visitors:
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
            self._note(visit, f"left ({why})")
            if not self._visits:  # A connection is a cycle of objects, which is slow to be freed.
                asyncio.get_running_loop().call_later(1, gc.collect)

    def _note(self, visit: Visit, event: str) -> None:
        self._log(f"{visit.peer} {visit.name!r} {event}; {len(self._visits)} here")

    async def _check_periodically(self) -> None:
        idle = self._limits.idle
        farewell = f"No key was pressed for {idle:g} seconds, so the game has ended. Do come again."
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
            self.rooms.free_seats()
            for visit in list(self._visits):
                if visit.active_at + idle < time.monotonic():
                    visit.end("idle", farewell)


def _allow_many_descriptors() -> None:
    """Each visitor takes five."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65536)), hard))
