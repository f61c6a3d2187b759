"""Writes an adapter for an engine of another shape.

The engine's source suggests many adapters. Each is tried in a few late positions, and the one that
plays best is given to the user to start from. The check itself never uses it unasked.
"""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from types import ModuleType
from typing import Any

from ttt_tui.checker.host.specification import CELLS, Function, board_of
from ttt_tui.engine.judgement import right_moves

_LIKELY_NAMES = (
    re.compile(r"(best|ai|computer|choose|optimal|bot)_?(move|action)", re.IGNORECASE),
    re.compile(r"mini?_?max|negamax|alpha_?beta", re.IGNORECASE),
)
_TRIALS = 24
_LAYOUTS = (
    "[[marks[mark] for mark in row] for row in {board}]",
    "[marks[mark] for row in {board} for mark in row]",
)
_HEAD = """\
import submission


def minimax(board):
    free = [(i, j) for i in range(3) for j in range(3) if board[i][j] is None]
    player, other = ("X", "O") if len(free) % 2 else ("O", "X")
    marks = {marks}  # As your engine writes them.
"""
_FOR_A_MOVE = """\
    cells = {cells}
    answer = {call}
    return {move}  # This must be (row, column), from 0.
"""
_FOR_A_VALUE = """\

    def value(move):
        after = [row[:] for row in board]
        after[move[0]][move[1]] = player
        cells = {cells}
        return {call}

    return {choose}(free, key=value)
"""


def other_shape(minimax: Function) -> str | None:
    """The signature of a `minimax` that can't be called with a board alone."""
    try:
        inspect.signature(minimax).bind([])
    except TypeError:
        return f"it has minimax{inspect.signature(minimax)!s:.120}, not minimax(board)"
    except ValueError:  # A compiled function may not tell its signature.
        pass
    return None


def adapter_to_start_from(source: ast.Module, module: ModuleType | None) -> str | None:
    """The source of the adapter that plays best, or without a `module` to try, the plainest one.

    It is `None` if no function looks like an engine.
    """
    plainest = next(_adapters(source), None)
    if not module or not plainest:
        return plainest
    sys.modules["submission"] = module
    risky = [at for at, right in right_moves().items() if len(right) < len(at.moves) <= 4]
    trials = [(board_of(at), at.moves, right_moves()[at]) for at in risky[:: len(risky) // _TRIALS]]

    def merit(adapter: str) -> int:
        """Its right moves, up to the first answer that is not legal."""
        names: dict[str, Any] = {}
        exec(adapter, names)
        count = 0
        with suppress(Exception, SystemExit):
            for board, legal, right in trials:
                cell = CELLS.index(names["minimax"](board))
                if cell not in legal:
                    break
                count += cell in right
        return count

    best = plainest
    highest = -1
    for adapter in _adapters(source):
        if (count := merit(adapter)) > highest:
            best = adapter
            highest = count
        if highest == len(trials):
            break
    return best


def _adapters(source: ast.Module) -> Iterator[str]:
    """Every adapter that the source suggests, with the plainest first."""
    definitions = [each for each in source.body if isinstance(each, ast.FunctionDef)]
    named = (each for name in _LIKELY_NAMES for each in definitions if name.search(each.name))
    functions = [each for each in named if each.args.args]
    constants = [node.value for node in ast.walk(source) if isinstance(node, ast.Constant)]
    keys = [key for node in ast.walk(source) if isinstance(node, ast.Dict) for key in node.keys]
    fields = dict.fromkeys(key.value for key in keys if isinstance(key, ast.Constant))
    parts = ["answer", "answer[0]", "answer[1]", *(f"answer[{field!r}]" for field in fields)][:9]
    moves = [f"tuple({part})" for part in [*parts, "answer[:2]", "answer[1:]"]]
    moves += [f"divmod({part}, 3)" for part in parts]

    for function, (marks, high), layout, depth in product(
        functions[:4], _markings(constants), _LAYOUTS, ("len(free)", "0")
    ):
        head = _HEAD.format(marks=marks)
        call = _call(function, "other", high, depth)
        by_side = "max" if high == "player" else f"(max if player == {high} else min)"
        for choose in (by_side, "min"):  # Negamax gives the value for the opponent.
            cells = layout.format(board="after")
            yield head + _FOR_A_VALUE.format(cells=cells, call=call, choose=choose)
        call = _call(function, "player", high, depth)
        for move in moves:
            cells = layout.format(board="board")
            yield head + _FOR_A_MOVE.format(cells=cells, call=call, move=move)


def _markings(constants: list[Any]) -> Iterator[tuple[str, str]]:
    """The ways to write the marks, each with the player for whom a high value is good.

    An engine that always plays one mark gets that mark for whoever is to move.
    """
    pairs = [(f'"{x}"', f'"{o}"') for x, o in ("XO", "xo") if x in constants or o in constants]
    blanks = [f'"{blank}"' for blank in (" ", "_", "-", ".", "") if blank in constants]
    symbols = [(*pair, blank) for pair in pairs for blank in [*blanks, "None", "0"]]
    symbols += [("1", "-1", "0"), ("1", "2", "0")]
    for (x, o, blank), high in product(symbols, ('"X"', '"O"')):
        yield f'{{"X": {x}, "O": {o}, None: {blank}}}', high
    for x, o, blank in symbols:
        for own, others in [(x, o), (o, x)]:
            yield f"{{player: {own}, other: {others}, None: {blank}}}", "player"


def _call(function: ast.FunctionDef, mover: str, high: str, depth: str) -> str:
    """A call with a guess, by its name, for each parameter that has no default."""
    names = [argument.arg for argument in function.args.args]
    names = names[: len(names) - len(function.args.defaults)]
    is_high = f"{mover} == {high}" if high != "player" else str(mover == "player")
    guesses = {
        "board|state|grid|cells|squares": "cells",
        "depth": depth,
        "max": is_high,
        "min": f"not {is_high}",
        "^a(lpha)?$": 'float("-inf")',
        "^b(eta)?$": 'float("inf")',
        "colou?r|sign": f"1 if {is_high} else -1",
        "player|turn|mark|side|symbol": f"marks[{mover}]",
    }
    values = [
        next((guess for like, guess in guesses.items() if re.search(like, name.lower())), "...")
        for name in names
    ]
    if values and "cells" not in values:
        values[0] = "cells"
    arguments = (f"{name}={value}" for name, value in zip(names, values, strict=True))
    return f"submission.{function.name}({', '.join(arguments)})"
