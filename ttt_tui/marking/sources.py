"""What a file of Python source defines, found without running it."""

import ast
import json
import re
import warnings
from pathlib import Path

from ttt_tui.game.errors import UnreadableError

_MEGABYTES, _NOTEBOOK_MEGABYTES = 5, 50
_LIKE_AN_ENGINE = re.compile(r"mini?_?max|negamax|alpha_?beta|best_?move", re.IGNORECASE)
_MAGIC_LINE = re.compile(r"^([ \t]*)(?=!(?!=)|%+[a-z]|[\w.]+\?+$)", re.MULTILINE)
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|writefile|prun)")
_OWN_SCOPE = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def parse(file: Path) -> ast.Module:
    """Raises `UnreadableError`, which says why the file can't be run."""
    try:
        is_a_notebook = file.suffix.lower() == ".ipynb"
        megabytes = _NOTEBOOK_MEGABYTES if is_a_notebook else _MEGABYTES
        if not file.is_file() or file.stat().st_size > megabytes * 10**6:
            raise UnreadableError(f"it is no ordinary file of under {megabytes} MB")
        source = notebook_source(file) if is_a_notebook else file.read_bytes()
        if isinstance(source, bytes) and b"\0" in source:
            raise UnreadableError("it is not Python source; save it as UTF-8 text")
        return _parse(source)
    except UnreadableError:
        raise
    except OSError as error:
        raise UnreadableError(f"it can't be read: {error.strerror}") from None
    except SyntaxError as error:
        place = f" (line {error.lineno})" if error.lineno else ""
        raise UnreadableError(f"{type(error).__name__}: {error.msg}{place}") from None
    except (RecursionError, MemoryError):
        raise UnreadableError("it nests too deeply for Python to compile it") from None
    except ValueError:
        raise UnreadableError("it is not Python source; save it as UTF-8 text") from None


def _parse(source: str | bytes) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def defined_names(module: ast.Module) -> set[str]:
    """An import does not count, or every test file would be taken for an engine."""
    names, nodes = set(), list[ast.AST]([module])
    for node in nodes:  # A long chain of `elif` is too deep for a recursion.
        if isinstance(node, _OWN_SCOPE):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif not isinstance(node, ast.Lambda):
            nodes += ast.iter_child_nodes(node)
    return names


def likely_engines(module: ast.Module) -> list[str]:
    """The signatures of the functions and methods whose names sound like an engine's."""
    functions = (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef))
    return [
        f"{function.name}({', '.join(argument.arg for argument in function.args.args)})"
        for function in functions
        if _LIKE_AN_ENGINE.search(function.name)
    ]


def names_from_the_submission(adapter: ast.Module) -> set[str]:
    """What an adapter uses of a student's code, by which that code is told from its neighbours."""
    imports = (alias for n in ast.walk(adapter) if isinstance(n, ast.Import) for alias in n.names)
    modules = {alias.asname or alias.name for alias in imports if alias.name == "submission"}
    names = set()
    for node in ast.walk(adapter):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules:
            names.add(node.attr)
        elif isinstance(node, ast.ImportFrom) and node.module == "submission":
            names |= {alias.name for alias in node.names} - {"*"}
    return names


def notebook_source(file: Path) -> str:
    """The code cells, without what only Jupyter understands."""
    try:
        cells = json.loads(file.read_bytes())["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UnreadableError(
            "it is no notebook that can be read; save it again from Jupyter"
        ) from None
    return "\n\n".join(_python(cell) for cell in code if not _OTHER_LANGUAGE.match(cell))


def _python(cell: str) -> str:
    cell = cell.replace("\r\n", "\n")
    try:
        _parse(cell)
    except SyntaxError:
        return _MAGIC_LINE.sub(r"\1pass  # ", cell)
    return cell
