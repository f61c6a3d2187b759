"""JSON, Python values and text in brackets, to lists and dictionaries of texts.

`json` reads a line that is JSON. `Brackets` reads what no library does: a list too long to hold,
and the lists of NumPy, C and Java, which differ from Python's in their commas, quotes and names.
"""

import re
from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple

from ttt_tui.game import UnreadableError
from ttt_tui.reading.lines import tidy

Value = str | list["Value"] | dict[str, "Value"]

Completed = list[tuple[int, Value]]
"""Values whose brackets have closed, each with its first line."""

STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""

_TOKEN = rf"""(?x)
      (?P<string> {STRING} )
    | \#.* | (?:dtype|device)=[^\s)]+           # These are dropped.
    | (?P<open> [\[({{] | [a-z_][\w.]*+\( )     # A call such as array( opens a list.
    | (?P<close> [\])}}] )
    | (?P<colon> : )
    | (?P<word> [^\s,;\[\](){{}}:]+ )
"""
_DEEPEST = 12
_TOO_DEEP = "nests deeper than a list of boards needs"
_MOST_VALUES = 100_000
_LONGEST_WHOLE_LIST = 37


def from_python(value: Any, depth: int = 0) -> Value:
    """A Python value, an array or an enumeration as lists and dictionaries of tidy texts."""
    if type(value) is str:
        return tidy(value)
    if depth > _DEEPEST:
        raise UnreadableError(f"the value {_TOO_DEEP}")
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return [from_python(item, depth + 1) for item in value]
    if isinstance(value, Mapping):
        return {tidy(str(key)): from_python(item, depth + 1) for key, item in value.items()}
    return tidy(str(value.value if isinstance(value, Enum) else value))


def from_json(text: str) -> Value | None:
    """The value of a text that is JSON."""
    import json  # A position on the command line starts sooner without it.

    try:
        return from_python(json.loads(text, parse_int=str, parse_float=str))
    except (ValueError, RecursionError):
        return None


def unquoted(string: str) -> str:
    """A string of JSON or Python, without its quotes and escapes."""
    text = string[1:-1]
    return str(from_json('"{}"'.format(text.replace("\\'", "'"))) or text) if "\\" in text else text


class _Open(NamedTuple):
    """A bracket that is not closed yet, with what it holds so far."""

    sign: str
    line: int
    keys: list[str]
    items: list[Value]

    def value(self) -> Value:
        if len(self.keys) == len(self.items) > 0:
            return dict(zip(self.keys, self.items, strict=True))
        return "{...}" if self.keys else self.items


class Brackets:
    """Gives each outermost value, or its items one by one if they are many or have parts.

    So a list of boards or games takes no memory, however long it is.
    """

    def __init__(self) -> None:
        self.open: list[_Open] = []
        """The brackets that are not closed yet, the outermost first."""
        self._gives_items = False
        self._held = 0

    def add(self, number: int, text: str) -> tuple[Completed, list[str]]:
        """The values that a line completes, and its words outside them."""
        values: Completed = []
        outside = []
        for token in re.finditer(_TOKEN, text):
            match token.lastgroup:
                case "open" if len(self.open) == _DEEPEST:
                    raise UnreadableError(f"line {number} {_TOO_DEEP}")
                case "open":
                    self.open.append(_Open(token[0][-1], number, [], []))
                case "string" | "word" if not self.open:
                    outside.append(token[0])
                case "string" | "word":
                    values += self._append(number, token["word"] or unquoted(token[0]))
                case "close" if self.open:
                    closed = self.open.pop()
                    values += self._append(closed.line, closed.value())
                case "colon" if self.open and (inner := self.open[-1]).sign == "{" and inner.items:
                    inner.keys.append(str(inner.items.pop()))
        return values, outside

    def _append(self, line: int, value: Value) -> Completed:
        """Put a value in the innermost bracket, and return the values that are then complete."""
        if not self.open:
            complete = [] if self._gives_items else [(line, value)]
            self._gives_items = False
            self._held = 0
            return complete
        sign, _, _, items = self.open[-1]
        items.append(value)
        self._held += 1
        if self._held > _MOST_VALUES:
            raise UnreadableError(
                f"line {line} is in a value too large to hold; make the list of boards outermost"
            )
        is_one_of_many = self._gives_items or _has_parts(value) or len(items) > _LONGEST_WHOLE_LIST
        if len(self.open) > 1 or sign == "{" or not is_one_of_many:
            return []
        complete = [(line, item) for item in items]
        items.clear()
        self._gives_items = True
        self._held = 0
        return complete


def _has_parts(value: Value) -> bool:
    """Whether a value is more than a text or a short list of texts."""
    if isinstance(value, list):
        return len(value) > 8 or not all(isinstance(item, str) for item in value)
    return isinstance(value, dict)
