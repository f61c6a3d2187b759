"""One connection: logging in, and then a single session and nothing else.

A key is never needed. It only lets a player who was cut off have their seat back.

- An open server accepts any key. A client with none passes on to the keyboard-interactive method,
  which succeeds without a question.
- A server with a password notes the first key on offer, and asks for the password. It accepts a
  key only while that key has a seat, which its owner took after giving the password.

asyncssh refuses forwarding and subsystems unless a server asks for them, and this one does not.
"""

import asyncio
import hmac
from typing import TYPE_CHECKING, Literal

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep

from ttt_tui.game import UnreadableError
from ttt_tui.rooms.seats import ClientKey
from ttt_tui.ssh import limits
from ttt_tui.ssh.visit import Visit

if TYPE_CHECKING:
    from ttt_tui.ssh.server import Server

_LATE = asyncssh.DISC_CONNECTION_LOST, "Sorry, logging in took too long. Please try again."
_CROWDED = asyncssh.DISC_TOO_MANY_CONNECTIONS, "Sorry, the server is crowded. Please try later."
_WRONG_PASSWORD = asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, "Sorry, that is not the password."

_CLIENTS_ASKED_FOR_A_KEY = ("SSH-2.0-OpenSSH", "SSH-2.0-dropbear")
"""These go on without a prompt if they have no key. Others might give up, so they are let in."""
_KEYLESS_USER = "guest"
"""The user name for a client that can't go on without a key, as in OpenSSH's batch mode."""


def normalised_password(password: str) -> str:
    """asyncssh normalises a client's password, so that `m²` arrives as `m2`. Ours must match."""
    try:
        return saslprep(password)
    except SASLPrepError:
        raise UnreadableError(
            "the password has a character that SSH does not allow; choose another"
        ) from None


class Client(asyncssh.SSHServer):
    def __init__(self, server: "Server") -> None:
        self.server = server
        self._tries = 0
        self.visit: Visit | None = None
        self.key: ClientKey | None = None
        self._is_signing = False
        """Whether the latest attempt to log in is by a key that would be accepted."""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.peer = str((conn.get_extra_info("peername") or "?")[0])
        loop = asyncio.get_running_loop()
        self.deadline = loop.call_later(limits.SECONDS_TO_LOG_IN, conn.disconnect, *_LATE)
        if self.server.is_crowded(self.peer):
            loop.call_soon(conn.disconnect, *_CROWDED)
        self.server.clients.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.deadline.cancel()
        self.server.clients.discard(self)

    def begin_auth(self, username: str) -> bool:
        """False lets the client in at once."""
        self._is_signing = False
        client: str = self.connection.get_extra_info("client_version")
        is_asked = client.startswith(_CLIENTS_ASKED_FOR_A_KEY) and username != _KEYLESS_USER
        return is_asked or self.server.password is not None

    def public_key_auth_supported(self) -> bool:
        """One refusal ends the offers, or a client with many keys would use up its tries."""
        return self.key is None or self._is_signing

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """This is called before any signature is checked, so it proves nothing."""
        self.key = ClientKey(key.get_fingerprint(), is_proven=False)
        is_open = self.server.password is None
        self._is_signing = is_open or self.server.rooms.has_a_seat_for(self.key.fingerprint)
        return self._is_signing

    def auth_completed(self) -> None:
        if self.key and self._is_signing:
            self.key = self.key._replace(is_proven=True)

    def kbdint_auth_supported(self) -> bool:
        return self.server.password is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._is_signing = False
        return True

    def password_auth_supported(self) -> bool:
        """On an open server any password will do, for a client that knows no other method."""
        return True

    def validate_password(self, username: str, password: str) -> bool:
        self._is_signing = False
        if self.server.password is None:
            return True
        self._tries += 1
        wanted = self.server.password.encode()
        if self._tries <= limits.PASSWORD_TRIES and hmac.compare_digest(password.encode(), wanted):
            return True
        if self._tries >= limits.PASSWORD_TRIES:
            self.connection.disconnect(*_WRONG_PASSWORD)
        return False

    def session_requested(self) -> Visit | Literal[False]:
        if self.visit:
            return False
        self.visit = Visit(self)
        return self.visit
