"""What a visitor may send besides keys: a name, a command and a few settings."""

import re
import unicodedata
from collections.abc import Mapping

from ttt_tui.game.errors import UnreadableError, printable

_LONGEST_USER = 12
_ROOM = re.compile(r"[a-z0-9][a-z0-9_-]{0,15}")
_SETTING = re.compile(r"[\w.@+-]{1,40}", re.ASCII)
_SETTINGS = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")


def user_name(text: str) -> str:
    """A name of up to 12 columns, without the characters that a terminal would obey."""
    name, columns = "", 0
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


def wanted_room(command: str | None) -> tuple[str, str] | None:
    """The room and the ticket that a visitor's command names, if there is a command."""
    match (command or "").split():
        case []:
            return None
        case ["room", name, *ticket] if len(ticket) <= 1:
            return room_name(name), "".join(ticket)[:20].lower()
    raise UnreadableError("this server offers only the game: give no command, or 'room NAME'")


def known_settings(environment: Mapping[str, str]) -> dict[str, str]:
    return {
        name: environment[name]
        for name in _SETTINGS
        if _SETTING.fullmatch(environment.get(name, ""))
    }
