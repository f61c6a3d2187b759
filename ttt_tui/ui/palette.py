"""The colour of each role, for each kind of terminal. Colour only ever adds to a sign or a shape.

The two full palettes keep to xterm's 256 colours, whose codes are half as long as true colour's.
"""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum, auto
from functools import cache

from rich.color import Color
from rich.style import Style
from textual.theme import BUILTIN_THEMES, Theme

from ttt_tui.text.spans import Role


class Tint(StrEnum):
    """What lies behind a row."""

    PAGE = auto()
    BAR = auto()
    CURSOR = auto()
    WON = auto()


class Palette(StrEnum):
    DARK = "ttt-dark"
    LIGHT = "ttt-light"
    BASIC = "ttt-basic"  # Sixteen colours, on the terminal's own background.
    NONE = "ttt-none"


_INKS: dict[Role, tuple[int, int, int | None]] = {  # dark, light, basic
    Role.PLAIN: (252, 236, None),
    Role.FAINT: (245, 242, None),
    Role.GRID: (240, 248, None),
    Role.STRONG: (231, 232, None),
    Role.ACCENT: (221, 130, 3),
    Role.NAMED: (183, 91, 5),
    Role.X: (81, 25, 6),
    Role.O: (211, 162, 5),
    Role.WIN: (114, 28, 2),
    Role.DRAW: (252, 236, None),
    Role.LOSS: (203, 160, 1),
}
_TINTS = {Tint.PAGE: (234, 231), Tint.BAR: (236, 254), Tint.CURSOR: (236, 230), Tint.WON: (22, 194)}
_BOLD = {Role.STRONG, Role.ACCENT, Role.NAMED, Role.X, Role.O}
_FULL = (Palette.DARK, Palette.LIGHT)


def detect_palette(environ: Mapping[str, str], colour_system: str | None) -> Palette:
    """The palette that a terminal allows. Where that is `DARK`, `LIGHT` will do as well."""
    if environ.get("NO_COLOR") or environ.get("TERM", "").startswith("vt"):
        return Palette.NONE
    return Palette.DARK if colour_system in ("256", "truecolor") else Palette.BASIC


@cache
def style_of(palette: Palette, role: Role, tint: Tint) -> Style:
    bold = role in _BOLD or None
    if palette in _FULL:
        index = _FULL.index(palette)
        ink, paper = f"color({_INKS[role][index]})", f"color({_TINTS[tint][index]})"
        return Style(color=ink, bgcolor=paper, bold=bold)
    basic = _INKS[role][2] if palette is Palette.BASIC else None
    dim = role in (Role.FAINT, Role.GRID) or None
    return Style(color=None if basic is None else f"color({basic})", bold=bold, dim=dim)


def theme_of(palette: Palette) -> Theme:
    """The same colours for Textual's own widgets, and for the stylesheet."""
    if palette not in _FULL:
        return replace(BUILTIN_THEMES["ansi-dark"], name=palette.value)
    index = _FULL.index(palette)

    def code(numbers: tuple[int | None, ...]) -> str:
        return Color.from_ansi(numbers[index] or 0).get_truecolor().hex

    return Theme(
        palette.value,
        primary=code(_INKS[Role.ACCENT]),
        foreground=code(_INKS[Role.PLAIN]),
        background=code(_TINTS[Tint.PAGE]),
        surface=code(_TINTS[Tint.BAR]),
        dark=palette is Palette.DARK,
    )
