"""Which characters a terminal can show, and stand-ins of the same width for the rest."""

from collections.abc import Mapping
from enum import StrEnum


class Charset(StrEnum):
    UNICODE = "unicode"
    CONSOLE = "console"  # The Linux console, whose fonts have little beyond code page 437.
    ASCII = "ascii"


# Each character stands above its stand-in.
_CONSOLE = str.maketrans(
    "╭╮╰╯┏┓┗┛━┃−–…▸◂‹›×β╱╳✓●○⁰¹²³⁴⁵⁶⁷⁸⁹▁▂▃▅▆▇▏▎▍▋▊▉▔▕╸╺▘▝▖▗▚▞▙▛▜▟╲",
    "┌┐└┘╔╗╚╝═║--.><<>xß/X√*o0123456789▄▄▄▄▄▄▌▌▌▌▌▌▀▐══■■■■■■■■■■\\",
)
_BEYOND_CONSOLE = str.maketrans(
    "┌┐└┘├┤┬┴┼─│▌▐═╔╗╚╝║█▀▄■·•√←≤↑▲↓▼→≥αßè≈∞",
    "+++++++++-|||=#########.**<<^^vv>>abe~*",
)
_ASCII = _BEYOND_CONSOLE | {old: _BEYOND_CONSOLE.get(new, new) for old, new in _CONSOLE.items()}
STAND_INS: dict[Charset, dict[int, int]] = {
    Charset.UNICODE: {},
    Charset.CONSOLE: _CONSOLE,
    Charset.ASCII: _ASCII,
}
SPELLED_OUT = str.maketrans({"≥": ">=", "≤": "<=", "∞": "inf"})
"""ASCII for the signs that one character would misstate. Use it wherever the width may change."""


def is_dumb(term: str | None) -> bool:
    """Whether a value of `TERM` rules out the full screen."""
    return term in (None, "", "dumb", "unknown")


def detect_charset(environ: Mapping[str, str], encoding: str | None = "utf-8") -> Charset:
    """What the locale and the stream's encoding allow. With no locale at all, UTF-8 is assumed."""
    # Python puts C.UTF-8 into LC_CTYPE where LANG says C, so that value is not the user's.
    ctype = environ.get("LC_CTYPE", "").replace("C.UTF-8", "")
    locale = environ.get("LC_ALL") or ctype or environ.get("LANG") or "utf-8"
    if "utf" not in locale.lower() or "utf" not in (encoding or "utf-8").lower():
        return Charset.ASCII
    return Charset.CONSOLE if environ.get("TERM", "").startswith("linux") else Charset.UNICODE
