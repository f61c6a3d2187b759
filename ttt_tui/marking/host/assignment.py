"""Checks the functions of CS50 AI's tic-tac-toe assignment, on every position.

It demands only what the specification does. That leaves `player` and `actions` open on a finished
board, and so `result` too, and it leaves `utility` open on an unfinished one.
"""

import inspect
from collections.abc import Callable, Iterator
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

from ttt_tui.engine.engine import table_for
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import CLASSIC

FUNCTIONS = (
    "initial_state",
    "player",
    "actions",
    "result",
    "winner",
    "terminal",
    "utility",
    "minimax",
)
"""In the assignment's order."""

Board = list[list[str | None]]
Function = Callable[..., Any]

_CELLS = [divmod(cell, 3) for cell in range(9)]
_OUTSIDE = [(3, 0), (0, 3), (-1, 0), (0, -1)]
_UTILITY = {Player.X: 1, Player.O: -1, None: 0}


class _Failure(NamedTuple):
    arguments: tuple[Any, ...]
    words: str
    is_harmless: bool = False
    """Whether a search that relies on the function still comes out right."""


def board_of(position: Position) -> Board:
    x, o = position.x, position.o
    marks = ["X" if x >> cell & 1 else "O" if o >> cell & 1 else None for cell in range(9)]
    return [marks[:3], marks[3:6], marks[6:]]


def call_words(name: str, arguments: tuple[object, ...]) -> str:
    return f"{name}({', '.join(map(repr, arguments))})"


def check(name: str, function: Function) -> dict[str, Any]:
    """The fields of a `FunctionCheck`.

    `minimax` is checked here on finished boards alone. The checker judges its moves.
    """
    if name == "initial_state":
        boards = [list(_expect(function, (), board_of(Position())))]
    else:
        boards = [list(_failures(name, function, position)) for position in _positions()]
    failures = [failure for board in boards for failure in board]
    first = min(failures, key=lambda failure: failure.is_harmless, default=None)
    return {
        "wrong": sum(map(bool, boards)),
        "example": first and f"{call_words(name, first.arguments)} {first.words}",
        "calls": [other for other in FUNCTIONS if other != name and other in _names_used(function)],
        "spoils_play": name != "initial_state" and bool(first and not first.is_harmless),
    }


@cache
def _positions() -> dict[Position, tuple[Board, bool]]:
    """Each one's board, and whether it is finished. The emptiest come first."""
    return {at: (board_of(at), at.finished) for at in table_for(CLASSIC).positions()}


def _failures(name: str, function: Function, position: Position) -> Iterator[_Failure]:
    board, finished = _positions()[position]
    match name:
        case "player" if not finished:
            yield from _expect(function, (board,), position.turn.value)
        case "actions" if not finished:
            yield from _expect(function, (board,), {_CELLS[cell] for cell in position.moves})
        case "result" if not finished:
            yield from _result_failures(function, board, position.turn.value)
        case "winner":
            yield from _expect(function, (board,), position.winner and position.winner.value)
        case "terminal":
            yield from _expect(function, (board,), finished)
        case "utility" if finished:
            yield from _expect(function, (board,), _UTILITY[position.winner])
        case "minimax" if finished:
            yield from _expect(function, (board,), None)


def _result_failures(result: Function, board: Board, mark: str) -> Iterator[_Failure]:
    for action in _CELLS + _OUTSIDE:
        (row, column), given = action, _copy(board)
        gave, is_outside = _outcome(result, given, action), action in _OUTSIDE
        is_legal = not is_outside and board[row][column] is None
        if is_legal:
            after = _copy(board)
            after[row][column] = mark
            if not _equal(gave, after):
                yield _Failure((board, action), f"{_words(gave)}, but should give {after}")
                return
        elif not isinstance(gave, _Raised):
            cell = "is not on the board" if is_outside else "is taken"
            words = f"{_words(gave)}, but should raise an exception, since that cell {cell}"
            yield _Failure((board, action), words, is_harmless=True)
        if given != board:
            words = f"changed its board to {given!r:.80}, but should leave it alone"
            yield _Failure((board, action), words, is_harmless=not is_legal)
            if is_legal:
                return


def _expect(function: Function, boards: tuple[Board, ...], right: object) -> Iterator[_Failure]:
    """The function gets a copy of the board, so that one that changes it spoils no later call."""
    gave = _outcome(function, *map(_copy, boards))
    if _equal(gave, right):
        return
    if isinstance(right, set):
        cells = sorted(right)
        is_a_list_of_them = isinstance(gave, list) and _equal(sorted(gave, key=str), cells)
        words = f"{_words(gave)}, but should give the set {{{str(cells)[1:-1]}}}"
        yield _Failure(boards, words, is_harmless=is_a_list_of_them)
    else:
        words = f"{_words(gave)}, but should give {right!r}"
        yield _Failure(boards, words, is_harmless=right is False and gave is None)


class _Raised(NamedTuple):
    error: BaseException


def _outcome(function: Function, *arguments: object) -> object:
    try:
        return function(*arguments)
    except BaseException as error:
        return _Raised(error.with_traceback(None))


def _words(outcome: object) -> str:
    if isinstance(outcome, _Raised):
        return f"raised {outcome.error!r:.80}"
    return f"gave {outcome!r:.80}"


def _equal(gave: object, right: object) -> bool:
    try:
        return bool(gave == right)
    except ValueError:  # A NumPy array compares cell by cell.
        return False


def _copy(board: Board) -> Board:
    return [board[0][:], board[1][:], board[2][:]]


def _names_used(function: Function) -> set[str]:
    """The global names that a function uses, directly or by way of helpers."""
    function = inspect.unwrap(function)
    scope, seen = getattr(function, "__globals__", {}), set[str]()
    waiting = [getattr(function, "__code__", None)]
    for code in waiting:
        if isinstance(code, CodeType):
            new = set(code.co_names) - seen
            seen |= new
            helpers = filter(callable, map(scope.get, new))
            waiting += [getattr(inspect.unwrap(helper), "__code__", None) for helper in helpers]
            waiting += code.co_consts
    return seen
