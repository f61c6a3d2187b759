"""Finds whatever could be a board among a running program's variables, by its shape alone."""

import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from numbers import Integral, Real
from types import FrameType, FunctionType, ModuleType
from typing import Any

Cells = tuple[object, ...]
"""The nine values of a board, as JSON can carry them."""
VariablePath = str
"""The way to a variable from a function or a module, as in `main/game/board`."""

OTHER = "<other>"
"""Stands for a value that is no plain data."""
_DEEPEST = 4
_MOST_ITEMS = 12


def plain(value: Any, depth: int = 2) -> object:
    """The value as JSON can carry it, if it is small."""
    if isinstance(value, Enum):
        value = value.value
    if type(value).__module__ == "numpy" and getattr(value, "size", 99) <= 10:
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value[:30]
    if isinstance(value, Integral):
        return max(-sys.maxsize, min(int(value), sys.maxsize))
    if isinstance(value, Real):
        return float(value)
    if depth and isinstance(value, list | tuple | set | frozenset) and len(value) <= 9:
        return [plain(item, depth - 1) for item in value]
    fields = fields_of(value)
    if depth == 2 and 0 < len(fields) <= 4 and not callable(value):
        return {key: plain(item, depth - 1) for key, item in fields.items()}
    return OTHER


def cells_of(value: Any) -> Cells | None:
    """It may have nine items, or three rows of three, or ten of which the first is not used."""
    items = _items(value)
    if len(items) == 3:
        rows = list(map(_items, items))
        items = [*rows[0], *rows[1], *rows[2]] if set(map(len, rows)) == {3} else []
    if len(items) not in (9, 10):
        return None
    cells = tuple(each if type(each) is str else plain(each, 0) for each in items[-9:])
    return None if OTHER in cells else cells


def _items(value: Any) -> list[object]:
    if type(value).__module__ == "numpy" and getattr(value, "size", 99) <= 10:
        value = value.tolist()
    if not isinstance(value, list | tuple | str | dict) or len(value) > 10:
        return []
    return list(value.values() if isinstance(value, dict) else value)


def fields_of(value: object) -> Mapping[str, object]:
    """The attributes of an object, or the items of a small collection."""
    if isinstance(value, dict | list | tuple):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {str(key): item for key, item in items} if len(value) <= _MOST_ITEMS else {}
    try:
        return {} if isinstance(value, FunctionType) else vars(value)
    except TypeError:
        slots = getattr(type(value), "__slots__", ())
        return {name: getattr(value, name, None) for name in slots}


class Variables:
    """All that a program's own functions and modules hold at one moment."""

    def __init__(self, is_own: Callable[[str], bool]) -> None:
        self._is_own = is_own
        self.frames: list[FrameType] = []
        """The program's own, with the innermost first."""
        self._scopes: dict[str, Mapping[str, object]] = {}
        for frame, _ in traceback.walk_stack(sys._getframe()):
            if is_own(frame.f_code.co_filename):
                self.frames.append(frame)
                self._scopes.setdefault(frame.f_code.co_qualname, frame.f_locals)
                self._scopes.setdefault(f"<{frame.f_globals.get('__name__')}>", frame.f_globals)

    def at(self, path: VariablePath) -> object:
        scope, name, *rest = path.split("/")
        value = self._scopes.get(scope, {}).get(name)
        for name in rest:
            value = fields_of(value).get(name)
        return value

    def __iter__(self) -> Iterator[tuple[VariablePath, object]]:
        """The nearest come first, and an object's attributes are gone through once."""
        found = [
            (f"{s}/{name}", v) for s, scope in self._scopes.items() for name, v in scope.items()
        ]
        opened = set()
        for path, value in found:  # The list grows as objects are opened.
            if "/__" in path and path.endswith("__"):
                continue
            yield path, value
            if id(value) not in opened and path.count("/") < _DEEPEST and self._may_open(value):
                opened.add(id(value))
                found += [(f"{path}/{name}", each) for name, each in fields_of(value).items()]

    def _may_open(self, value: object) -> bool:
        if isinstance(value, dict | list | tuple):
            return cells_of(value) is None
        kind = value if isinstance(value, type) else type(value)
        module = value if isinstance(value, ModuleType) else sys.modules.get(kind.__module__)
        return self._is_own(getattr(module, "__file__", None) or "")
