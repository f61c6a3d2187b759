"""Finds the statements at the top of a student's file that start a game."""

import ast

_INTERACTIVE = {"input", "raw_input", "stdin", "Tk", "mainloop", "set_mode", "getch", "initscr"}
"""Code that reaches one of these names waits for a person, or opens a window."""
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def statements_that_start_a_game(statements: list[ast.stmt]) -> list[ast.stmt]:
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
        if "__name__" in names or any(isinstance(n, DEFINITIONS) for n in ast.walk(statement)):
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
