import sys

import pytest
from rich.console import Console

from ttt_tui.ui.terminal.colours import Colours, declare_colours, detect_colours

IN_SCREEN = {"STY": "7.pts-0.host", "COLORTERM": "truecolor"}


@pytest.mark.parametrize(
    ("environ", "colours", "drawn_with"),
    [
        ({"TERM": "linux"}, Colours.SIXTEEN, "standard"),
        ({"TERM": "vte-256color"}, Colours.XTERM, "256"),
        ({"TERM": "xterm", "COLORTERM": "24bit"}, Colours.TRUE, "truecolor"),
        ({"TERM": "alacritty"}, Colours.TRUE, "truecolor"),
        ({"TERM": "foot"}, Colours.TRUE, "truecolor"),
        ({"TERM": "xterm-ghostty"}, Colours.TRUE, "truecolor"),
        ({"TERM": "screen-256color", "COLORTERM": "truecolor"}, Colours.TRUE, "truecolor"),  # tmux
        ({"TERM": "screen", **IN_SCREEN}, Colours.XTERM, "256"),
        ({"TERM": "screen-256color", **IN_SCREEN}, Colours.XTERM, "256"),
        ({"TERM": "screen.xterm-256color", "COLORTERM": "truecolor"}, Colours.XTERM, "256"),
    ],
)
def test_the_theme_and_the_drawing_agree_on_the_colours(environ, colours, drawn_with):
    assert detect_colours(environ) is colours
    declare_colours(environ)
    assert detect_colours(environ) is colours
    if sys.platform != "win32":  # There Rich asks the console, not the environment.
        assert Console(force_terminal=True, _environ=environ).color_system == drawn_with
