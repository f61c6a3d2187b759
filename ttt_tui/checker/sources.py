"""What a file of Python source or a notebook defines, found without running it."""

import ast
import json
import re
import warnings
from pathlib import Path, PurePosixPath

from ttt_tui.game.errors import UnreadableError

_MOST_KILOBYTES = 500
"""Parsing can take 900 times a file's size in memory, and no limit on memory holds here."""
_MOST_NOTEBOOK_KILOBYTES = 20_000
"""Most of a notebook is its pictures, which are not parsed as Python."""
_LIKE_AN_ENGINE = re.compile(r"mini?_?max|negamax|alpha_?beta|best_?move", re.IGNORECASE)
_MAGIC_LINE = re.compile(r"^([ \t]*)(?=!(?!=)|%+[a-z]|[\w.]+\?+$)", re.MULTILINE)
_IS_NOT_RUN = re.compile(r"\s*%%(?!time|capture|prun)")
_WRITEFILE = re.compile(r"\s*%%(?:write)?file +(?P<append>-a +|--append +)?(?P<name>\S.*)\n")
_NOT_TEXT = "it is not Python source; save it as UTF-8 text"
_OWN_SCOPE = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def is_notebook(file: Path) -> bool:
    return file.suffix.lower() == ".ipynb"


def parse(file: Path) -> ast.Module:
    """Raises `UnreadableError`, which says why the file can't be run."""
    source = notebook_source(file) if is_notebook(file) else _read(file, _MOST_KILOBYTES)
    if isinstance(source, bytes) and b"\0" in source:
        raise UnreadableError(_NOT_TEXT)
    try:
        return _parse(source)
    except SyntaxError as error:
        place = f" (line {error.lineno})" if error.lineno else ""
        raise UnreadableError(f"{type(error).__name__}: {error.msg}{place}") from None
    except (RecursionError, MemoryError):
        raise UnreadableError("it nests too deeply for Python to compile it") from None
    except ValueError:
        raise UnreadableError(_NOT_TEXT) from None


def _read(file: Path, most_kilobytes: int) -> bytes:
    try:
        if not file.is_file():
            raise UnreadableError("it is no ordinary file")
        if file.stat().st_size > most_kilobytes * 1000:
            raise UnreadableError(f"it is larger than the limit of {most_kilobytes:,} kB")
        return file.read_bytes()
    except OSError as error:
        raise UnreadableError(f"it can't be read: {error.strerror}") from None


def _parse(source: str | bytes) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def defined_names(module: ast.Module) -> set[str]:
    """What a module defines. An import does not count, or every test would pass for an engine."""
    names = set()
    nodes: list[ast.AST] = [module]
    for node in nodes:  # A long chain of `elif` is too deep for a recursion.
        if isinstance(node, _OWN_SCOPE):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif not isinstance(node, ast.Lambda):
            nodes += ast.iter_child_nodes(node)
    return names


def defines_minimax_of_a_board(module: ast.Module) -> bool:
    """Whether it has a `minimax` that needs one argument, and so no adapter."""
    return any(
        node.name == "minimax" and len(node.args.args) - len(node.args.defaults) == 1
        for node in module.body
        if isinstance(node, ast.FunctionDef)
    )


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
    """A notebook's Python, as one file."""
    return "\n\n".join(notebook_cells(file))


def notebook_cells(file: Path) -> list[str]:
    """The cells that Jupyter runs as Python, without the lines that only Jupyter understands."""
    cells = [cell for cell in _code_cells(file) if not _IS_NOT_RUN.match(cell)]
    if sum(map(len, cells)) > _MOST_KILOBYTES * 1000:
        raise UnreadableError(f"its code is longer than the limit of {_MOST_KILOBYTES} kB")
    return list(map(_without_magic, cells))


def written_files(notebook: Path) -> dict[PurePosixPath, str]:
    """The text of each file that a notebook's `%%writefile` cells make, by a path beside it."""
    files: dict[PurePosixPath, str] = {}
    for cell in _code_cells(notebook):
        if magic := _WRITEFILE.match(cell):
            name = re.sub(r"[\\:]", "/", magic["name"].strip().strip("'\""))
            path = PurePosixPath(name)
            if path.is_absolute() or ".." in path.parts or ":" in magic["name"]:
                path = PurePosixPath(path.name)
            before = files.get(path, "") if magic["append"] else ""
            files[path] = f"{before}{cell[magic.end() :]}\n"
    return files


def _code_cells(notebook: Path) -> list[str]:
    data = _read(notebook, _MOST_NOTEBOOK_KILOBYTES)
    try:
        cells = (cell for cell in json.loads(data)["cells"] if cell["cell_type"] == "code")
        return ["".join(cell["source"]).replace("\r\n", "\n") for cell in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UnreadableError(
            "it is no notebook that can be read; save it again from Jupyter"
        ) from None


def _without_magic(cell: str) -> str:
    try:
        _parse(cell)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _MAGIC_LINE.sub(r"\1pass  # ", cell)
    return cell
