"""Imports a student's file as its own runner would, but without the part that starts a game."""

import ast
import os
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from ttt_tui.marking.sources import notebook_source

_INTERACTIVE = {"input", "raw_input", "stdin", "Tk", "mainloop", "set_mode", "getch", "initscr"}
"""Code that reaches one of these names waits for a person, or opens a window."""
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def load(path: str, adapter: str | None) -> tuple[dict[str, Any], list[int]]:
    """What the file and the adapter define, and the first line of each statement left out."""
    folder, name = os.path.split(path)
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.argv = [path]
    module, skipped = _run_without_the_game(name.partition(".")[0].strip("_"), path)
    names = vars(module)
    if adapter:
        sys.modules["submission"] = module
        names = names | vars(_run("adapter", adapter, _source(adapter)))
    return names, sorted(statement.lineno for statement in skipped)


def _source(path: str) -> bytes:
    """Python decodes it as an import would, which allows any bytes in a comment."""
    file = Path(path)
    return notebook_source(file).encode() if file.suffix.lower() == ".ipynb" else file.read_bytes()


def _run_without_the_game(name: str, path: str) -> tuple[ModuleType, list[ast.stmt]]:
    source = _source(path)
    statements = ast.parse(source, path).body
    skipped = _statements_that_start_a_game(statements)
    while True:
        try:
            return _run(name, path, _without(source, skipped)), skipped
        except (Exception, SystemExit) as error:
            failed = _statement_at(statements, path, error)
            if not failed or isinstance(failed, _DEFINITIONS) or failed in skipped:
                raise
            asks = isinstance(error, EOFError)
            quits = isinstance(error, SystemExit) and not error.code
            # What follows the start of a game may fail for the lack of it.
            if not (asks or quits or any(each.lineno < failed.lineno for each in skipped)):
                raise
            skipped.append(failed)


def _run(name: str, path: str, source: bytes) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    exec(compile(source, path, "exec"), vars(module))
    return module


def _statements_that_start_a_game(statements: list[ast.stmt]) -> list[ast.stmt]:
    """An assignment is always tried, unless it opens a window, since the engine may need it."""
    uses = {
        s.name: _names_in(s) for s in statements if isinstance(s, ast.FunctionDef | ast.ClassDef)
    }
    for definition in (s for s in statements if isinstance(s, ast.ClassDef)):
        uses |= {s.name: _names_in(s) for s in definition.body if isinstance(s, ast.FunctionDef)}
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
    used, own = set[str](), set[str]()
    for each in ast.walk(node):
        if isinstance(each, ast.Attribute):
            used.add(each.attr)
        elif isinstance(each, ast.Name):
            (used if isinstance(each.ctx, ast.Load) else own).add(each.id)
        elif isinstance(each, ast.arg):
            own.add(each.arg)
    return used - own


def _without(source: bytes, statements: list[ast.stmt]) -> bytes:
    """Their lines are left blank, so that every other line keeps its number."""
    lines = source.splitlines()
    for statement in statements:
        for index in range(statement.lineno - 1, statement.end_lineno or statement.lineno):
            lines[index] = b""
    return b"\n".join(lines)


def _statement_at(statements: list[ast.stmt], path: str, error: BaseException) -> ast.stmt | None:
    frames = traceback.walk_tb(error.__traceback__)
    line = next((line for frame, line in frames if frame.f_code.co_filename == path), 0)
    return next((s for s in statements if s.lineno <= line <= (s.end_lineno or 0)), None)
