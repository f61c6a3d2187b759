"""How many colours the terminal can show, judged from the environment."""

import re
from collections.abc import Mapping, MutableMapping
from enum import Enum, auto

_TRUE_COLOUR_TERMS = re.compile(r"alacritty|foot|ghostty|kitty|wezterm|contour|^rio|-direct")


class Colours(Enum):
    NONE = auto()
    SIXTEEN = auto()
    XTERM = auto()  # The 256 colours.
    TRUE = auto()


def detect_colours(environ: Mapping[str, str]) -> Colours:
    """SSH seldom passes `COLORTERM` on, so some terminals are known by their names."""
    term = environ.get("TERM", "").lower()
    if environ.get("NO_COLOR") or re.match(r"vt\d", term):
        return Colours.NONE
    named = environ.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if named or not term or _TRUE_COLOUR_TERMS.search(term):  # Windows sets no TERM.
        # GNU screen inherits `COLORTERM` from the terminal around it, but misreads true colour.
        in_gnu_screen = environ.get("STY") or term.startswith("screen.")
        return Colours.XTERM if in_gnu_screen else Colours.TRUE
    return Colours.XTERM if "256" in term else Colours.SIXTEEN


def declare_colours(environ: MutableMapping[str, str]) -> None:
    """Set the variables that Textual reads, so that it agrees with `detect_colours`."""
    colours = detect_colours(environ)
    if colours is Colours.TRUE:
        environ["COLORTERM"] = "truecolor"
    elif colours is Colours.XTERM:
        environ.pop("COLORTERM", None)
        environ["TERM"] = "xterm-256color"
