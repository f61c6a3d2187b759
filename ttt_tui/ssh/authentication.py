"""One connection: the password, if there is one, and then a single session and nothing else.

asyncssh refuses forwarding and subsystems unless a server asks for them, and this one does not.
"""

import asyncio
import hmac
from typing import Literal, Protocol

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep

from ttt_tui.game.errors import UnreadableError
from ttt_tui.rooms.names import user_name
from ttt_tui.ssh import limits
from ttt_tui.ssh.visit import Host, Visit

_LATE = asyncssh.DISC_CONNECTION_LOST, "Sorry, logging in took too long. Please try again."
_CROWDED = asyncssh.DISC_TOO_MANY_CONNECTIONS, "Sorry, the server is crowded. Please try later."
_WRONG_PASSWORD = asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, "Sorry, that is not the password."


def normalised_password(password: str) -> str:
    """asyncssh normalises a client's password, so that `m²` arrives as `m2`. Ours must match."""
    try:
        return saslprep(password)
    except SASLPrepError:
        raise UnreadableError(
            "the password has a character that SSH does not allow; choose another"
        ) from None


class Listener(Host, Protocol):
    password: str | None
    clients: set["Connection"]

    def address_for(self, reached_at: str) -> str: ...

    def is_crowded(self, peer: str) -> bool: ...


class Connection(asyncssh.SSHServer):
    def __init__(self, server: Listener) -> None:
        self._server = server
        self._tries, self._has_session = 0, False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.peer = conn, str((conn.get_extra_info("peername") or "?")[0])
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(
            limits.SECONDS_TO_LOG_IN, self.connection.disconnect, *_LATE
        )
        if self._server.is_crowded(self.peer):
            loop.call_soon(self.connection.disconnect, *_CROWDED)
        self._server.clients.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._server.clients.discard(self)

    def begin_auth(self, username: str) -> bool:
        return self._server.password is not None

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    def validate_password(self, username: str, password: str) -> bool:
        self._tries += 1
        wanted = (self._server.password or "").encode()
        if self._tries <= limits.PASSWORD_TRIES and hmac.compare_digest(password.encode(), wanted):
            return True
        if self._tries >= limits.PASSWORD_TRIES:
            self.connection.disconnect(*_WRONG_PASSWORD)
        return False

    def session_requested(self) -> Visit | Literal[False]:
        if self._has_session:
            return False
        self._has_session = True
        name, local = (self.connection.get_extra_info(key) for key in ("username", "sockname"))
        return Visit(
            self._server,
            user_name(name),
            self.peer,
            self._server.address_for(local[0]),
            self._deadline.cancel,
        )
