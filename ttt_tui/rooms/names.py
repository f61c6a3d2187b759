"""The names of users and rooms, and the ways to name a room that one wants to enter."""

import re
from typing import NamedTuple

from rich.cells import set_cell_size

from ttt_tui.game import UnreadableError, printable

USUAL_PORT = 2222
_LONGEST_USER = 12
_ROOM = re.compile(r"[a-z0-9][a-z0-9_-]{0,15}")


class Invitation(NamedTuple):
    room: str
    ticket: str = ""


def user_name(text: str) -> str:
    """A name of up to 12 columns, without the characters that a terminal would obey."""
    name = set_cell_size(printable(text[:_LONGEST_USER]), _LONGEST_USER).strip() or "guest"
    # The screen has its own use for these words.
    return f'"{name}"' if name.casefold() in ("you", "nobody yet") else name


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
        case [*_, "room", name] | [name]:
            return Invitation(room_name(name))
        case [*_, "room", name, ticket] | [name, ticket] if words != ["ssh", ticket]:
            return Invitation(room_name(name), ticket[:20])
    raise UnreadableError("give a room's name, as in fox123, or paste the whole invitation")
