"""Records the calls that a program's own functions make, from outside.

It makes no attempt to understand them, which is the checker's work.
"""

import dis
import inspect
import linecache
import sys
from collections.abc import Callable, Sequence
from functools import cache
from types import CodeType, FrameType
from typing import Any

from ttt_tui.checker.host.boards import OTHER, Cells, cells_of, fields_of, plain
from ttt_tui.checker.host.failures import Reply
from ttt_tui.checker.host.link import Link

MOST_CALLS = 40_000
_DEEPEST = 60


def _definition_of(code: CodeType) -> tuple[str, str, int]:
    """A function's name and file, and the line of its `def`, which comes after its decorators."""
    line = code.co_firstlineno
    while linecache.getline(code.co_filename, line).lstrip().startswith("@"):
        line += 1
    return code.co_name, code.co_filename, line


@cache
def _uses_the_result(code: CodeType, offset: int) -> bool:
    """Whether the instruction after a call does anything but drop its result."""
    later = (each.opname for each in dis.get_instructions(code) if each.offset > offset)
    return next(later, "") != "POP_TOP"


@cache
def _read_marks(cells: Cells | None, root: str, symbols: Cells) -> tuple[str | None, Cells]:
    """A board's marks, and its symbols for X and O: those that it has where the root has them."""
    if cells is None:
        return None, symbols
    x, o = ({cell for cell, at in zip(cells, root, strict=True) if at == mark} for mark in "XO")
    if len(x) == len(o) == 1 and x != o:
        symbols = (*x, *o)
    elif len(x) == 1 and not o and cells.count(*x) <= 5:
        others = [each for each in cells if each not in x and cells.count(each) < 3]
        symbols = (*x, symbols[1] if symbols[1] in cells else [*others, OTHER][0])
    marks = "".join(dict(zip(symbols, "XO", strict=True)).get(cell, ".") for cell in cells)
    # Nine numbers may be a list of moves, and nine letters may be a word.
    kept = sum(mark == at != "." for mark, at in zip(marks, root, strict=True))
    return marks if 2 * kept >= 9 - root.count(".") else None, symbols


