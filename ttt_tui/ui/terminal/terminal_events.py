"""Turns one whole key, report or paste from a terminal into Textual's events.

The sequences are xterm's, and those of the kitty keyboard protocol, which Textual turns on.
Textual's own parser is not part of its public interface.
"""

import re
import sys
import unicodedata

from textual import events
from textual.keys import KEY_NAME_REPLACEMENTS
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

from ttt_tui.ui.terminal.escape_sequences import PASTE_START

_KEY = re.compile(r"\x1b[\[O](\d{0,7})(?:;(\d{0,3})(?:;([\d:]{1,80}))?)?([A-Za-z~])", re.ASCII)
"""Its groups are a number, the modifiers, the key's text, and a last character."""
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});([1-9]\d{0,4});([1-9]\d{0,4})([Mm])", re.ASCII)
_REPORTS: dict[str, type[Message]] = {
    "\x1b[I": events.AppFocus,
    "\x1b[O": events.AppBlur,
    "\x1b[?2026;1$y": TerminalSupportsSynchronizedOutput,
    "\x1b[?2026;2$y": TerminalSupportsSynchronizedOutput,
}

_CONTROLS = {"\r": "enter", "\t": "tab", "\x1b": "escape", "\x7f": "backspace", "\b": "backspace"}
_BY_LETTER = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "H": "home",
    "F": "end",
    "Z": "shift+tab",
}
_BY_NUMBER = {
    1: "home",
    2: "insert",
    3: "delete",
    4: "end",
    5: "pageup",
    6: "pagedown",
    7: "home",
    8: "end",
}
_XTERM_KEYPAD = dict(zip("pqrstuvwxynojmkMX", "0123456789./*-+\r=", strict=True))
_KITTY_KEYPAD = dict(enumerate("0123456789./*-+\r=,", 57399))
_MOVES = ("left", "right", "up", "down", "pageup", "pagedown", "home", "end", "insert", "delete")
_KITTY_KEYPAD_MOVES = dict(enumerate(_MOVES, 57417))
_MODIFIERS = {2: "alt", 4: "ctrl", 32: "meta", 1: "shift", 8: "super"}
"""By their bits, in the order in which Textual names them."""
_WHEEL = (
    events.MouseScrollUp,
    events.MouseScrollDown,
    events.MouseScrollLeft,
    events.MouseScrollRight,
)


def parse(sequence: str) -> list[Message]:
    """A sequence that the app has no use for gives no event. The function keys are among those."""
    if sequence.startswith(PASTE_START):
        return [events.Paste(sequence.removeprefix(PASTE_START))]
    if len(sequence) == 1:
        return _typed(sequence)
    if sequence in _REPORTS:
        return [_REPORTS[sequence]()]
    if mouse := _MOUSE.fullmatch(sequence):
        code, column, row, last = mouse.groups()
        return _mouse(int(code), int(column) - 1, int(row) - 1, is_down=last == "M")
    if not (key := _KEY.fullmatch(sequence)):
        return []
    number, modifiers, text, last = key.groups(default="")
    if sequence.startswith("\x1bO") and last in _XTERM_KEYPAD:
        return _typed(_XTERM_KEYPAD[last])
    bits = max(0, int(modifiers or 1) - 1)
    held = "".join(f"{name}+" for bit, name in _MODIFIERS.items() if bits & bit)
    if last == "u":
        return _kitty_key(int(number or 0), held, text)
    name = _BY_NUMBER.get(int(number or 0)) if last == "~" else _BY_LETTER.get(last)
    return [events.Key(held + name, None)] if name else []


def _typed(character: str) -> list[Message]:
    name = _key_name(character)
    return [events.Key(name, character)] if name else []


def _key_name(character: str) -> str:
    """Textual's name for the key that gives a character, as in `question_mark`, or else nothing."""
    if character in _CONTROLS:
        return _CONTROLS[character]
    if "\x01" <= character <= "\x1a":
        return f"ctrl+{chr(ord(character) + 96)}"
    if character.isalnum():
        return character
    name = unicodedata.name(character, "").lower().replace("-", "_").replace(" ", "_")
    return KEY_NAME_REPLACEMENTS.get(name, name)


def _kitty_key(code: int, held: str, text: str) -> list[Message]:
    """A modifier's own code stands for a character that has no name, so it gives no key."""
    if text:  # What the key types counts, such as 3 for Shift and " on a French keyboard.
        codes = [int(each) for each in text.split(":") if each]
        return [key for each in codes for key in _typed(_character(each))]
    if code in _KITTY_KEYPAD_MOVES:
        return [events.Key(held + _KITTY_KEYPAD_MOVES[code], None)]
    character = _KITTY_KEYPAD.get(code) or _character(code)
    if held and (name := _key_name(character)):
        return [events.Key(held + name, None)]
    return _typed(character)


def _character(code: int) -> str:
    return chr(code) if code <= sys.maxunicode else "\0"


def _mouse(code: int, x: int, y: int, is_down: bool) -> list[Message]:
    """The code's two lowest bits name the button, and the others the modifiers and the kind."""
    kind: type[events.MouseEvent] = events.MouseDown if is_down else events.MouseUp
    button = (code + 1) & 3
    if code & 64:
        kind = _WHEEL[code & 3]
        button = 0
    elif not button:  # A hovering mouse reports very often.
        return []
    elif code & 32:
        kind = events.MouseMove
    shift, meta, ctrl = (bool(code & bit) for bit in (4, 8, 16))
    return [kind(None, x, y, 0, 0, button, shift, meta, ctrl)]
