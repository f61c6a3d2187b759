"""The file that a student begins with: the assignment's eight functions, as documented blanks."""

import ast
import os
import textwrap
from pathlib import Path
from typing import NamedTuple

from ttt_tui.checker.fitting import read
from ttt_tui.checker.sources import definitions
from ttt_tui.console.files import write_whole
from ttt_tui.game import UnavailableError, UnreadableError, quoted_path


class Example(NamedTuple):
    """A call on one board, and what it should give, both as Python."""

    position: str
    call: str
    answer: str


class Blank(NamedTuple):
    """One function to write."""

    parameters: str
    task: str
    """What it must do. This is the first line of its docstring."""
    hint: str
    example: Example


EXERCISES = {
    "initial_state": Blank(
        "",
        "Return the empty board.",
        "That is three rows of three EMPTY cells. Each row must be a list of its own.",
        Example(
            ".../.../...",
            "initial_state()",
            "[[EMPTY, EMPTY, EMPTY], [EMPTY, EMPTY, EMPTY], [EMPTY, EMPTY, EMPTY]]",
        ),
    ),
    "player": Blank(
        "board",
        "Return X or O, whichever moves next.",
        "X begins, so count the marks: when both have as many, it is X's turn.",
        Example("XO./.X./...", "player(board)", "O"),
    ),
    "actions": Blank(
        "board",
        "Return the set of all the moves that can be made.",
        "There is one (row, column) for each EMPTY cell.",
        Example("XOX/.XO/O..", "actions(board)", "{(1, 0), (2, 1), (2, 2)}"),
    ),
    "result": Blank(
        "board, action",
        "Return a new board, on which the move has been made.",
        "Copy every row first, since the search needs the old board again: copy.deepcopy does "
        "that, once the file has imported copy. Raise ValueError if the action is not among "
        "actions(board).",
        Example(
            "X../.../...",
            "result(board, (0, 2))",
            "[[X, EMPTY, O], [EMPTY, EMPTY, EMPTY], [EMPTY, EMPTY, EMPTY]]",
        ),
    ),
    "winner": Blank(
        "board",
        "Return X or O if that side has a line, or else None.",
        "There are eight lines: three rows, three columns and two diagonals. Three EMPTY cells "
        "are no line.",
        Example("XO./OX./..X", "winner(board)", "X"),
    ),
    "terminal": Blank(
        "board",
        "Return True if the game is over, or else False.",
        "It is over when there is a winner, or when no cell is EMPTY.",
        Example("XOX/XOO/OXX", "terminal(board)", "True"),
    ),
    "utility": Blank(
        "board",
        "Return a finished game's value: 1, 0 or -1.",
        "It is 1 if X has won, -1 if O has won, and 0 for a tie.",
        Example("XXO/XO./O..", "utility(board)", "-1"),
    ),
    "minimax": Blank(
        "board",
        "Return a best move, or None if the game is over.",
        "First write a function with another name, which gives a board's value. A finished board "
        "is worth its utility. Any other is worth the highest value of the boards that its moves "
        "lead to if X is to move, and the lowest if O is. A best move leads to a board of that "
        "value. To start a highest value at -math.inf, import math.",
        Example("XX./.O./...", "minimax(board)", "(0, 2)"),
    ),
}

_HEAD = '''\
"""A tic-tac-toe player that never loses, once its blanks are filled in.

A board is a list of three rows, and each row is a list of three cells, each
of them X, O or EMPTY. An action is a move, as a tuple (row, column) that
counts from 0. So board[0][2] is the cell at the top right, and the action
(0, 2) plays there.

Keep `ttt-tui debug` open on this file. It checks your work at each save.
"""

X = "X"
O = "O"
EMPTY = None
'''

_BLANK = '''

def {name}({parameters}):
    """{task}

{hint}
    """
    raise NotImplementedError
'''


def starter_text() -> str:
    blanks = (
        _BLANK.format(
            name=name,
            parameters=exercise.parameters,
            task=exercise.task,
            hint=textwrap.indent(textwrap.fill(exercise.hint, 64), "    "),
        )
        for name, exercise in EXERCISES.items()
    )
    return _HEAD + "".join(blanks)


def write_starter(file: Path) -> None:
    """Write the starter to a new file. An existing file is never touched."""
    name = quoted_path(file)
    if file.suffix != ".py":
        raise UnreadableError(f"{name} is no name for a Python file", "end it in .py")
    if os.path.lexists(file):
        advice = "leave out --starter to go on with it, or give a new name"
        raise UnavailableError(f"{name} exists already, and is left as it is", advice)
    try:
        write_whole(file, starter_text().encode())
    except OSError as error:
        advice = "give a name in a folder that you can write to"
        raise UnavailableError(f"can't write {name}: {error.strerror}", advice) from None


def blanks_in(file: Path) -> dict[str, ast.FunctionDef]:
    """The exercises that a file has left blank. Raises `NotRunningError`."""
    module = read(file)
    written = (function for name in EXERCISES for function in definitions(module, name)[-1:])
    return {function.name: function for function in written if _is_blank(function)}


def _is_blank(function: ast.FunctionDef) -> bool:
    """Whether the first thing that it does is to raise `NotImplementedError`."""
    body = function.body[1:] if ast.get_docstring(function) else function.body
    return bool(body) and ast.unparse(body[0]).startswith("raise NotImplementedError")