class Recorder:
    """It records from when it is made until `stop`."""

    def __init__(
        self,
        link: Link,
        root: str,
        in_detail: bool,
        game_board: Callable[[], object] = lambda: None,
    ) -> None:
        """`root` has the nine marks of the position that was asked about.

        `game_board` gives the board for a function that is handed none. `in_detail` follows each
        line too, which is slow.
        """
        self._link = link
        self._root = root
        self._in_detail = in_detail
        self._game_board = game_board
        self._symbols: Cells = ("X", "O")
        self._calls: list[Reply] = []
        self._open: list[_OpenCall] = []
        sys.settrace(self._begin)

    def stop(self) -> Reply:
        """The calls in the order in which they began, and whether those are all.

        Of a search that is too large, only the outermost calls are given.
        """
        is_too_large = len(self._calls) >= MOST_CALLS
        is_whole = sys.gettrace() is not None and not is_too_large
        sys.settrace(None)
        calls = [call for call in self._calls if call["caller"] is None or not is_too_large]
        return {"calls": calls, "is_whole": is_whole}

    def _counts(self, code: CodeType) -> bool:
        """A lambda or a comprehension is taken for a part of the function that has it."""
        is_a_part = code.co_name.startswith("<") and code.co_name != "<module>"
        return not is_a_part and self._link.is_own(code.co_filename)

    def _begin(self, frame: FrameType, *_: object) -> Any:
        code = frame.f_code
        if len(self._open) == _DEEPEST:
            sys.settrace(None)
            return None
        if self._open and len(self._calls) >= MOST_CALLS:
            return None
        if code.co_name == "<module>" or not self._counts(code):
            return None
        names, rest, _keywords, variables = inspect.getargvalues(frame)
        given = [variables.get(name) for name in (*names, *code.co_freevars)]
        board = self._board_among([*given, *variables.get(rest or "", ())])
        board = self._game_board() if board is None else board
        caller = frame.f_back
        while caller and not self._counts(caller.f_code):
            caller = caller.f_back
        record: Reply = {
            "function": _definition_of(code),
            "caller": self._open[-1].index if self._open else None,
            "called_by": caller and _definition_of(caller.f_code),
            "called_at": caller and caller.f_lineno,
            "board": self._marks(board),
            "symbols": self._symbols,
            "arguments": {n: plain(v) for n in names if (v := variables.get(n)) is not board},
        }
        self._open.append(_OpenCall(len(self._calls), record, board, self._link.printed.count))
        self._calls.append(record)
        frame.f_trace_lines = self._in_detail
        return self._follow

    def _follow(self, frame: FrameType, event: str, value: object) -> Any:
        call = self._open[-1]
        if self._in_detail:
            call.note_the_last_line(frame)
        if event == "line":
            call.lines = [at for at in call.lines if at != frame.f_lineno] + [frame.f_lineno]
        elif event == "return":
            self._end(self._open.pop(), frame, value)
        return self._follow

    def _end(self, call: "_OpenCall", frame: FrameType, value: object) -> None:
        # An exception and a `yield` leave a frame too, but by other instructions.
        instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        is_a_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        has_returned = "RETURN" in instruction and not is_a_generator
        line = frame.f_lineno or call.lines[-1]
        source = linecache.getline(frame.f_code.co_filename, line)
        caller = frame.f_back or frame
        gives_nothing = (
            value is None and "return" not in source and frame.f_code.co_name != "__init__"
        )
        returned = self._board_among([value])
        call.record |= {
            "has_returned": has_returned,
            "last_line": line,
            "lines": call.lines,
            "lacks_a_return": has_returned
            and gives_nothing
            and _uses_the_result(caller.f_code, caller.f_lasti),
            "result": plain(value),
            "assigned_at": call.lines_that_assigned(plain(value)),
            "board_after": self._marks(call.board),
            "board_returned": self._marks(returned),
            "returns_its_board": returned is call.board,
            "printed": self._link.printed.since(call.printed_before),
        }

    def _board_among(self, values: Sequence[object]) -> object:
        """The first board, or else the first one that is a field of an object."""
        fields = (each for v in values if not callable(v) for each in fields_of(v).values())
        return next((v for v in (*values, *fields) if self._marks(v)), None)

    def _marks(self, board: object) -> str | None:
        marks, self._symbols = _read_marks(cells_of(board), self._root, self._symbols)
        return marks


class _OpenCall:
    """A call that has not ended, and what its lines have done so far."""

    def __init__(self, index: int, record: Reply, board: object, printed_before: int) -> None:
        self.index = index
        self.record = record
        self.board = board
        self.printed_before = printed_before
        self.lines = [record["function"][-1]]
        """That of its `def`, and each that it has run, with the latest last."""
        self._cells = cells_of(board)
        self._variables: dict[str, tuple[object, int]] = {}
        """Each one's value, and the line that gave it that value."""

    def note_the_last_line(self, frame: FrameType) -> None:
        line = self.lines[-1]
        variables = frame.f_locals
        for name, value in variables.items():
            if self._variables.get(name, [OTHER])[0] != plain(value):
                self._variables[name] = plain(value), line
        if "changed_at" not in self.record and cells_of(self.board) != self._cells:
            rows = {id(row) for row in fields_of(self.board).values() if isinstance(row, list)}
            copies = (each for each in variables.values() if each is not self.board)
            self.record["changed_at"] = line
            self.record["shares_rows"] = any(
                rows & {*map(id, fields_of(c).values())} for c in copies
            )

    def lines_that_assigned(self, result: object) -> list[int | None]:
        """For a result and for each of its parts, where a variable got that value."""

        def line(value: object) -> int | None:
            holders = [at for each, at in self._variables.values() if repr(each) == repr(value)]
            return holders[-1] if holders else None

        return [line(result), *map(line, fields_of(result).values())]
