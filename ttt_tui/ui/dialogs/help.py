"""Help: the keys of the screen behind it, taken from that screen's bindings, and the signs."""

from dataclasses import replace
from typing import Any

from textual.containers import Container
from textual.screen import Screen

from ttt_tui import __version__
from ttt_tui.text.layout import wrap
from ttt_tui.text.spans import Lines, Span, accent, strong
from ttt_tui.ui.dialogs.dialog import ReadingDialog
from ttt_tui.ui.widgets.text import Text

_KEYS_WIDTH = 12


class HelpDialog(ReadingDialog):
    HEADING = f"Help · ttt-tui {__version__}"

    def __init__(self, screen: Screen[Any], legend: Lines) -> None:
        super().__init__(Container(Text(_key_lines(screen)), Text(legend), id="columns"))


def _key_lines(screen: Screen[Any]) -> Lines:
    keys: dict[str, dict[str, None]] = {}
    for _, binding, _, tooltip in screen.active_bindings.values():
        if tooltip:
            # The footer shows a pair of arrows as one key, but here each key has its own name.
            own = replace(binding, key_display=None) if binding.show else binding
            keys.setdefault(tooltip, {})[screen.app.get_key_display(own)] = None
    lines = [[strong("Keys in this tab")]]
    for does, displays in keys.items():
        line = [accent(_key_words(list(displays)).ljust(_KEYS_WIDTH)), Span(does)]
        lines += wrap(line, min(43, screen.size.width - 6), indent=_KEYS_WIDTH)
    return lines


def _key_words(keys: list[str]) -> str:
    """The signs and then the letters. Too many for the column run together, as in "←↓↑→ hjkl"."""
    signs = [key for key in keys if not key.isalpha()]
    letters = [key for key in keys if key.isalpha()]
    spaced = " ".join(signs + letters)
    return f"{spaced} " if len(spaced) < _KEYS_WIDTH else f"{''.join(signs)} {''.join(letters)} "
