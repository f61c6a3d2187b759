"""A field for typed or pasted text."""

import re

from textual.events import Key, Paste
from textual.reactive import reactive
from textual.widgets import TextArea

_LONGEST = 4000
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Field(TextArea):
    """It takes no more than a game needs, and nothing that a terminal would obey."""

    cursor_blink = reactive(False, init=False)

    def take(self, text: str) -> None:
        room = max(0, _LONGEST - len(self.text) + len(self.selected_text))
        if len(text) > room and "\n" in text[:room]:
            room = text.rindex("\n", 0, room)  # Half a line could read as another game.
        text = re.sub(r"\r\n?", "\n", text[:room])
        self.replace(_CONTROLS.sub("", text), *self.selection, maintain_selection_offset=False)

    def on_paste(self, event: Paste) -> None:
        event.prevent_default().stop()
        self.take(event.text)

    def on_key(self, event: Key) -> None:
        if event.is_printable and len(self.text) - len(self.selected_text) >= _LONGEST:
            event.prevent_default().stop()
