"""The colours and characters for each kind of terminal. Colour only adds to a sign or a shape."""

from dataclasses import replace

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import BUILTIN_THEMES, Theme
from textual.widget import Widget

from ttt_tui.console.charset import STAND_INS, Charset
from ttt_tui.ui.terminal.colours import Colours

# Each colour on the dark theme, on the light theme, and among the terminal's own sixteen.
# The first two are all among xterm's 256, so they look the same with and without true colour.
_PALETTE = {
    "foreground": ("#dadada", "#303030", "ansi_default"),
    "background": ("#121212", "#ffffff", "ansi_default"),
    "bar": ("#303030", "#e4e4e4", "ansi_default"),
    "faint": ("#949494", "#6c6c6c", "ansi_default"),
    "grid": ("#585858", "#a8a8a8", "ansi_default"),
    "accent": ("#ffd75f", "#af5f00", "ansi_yellow"),
    "x": ("#5fd7ff", "#005faf", "ansi_cyan"),
    "o": ("#ff87af", "#d70087", "ansi_magenta"),
    "win": ("#87d787", "#005f00", "ansi_green"),
    "loss": ("#ff875f", "#af0000", "ansi_red"),
    "estimate": ("#af87ff", "#8700d7", "ansi_blue"),
    "tile": ("#262626", "#eeeeee", "ansi_default"),
    "win-tile": ("#005f00", "#d7ffd7", "ansi_default"),
    "loss-tile": ("#1c1c1c", "#eeeeee", "ansi_default"),
    "best-tile": ("#444444", "#d7ffff", "ansi_default"),
    "marked": ("#444444", "#ffffaf", "ansi_default"),
}
_SOFTER_ON_DARK = {
    "background": "#14161f",
    "bar": "#292e3f",
    "grid": "#4b5166",
    "tile": "#212533",
    "win-tile": "#213d31",
    "loss-tile": "#2b1f26",
    "best-tile": "#39415c",
    "marked": "#4a4325",
}
"""With true colour, the dark theme has shades that are not among the 256."""


def make_theme(colours: Colours, charset: Charset, light: bool) -> Theme:
    """With fewer than 256 colours both themes are alike, on the terminal's own background."""
    ansi = colours in (Colours.NONE, Colours.SIXTEEN)
    palette = {name: choices[2 if ansi else light] for name, choices in _PALETTE.items()}
    if colours is Colours.NONE:
        palette = dict.fromkeys(palette, "ansi_default")
    elif colours is Colours.TRUE and not light:
        palette |= _SOFTER_ON_DARK
    base = BUILTIN_THEMES["ansi-dark" if ansi else "textual-light" if light else "textual-dark"]
    return replace(
        base,
        name="light" if light else "dark",
        primary=palette["accent"],
        accent=palette["accent"],
        foreground=palette["foreground"],
        background=palette["background"],
        surface=palette["tile"],
        panel=palette["bar"],
        variables={
            **base.variables,
            **palette,
            "charset": charset,
            "faint-text": "dim" if ansi else palette["faint"],
            "grid-text": "dim" if ansi else palette["grid"],
            "marked-text": "underline" if ansi else f"on {palette['marked']}",
            "footer-key-foreground": palette["accent"],
            "scrollbar": palette["grid"],
            "scrollbar-hover": palette["faint"],
            "scrollbar-active": palette["accent"],
            "scrollbar-background-hover": palette["background"],
            "scrollbar-background-active": palette["background"],
            "scrollbar-background": palette["background"],
        },
    )


def charset_of(widget: Widget) -> Charset:
    """A widget finds in the theme which characters it may draw with, as it finds its colours."""
    return Charset(widget.app.current_theme.variables["charset"])


class StandIns(LineFilter):
    """Replaces the characters that a terminal can't show, in our widgets and in Textual's."""

    def __init__(self, charset: Charset) -> None:
        super().__init__(enabled=charset is not Charset.UNICODE)
        self._table = STAND_INS[charset]

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text=segment.text.translate(self._table)) for segment in segments]
