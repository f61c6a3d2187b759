"""Writes an adapter for an engine of another shape, from what its source shows.

Each part is a guess, which the adapter's comments say. `check` never runs it unasked.
"""

import ast
import inspect
import re

from ttt_tui.marking.host.specification import Function

_CHOOSER = re.compile(r"(best|ai|computer|choose|optimal|bot)_?(move|action)", re.IGNORECASE)
_SEARCH = re.compile(r"mini?_?max|negamax|alpha_?beta", re.IGNORECASE)
_EMPTY_SYMBOLS = (" ", "_", "-", ".", "")

_HEAD = """\
import submission

# How your engine writes X, O and an empty cell.
MARKS = {marks}


def converted(board):
    return {converted}


def minimax(board):
    free = [(i, j) for i in range(3) for j in range(3) if board[i][j] is None]
    player = "X" if len(free) % 2 else "O"
"""
_FOR_A_MOVE = """\
    answer = {call}
    return {move}  # This must be (row, column), from 0.
"""
_FOR_A_VALUE = """\
    other = "O" if player == "X" else "X"

    def value(move):
        after = [row[:] for row in board]
        after[move[0]][move[1]] = player
        return {call}

    # {comment}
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


def adapter_to_start_from(module: ast.Module) -> str | None:
    """It calls the function that chooses a move, or else the search itself."""
    functions = [each for each in module.body if isinstance(each, ast.FunctionDef)]
    named = (f for like in (_CHOOSER, _SEARCH) for f in functions if like.search(f.name))
    function = next((each for each in named if each.args.args), None)
    if not function:
        return None
    is_nested = any(
        isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript)
        for node in ast.walk(module)
    )
    head = _HEAD.format(
        marks=_marks(module),
        converted="[[MARKS[mark] for mark in row] for row in board]"
        if is_nested
        else "[MARKS[mark] for row in board for mark in row]",
    )
    parts = _parts_returned(function)
    if parts or _CHOOSER.search(function.name):
        move = _move_among(parts)
        is_an_index = not is_nested and ":" not in move
        call = _call(function, board="board", mover="player")
        return head + _FOR_A_MOVE.format(
            call=call, move=f"divmod({move}, 3)" if is_an_index else f"tuple({move})"
        )
    call = _call(function, board="after", mover="other")
    if "nega" in function.name.lower():
        comment = "This takes it that the value is for the player to move."
        return head + _FOR_A_VALUE.format(call=call, comment=comment, choose="min")
    comment = "This takes it that X maximises."
    choose = '(max if player == "X" else min)'
    return head + _FOR_A_VALUE.format(call=call, comment=comment, choose=choose)


def _marks(module: ast.Module) -> str:
    """The symbols that the file compares cells with, or keeps under a name."""
    uses = (node for node in ast.walk(module) if isinstance(node, ast.Compare | ast.Assign))
    texts = {n.value for use in uses for n in ast.walk(use) if isinstance(n, ast.Constant)}
    if not texts & {"X", "x", "O", "o"}:
        return '{"X": 1, "O": -1, None: 0}'
    x, o = "XO" if texts & {"X", "O"} else "xo"
    empty = next((f'"{symbol}"' for symbol in _EMPTY_SYMBOLS if symbol in texts), None)
    return f'{{"X": "{x}", "O": "{o}", None: {empty}}}'


def _parts_returned(function: ast.FunctionDef) -> list[str]:
    """The source of each part of the last tuple or list that it returns."""
    returned = [node.value for node in ast.walk(function) if isinstance(node, ast.Return)]
    several = [value for value in returned if isinstance(value, ast.Tuple | ast.List)]
    last = max(several, key=lambda value: value.lineno, default=None)
    return [ast.unparse(part) for part in last.elts] if last else []


def _move_among(parts: list[str]) -> str:
    values = [i for i, part in enumerate(parts) if re.search("val|score|util|best$", part.lower())]
    if not values:
        return "answer"
    if len(parts) == 2:
        return f"answer[{1 - values[0]}]"
    return "answer[1:]" if values[0] == 0 else "answer[:2]"


def _call(function: ast.FunctionDef, board: str, mover: str) -> str:
    """A call with a guess for each parameter that has no default, by its name."""
    names = [argument.arg for argument in function.args.args]
    names = names[: len(names) - len(function.args.defaults)]
    counts_up = any(
        isinstance(node, ast.BinOp) and re.fullmatch(r"\w*depth \+ 1", ast.unparse(node))
        for node in ast.walk(function)
    )
    guesses = {
        "board|state|grid|cells|squares": f"converted({board})",
        "depth": "0" if counts_up else "len(free)" if board == "board" else "len(free) - 1",
        "max": f'{mover} == "X"',
        "min": f'{mover} == "O"',
        "^a(lpha)?$": 'float("-inf")',
        "^b(eta)?$": 'float("inf")',
        "colou?r|sign": f'1 if {mover} == "X" else -1',
        "player|turn|mark|side|symbol": f"MARKS[{mover}]",
    }
    values = [
        next((guess for like, guess in guesses.items() if re.search(like, name.lower())), "...")
        for name in names
    ]
    if values and f"converted({board})" not in values:
        values[0] = f"converted({board})"
    indent = " " * (4 if board == "board" else 8)
    lines = [f"{indent}    {name}={value},\n" for name, value in zip(names, values, strict=True)]
    return f"submission.{function.name}(\n{''.join(lines)}{indent})"
