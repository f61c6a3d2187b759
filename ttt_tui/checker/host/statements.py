"""Runs a student's file or notebook one statement at a time, so that some can be left out."""

import __future__

import ast
import inspect
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ttt_tui.checker.host import notebooks
from ttt_tui.checker.sources import is_notebook

_INTERACTIVE = {"input", "raw_input", "stdin", "Tk", "mainloop", "set_mode", "getch", "initscr"}
"""Code that reaches one of these names waits for a person, or opens a window."""
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_DEEPEST_TREE = 10_000


class Omissions(NamedTuple):
    skipped: list[int]
    """The first line of each statement that belongs to a game."""
    errors: list[BaseException]
    """The error of each of a notebook's statements that raised."""


def run(
    statements: list[ast.stmt], file: Path, module: ModuleType, with_the_game: bool
) -> Omissions:
    """In a notebook, a statement that raises does not stop those after it."""
    if is_notebook(file):
        notebooks.prepare(file, module)
    else:  # Python would run none of a file in which it refuses one statement.
        compile(file.read_bytes(), file, "exec")
    game = _that_start_a_game(statements)
    skipped: list[int] = []
    errors: list[BaseException] = []
    for statement in statements:
        if statement in game and not with_the_game:
            skipped.append(statement.lineno)
            continue
        try:
            if inspect.iscoroutine(awaited := eval(_compiled(statement, file), vars(module))):
                import asyncio

                asyncio.run(awaited)
        except (Exception, SystemExit) as error:
            if is_notebook(file) and statement not in game:
                errors.append(error)
            elif not with_the_game and _is_part_of_a_game(statement, error, bool(skipped)):
                skipped.append(statement.lineno)
            else:
                raise
    return Omissions(skipped, errors)


def _compiled(statement: ast.stmt, file: Path) -> Any:
    """Annotations are not evaluated, since the newest Python would not evaluate them either."""
    flags = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(_DEEPEST_TREE)  # A long chain of `elif` is a deep tree.
    try:
        return compile(ast.Module([statement], []), file, "exec", flags)
    finally:
        sys.setrecursionlimit(usual)


def _is_part_of_a_game(statement: ast.stmt, error: BaseException, follows_one: bool) -> bool:
    """It asks or quits, or else it follows the start of a game and may fail for the lack of it."""
    asks = isinstance(error, EOFError)
    quits = isinstance(error, SystemExit) and not error.code
    return (asks or quits or follows_one) and not isinstance(statement, _DEFINITIONS)


def _that_start_a_game(statements: list[ast.stmt]) -> list[ast.stmt]:
    """An assignment is always tried, unless it opens a window, since the engine may need it."""
    methods = [each for s in statements if isinstance(s, ast.ClassDef) for each in s.body]
    uses = {
        s.name: _names_in(s)
        for s in statements + methods
        if isinstance(s, ast.FunctionDef | ast.ClassDef)
    }
    interactive = set(_INTERACTIVE)
    while more := {name for name, used in uses.items() if used & interactive} - interactive:
        interactive |= more

    def starts_a_game(statement: ast.stmt) -> bool:
        names = _names_in(statement)
        if "__name__" in names or any(isinstance(n, _DEFINITIONS) for n in ast.walk(statement)):
            return False
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            return bool(names & {"Tk", "set_mode", "initscr"})
        return bool(names & interactive)

    return list(filter(starts_a_game, statements))


def _names_in(node: ast.AST) -> set[str]:
    """The names that it uses, without its own variables, one of which may be called `input`."""
    used = set[str]()
    own = set[str]()
    for each in ast.walk(node):
        if isinstance(each, ast.Attribute):
            used.add(each.attr)
        elif isinstance(each, ast.Name):
            (used if isinstance(each.ctx, ast.Load) else own).add(each.id)
        elif isinstance(each, ast.arg):
            own.add(each.arg)
    return used - own
