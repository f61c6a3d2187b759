"""Records the calls that an engine's own functions make for one move, from outside.

It keeps each call that has a board: as an argument, in an enclosing function, or in an object that
it is given. It makes no attempt to understand them, which is the checker's work.
"""

import dis
import inspect
import linecache
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import cache
from numbers import Integral, Real
from types import CodeType, FrameType
from typing import Any

from ttt_tui.checker.host.specification import Board, Function

MOST_CALLS = 40_000
_DEEPEST = 60
_PAIRS_OF_MARKS = [("X", "O"), ("x", "o"), (1, -1), (1, 2)]
_SYMBOLS = [*_PAIRS_OF_MARKS, *((second, first) for first, second in _PAIRS_OF_MARKS)]
"""How a board may write X and O. An adapter may swap them, so that the engine is always first."""
_OTHER = "<other>"
"""Stands for a value that is no plain data."""


class _TooLargeToRecordError(BaseException):
    """Unwinds the engine, whose own `except Exception` must not catch it."""


def record_calls(
    minimax: Function, board: Board, is_own: Callable[[str], bool]
) -> list[dict[str, Any]] | None:
    """The calls in the order in which they began, or `None` if there are too many."""
    recorder = _Recorder(board, cache(is_own))
    sys.setprofile(recorder.notice)
    with suppress(BaseException):  # The checker knows of a crash already.
        minimax(board)
    is_whole = sys.getprofile() is not None  # An error in `notice` ends the profiling.
    sys.setprofile(None)
    return recorder.calls if is_whole else None


@cache
def def_line(code: CodeType) -> int:
    """The line of a function's `def`, which comes after its decorators."""
    line = code.co_firstlineno
    while linecache.getline(code.co_filename, line).lstrip().startswith("@"):
        line += 1
    return line


class _Recorder:
    def __init__(self, board: Board, is_own: Callable[[str], bool]) -> None:
        self.calls: list[dict[str, Any]] = []
        self._root = [(cell, mark) for cell, mark in enumerate(_cells(board) or ()) if mark]
        self._is_own = is_own
        self._open: list[tuple[FrameType, int, object]] = []
        """Each call that has not returned: its frame, its index in `calls`, and its board."""

    def notice(self, frame: FrameType, event: str, value: object) -> None:
        if event == "call":
            code = frame.f_code
            if self._is_own(code.co_filename) and not code.co_name.startswith("<"):
                self._begin(frame)
        elif event == "return" and self._open and self._open[-1][0] is frame:
            self._end(frame, value)

    def _begin(self, frame: FrameType) -> None:
        names, rest, _, variables = inspect.getargvalues(frame)
        arguments = {name: variables.get(name) for name in names}
        enclosed = [variables.get(name) for name in frame.f_code.co_freevars]
        board = _board_among([*arguments.values(), *variables.get(rest or "", ()), *enclosed])
        if (cells := _cells(board)) is None:
            return
        if len(self.calls) == MOST_CALLS or len(self._open) == _DEEPEST:
            raise _TooLargeToRecordError
        symbols = self._symbols(cells)
        self.calls.append(
            {
                "function": frame.f_code.co_name,
                "file": frame.f_code.co_filename,
                "line": def_line(frame.f_code),
                "caller": self._open[-1][1] if self._open else None,
                "board": _marks(cells, symbols),
                "symbols": symbols,
                "arguments": {n: _plain(v) for n, v in arguments.items() if v is not board},
            }
        )
        self._open.append((frame, len(self.calls) - 1, board))

    def _end(self, frame: FrameType, value: object) -> None:
        _, index, board = self._open.pop()
        call = self.calls[index]
        # An exception and a `yield` leave a frame too, but by other instructions.
        instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        is_a_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        call["has_returned"] = "RETURN" in instruction and not is_a_generator
        call["last_line"] = frame.f_lineno
        call["result"] = _plain(value)
        call["board_after"] = _marks(_cells(board), call["symbols"])
        call["board_returned"] = _marks(_cells(_board_among([value])), call["symbols"])

    def _symbols(self, cells: list[object]) -> tuple[object, object]:
        """The symbols for X and O by which this board goes on from the one that was asked."""
        for x, o in _SYMBOLS:
            if all(cells[cell] == (x if mark == "X" else o) for cell, mark in self._root):
                return x, o
        return next((pair for pair in _SYMBOLS if pair[0] in cells), _SYMBOLS[0])


def _board_among(values: list[object]) -> object:
    """The first board, or else the first one that is a field of an object."""
    for value in values:
        if _cells(value):
            return value
    for value in values:
        fields = value if isinstance(value, tuple) else getattr(value, "__dict__", {}).values()
        if not callable(value) and (board := next(filter(_cells, fields), None)) is not None:
            return board
    return None


def _cells(board: Any) -> list[object] | None:
    """The nine symbols of a board, whether it is flat or has three rows."""
    if hasattr(board, "tolist") and getattr(board, "size", 0) == 9:
        board = board.tolist()
    if not isinstance(board, list | tuple | str) or len(board) not in (3, 9):
        return None
    if len(board) == 3:
        if not all(isinstance(row, list | tuple | str) and len(row) == 3 for row in board):
            return None
        board = [*board[0], *board[1], *board[2]]
    cells = [cell.value if isinstance(cell, Enum) else cell for cell in board]
    if not all(cell is None or isinstance(cell, str | int) for cell in cells):
        return None
    # Nine numbers may be a list of moves, and nine letters may be a word.
    marks = {cell for cell in cells if isinstance(cell, int) or str(cell).isalpha()} - {None}
    return cells if len(marks) <= 3 or "X" in marks else None


def _marks(cells: list[object] | None, symbols: tuple[object, object]) -> str | None:
    if cells is None:
        return None
    x, o = symbols
    return "".join(["X" if cell == x else "O" if cell == o else "." for cell in cells])


def _plain(value: object, depth: int = 2) -> object:
    """The value as JSON can carry it, if it is small."""
    if isinstance(value, Enum):
        value = value.value
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value[:20]
    if isinstance(value, Integral):
        return max(-sys.maxsize, min(int(value), sys.maxsize))
    if isinstance(value, Real):
        return float(value)
    if depth and isinstance(value, list | tuple | set | frozenset) and len(value) <= 9:
        return [_plain(item, depth - 1) for item in value]
    fields = value if isinstance(value, dict) else getattr(value, "__dict__", None)
    if depth == 2 and isinstance(fields, dict) and 0 < len(fields) <= 4 and not callable(value):
        return {str(key): _plain(item, depth - 1) for key, item in fields.items()}
    return _OTHER
