"""Cuts a terminal's input into whole keys, reports and pastes, however slowly its bytes come.

Textual's reader takes the parts of a late or unknown escape sequence for keys, and here a digit
plays a move.
"""

import re

ESCAPE = "\x1b"
PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"

_LONGEST_KEPT = 8192
"""The most that is kept of one paste or sequence."""
_SECONDS_FOR_A_SEQUENCE = 2.0
"""An unfinished sequence is given up after this long a silence."""

_STRING = r"(?: \]\d | P[01>!] | _G ) [^\x00-\x1f]*"
_UNFINISHED = re.compile(
    rf"\x1b (?: \[ (?: M.?.? | \[ | [ -?]* ) | O[0-9;]* | {_STRING} \x1b? )? \Z", re.S | re.X
)
# The app binds no Alt key, so Escape and a character are two keys, even in one read.
_FINISHED = re.compile(
    rf"""\x1b \[ (?: M... | \[. | [ -?]*[@-~]? )  # a mouse report, a function key or any CSI
       | \x1b O[0-9;]*[@-~]?                      # a key of the keypad
       | \x1b {_STRING} (?: \a | \x1b\\ )?        # an answer that holds a string
       | .                                        # a character, or the Escape key""",
    re.S | re.X,
)


class SequenceSplitter:
    """Cuts text into whole keys, reports and pastes, and holds an unfinished one back."""

    def __init__(self) -> None:
        self._held = ""
        self._silence = 0.0

    def feed(self, text: str) -> list[str]:
        """The sequences that this text completes."""
        escape_was_given = self._held == ESCAPE and self._silence > 0
        if escape_was_given and not text.startswith(("[", "O")):
            self._held = ""
        self._silence = 0.0
        text = self._held + text
        sequences = []
        start = 0
        while start < len(text):
            if text.startswith(PASTE_START, start):
                end = text.find(_PASTE_END, start)
                if end < 0:
                    break
                sequences.append(text[start:end][:_LONGEST_KEPT])
                start = end + len(_PASTE_END)
            elif _UNFINISHED.match(text, start) or not (whole := _FINISHED.match(text, start)):
                break
            else:
                sequences.append(whole[0])
                start = whole.end()
        rest = text[start:]
        # The last characters are kept too, since a paste's end may have begun in them.
        self._held = rest[:_LONGEST_KEPT] + rest[_LONGEST_KEPT:][-len(_PASTE_END) :]
        return sequences

    def note_silence(self, seconds: float) -> list[str]:
        """A held Escape now counts as the key. It stays held, so a late sequence is still whole."""
        is_the_escape_key = self._held == ESCAPE and self._silence == 0
        self._silence += seconds
        if self._silence > _SECONDS_FOR_A_SEQUENCE:
            self._held = ""
        return [ESCAPE] if is_the_escape_key else []
