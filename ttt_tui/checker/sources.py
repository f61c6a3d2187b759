"""What a file of Python source or a notebook defines, found without running it."""

import ast
import json
import re
import sys
import warnings
from pathlib import Path, PurePosixPath
from typing import Any

from ttt_tui.game import UnreadableError

_MOST_KILOBYTES = 500
"""Parsing can take 900 times a file's size in memory, and no limit on memory holds here."""
_MOST_NOTEBOOK_KILOBYTES = 20_000
"""Most of a notebook is its pictures, which are not parsed as Python."""
_RUNS_ITS_CELL = re.compile(r"\A\s*(?=%%(time|capture|prun)\b)")
_NEWER_SYNTAX = re.compile(
    r"""\b[fF][rR]?(["'])[^"']*\{[^}]*(\1|\\)[^}]*\}"""  # A quote or backslash in an f-string.
    r"""|^\s*(type \w+.*=|(async )?(def|class) \w+\[|except \w+, \w+Error)|\bt["']"""
)
_NEWER_NAMES = re.compile(
    r"'(batched|override|sumprod|binomialvariate|fma|replace|ReadOnly|TypeIs|deprecated"
    r"|Placeholder|process_cpu_count|heap(ify|push|pop)_max)'"
)
"""What the standard library has gained since Python 3.11, as far as an engine may use it."""
PYTHON = f"Python {sys.version_info.major}.{sys.version_info.minor}"
_WRITEFILE = re.compile(r"\s*%%(?:write)?file +(?P<append>-a +|--append +)?(?P<name>\S.*)\n")
_CALL_OR_COMMENT = re.compile(r"""\w\(|^['"].{3}""")
_OWN_SCOPE = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class SourceError(UnreadableError):
    """Python can't parse a file."""

    line: int | None = None


def needs_a_newer_python(message: str, statement: str) -> bool:
    """As far as can be told from an error and the line at which it came."""
    if message.startswith("SyntaxError"):
        return sys.version_info < (3, 14) and bool(_NEWER_SYNTAX.search(statement))
    is_of_a_module = message.startswith(("AttributeError: module", "ImportError: cannot import"))
    return is_of_a_module and bool(_NEWER_NAMES.search(message))


def is_notebook(file: Path) -> bool:
    return file.suffix.lower() == ".ipynb"


def parse(file: Path) -> ast.Module:
    """Raises `UnreadableError`, which says why the file can't be run."""
    source = notebook_source(file) if is_notebook(file) else _read(file, _MOST_KILOBYTES)
    if isinstance(source, bytes) and b"\0" in source:
        raise UnreadableError("it is not Python source; save it as UTF-8 text")
    try:
        return _parse(source)
    except SyntaxError as error:
        place = f"line {error.lineno}, in " if error.lineno else "in "
        failure = SourceError(f"{type(error).__name__}: {error.msg} ({place}{PYTHON})")
        failure.line = error.lineno
        raise failure from None
    except (RecursionError, MemoryError):
        raise UnreadableError("it nests too deeply for Python to compile it") from None


def parse_or_empty(file: Path) -> ast.Module:
    """A file that can't be parsed counts as one with no code."""
    try:
        return parse(file)
    except UnreadableError:
        return ast.Module([], [])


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
    found = definitions(module, "minimax")
    if not found:
        return "minimax" in defined_names(module)
    return any(
        len(each.args.args) - len(each.args.defaults) <= 1 <= len(each.args.args) for each in found
    )


def definitions(module: ast.Module, name: str) -> list[ast.FunctionDef]:
    """Each `def` of that name at the top of a file. The last is the one that counts."""
    return [each for each in module.body if isinstance(each, ast.FunctionDef) and each.name == name]


def imported_names(module: ast.Module) -> set[str]:
    """Each part of each name in its imports."""
    nodes = list(ast.walk(module))
    names = [node.name for node in nodes if isinstance(node, ast.alias)]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {part for name in names for part in name.split(".")}


def unreachable_line(function: ast.FunctionDef) -> int | None:
    """The line of a `raise NotImplementedError` that has code below it."""
    stubs = (each for each in function.body[:-1] if ast.unparse(each).startswith("raise NotImpl"))
    return next((each.lineno for each in stubs), None)


def asks_for_input(module: ast.Module) -> bool:
    names = (getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(module))
    return not {"input", "stdin"}.isdisjoint(names)


def starts_something(module: ast.Module) -> bool:
    """Whether it does more than define things when it is run."""
    return any(
        isinstance(statement, ast.If | ast.While | ast.For | ast.Try | ast.With)
        or isinstance(getattr(statement, "value", None), ast.Call)
        for statement in module.body
    )


def loop_around(file: Path, line: int) -> int:
    """The line of the innermost `while` around a line, or else of a `for`, or else that line."""
    loops = [
        (isinstance(node, ast.While), node.lineno)
        for node in ast.walk(parse_or_empty(file))
        if isinstance(node, ast.While | ast.For)
        if node.lineno <= line <= (node.end_lineno or 0)
    ]
    return max(loops, default=(False, line))[1]


def bare_values(file: Path) -> set[int]:
    """The lines of the statements that are only a value."""
    return {
        node.lineno
        for node in ast.walk(parse_or_empty(file))
        if isinstance(node, ast.Expr) and not _CALL_OR_COMMENT.search(ast.unparse(node))
    }


def text_of(file: Path) -> str:
    """The source that a file's line numbers count in, or nothing if it can't be read."""
    try:
        if is_notebook(file):
            return notebook_source(file)
        with file.open(encoding="utf-8-sig", errors="replace") as opened:
            return opened.read(_MOST_KILOBYTES * 1000)
    except (OSError, UnreadableError):
        return ""


def line_of(file: Path, line: int | None) -> str:
    return "".join(text_of(file).split("\n")[line - 1 : line]).strip() if line else ""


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
    """A notebook's cells as one file of Python, in the form in which Jupyter runs them."""
    cells = _code_cells(file)
    if sum(map(len, cells)) > _MOST_KILOBYTES * 1000:
        raise UnreadableError(f"its code is longer than the limit of {_MOST_KILOBYTES} kB")
    return "\n".join(map(_as_python, cells))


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


def _as_python(cell: str) -> str:
    """A cell that can't be parsed raises its error when it is run, and stops no other."""
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        manager: Any = TransformerManager()  # type: ignore[no-untyped-call]
        source: str = manager.transform_cell(_RUNS_ITS_CELL.sub("# ", cell))
        _parse(source)
    except (SyntaxError, ValueError, RuntimeError, MemoryError) as error:
        words = getattr(error, "msg", str(error))
        return f"raise SyntaxError({words!r})  # {(getattr(error, 'text', '') or '').strip()!r}\n"
    return source
