"""Help: the keys of the screen behind it, taken from that screen's bindings, and the signs."""

from dataclasses import replace
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical, VerticalScroll
from textual.screen import Screen

from ttt_tui import __version__
from ttt_tui.text.layout import wrap
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.ui.dialogs.dialog import Dialog, buttons
from ttt_tui.ui.keys import bind
from ttt_tui.ui.widgets.text import Text

_KEYS_WIDTH = 12


class HelpDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,enter", "dismiss(None)"),
        bind("down", "scroll(1)"),
        bind("up", "scroll(-1)"),
        Binding("space", "scroll(8)"),
    ]

    def __init__(self, screen: Screen[Any], legend: list[Line]) -> None:
        super().__init__()
        self._legend = legend
        self._keys: dict[str, dict[str, None]] = {}
        for _, binding, _, tooltip in screen.active_bindings.values():
            if tooltip:
                # The footer shows a pair of arrows as one key, but here each key has its own name.
                own = replace(binding, key_display=None) if binding.show else binding
                self._keys.setdefault(tooltip, {})[screen.app.get_key_display(own)] = None

    def compose(self) -> ComposeResult:
        keys: list[Line] = [[Span("Keys in this tab", Role.STRONG)]]
        for does, displays in self._keys.items():
            line = [Span(_key_words(list(displays)).ljust(_KEYS_WIDTH), Role.ACCENT), Span(does)]
            keys += wrap(line, min(43, self.app.size.width - 6), indent=_KEYS_WIDTH)
        with Vertical(id="dialog") as dialog:
            dialog.border_title = "Help"
            dialog.border_subtitle = f"ttt-tui {__version__}"
            yield VerticalScroll(Container(Text(keys), Text(self._legend), id="columns"))
            yield buttons(dismiss="Close (esc)")

    def action_scroll(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)


def _key_words(keys: list[str]) -> str:
    """The signs and then the letters. Too many for the column run together, as in "←↓↑→ hjkl"."""
    signs = [key for key in keys if not key.isalpha()]
    letters = [key for key in keys if key.isalpha()]
    spaced = " ".join(signs + letters)
    return f"{spaced} " if len(spaced) < _KEYS_WIDTH else f"{''.join(signs)} {''.join(letters)} "
