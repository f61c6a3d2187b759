"""The names of users and rooms, and the ways to name a room that one wants to enter."""

import re
import unicodedata
from typing import NamedTuple

from ttt_tui.game.errors import UnreadableError, printable

USUAL_PORT = 2222
_LONGEST_USER = 12
_ROOM = re.compile(r"[a-z0-9][a-z0-9_-]{0,15}")


class Invitation(NamedTuple):
    room: str
    ticket: str = ""


def user_name(text: str) -> str:
    """A name of up to 12 columns, without the characters that a terminal would obey."""
    name = ""
    columns = 0
    for char in printable(text[:100]):
        is_wide = unicodedata.east_asian_width(char) in ("W", "F")
        columns += 2 if is_wide else 1
        if columns <= _LONGEST_USER:
            name += char
    # The screen has its own use for these words.
    is_taken = name.strip().casefold() in ("you", "nobody yet")
    return f'"{name.strip()}"' if is_taken else name.strip() or "guest"


def room_name(text: str) -> str:
    """It stands in a command that people paste into a shell."""
    if not _ROOM.fullmatch(text.lower()):
        raise UnreadableError("a room's name is up to 16 letters, digits and dashes, as in blue7")
    return text.lower()


def read_command(command: str | None) -> Invitation | None:
    """The room that a visitor's `ssh` command names, if there is a command."""
    match (command or "").split():
        case []:
            return None
        case ["room", name, *ticket] if len(ticket) <= 1:
            return Invitation(room_name(name), "".join(ticket)[:20].lower())
    raise UnreadableError("this server offers only the game: give no command, or 'room NAME'")


def read_invitation(text: str) -> Invitation:
    """A room's name, or a command that ends in one. A ticket may follow either."""
    words = [word.strip("'\"`.,!") for word in text.lower().split()]
    match words:
        case [*_, "room", name]:
            return Invitation(room_name(name))
        case [*_, "room", name, ticket]:
            return Invitation(room_name(name), ticket[:20])
        case [name]:
            return Invitation(room_name(name))
        case [name, ticket] if name != "ssh":
            return Invitation(room_name(name), ticket[:20])
    raise UnreadableError("give a room's name, as in fox123, or paste the whole invitation")
