"""Imports a student's file as its own runner would, but without the part that starts a game."""

import ast
import builtins
import importlib.util
import os
import sys
import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

import ttt_tui
from ttt_tui.checker.host import specification
from ttt_tui.checker.host.games import DEFINITIONS, statements_that_start_a_game
from ttt_tui.checker.host.specification import RIGHT_FUNCTIONS, Function
from ttt_tui.checker.sources import notebook_source
from ttt_tui.checker.submissions import FOLDERS_UP

_UNNAMED_PACKAGE = "student_package"
_INSTALLED = (str(Path(os.__file__).parent), str(Path(ttt_tui.__file__).parent))


class LoadedEngine:
    """One import of the student's file, and of the adapter."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = {}
        self.modules: list[ModuleType] = []
        self.skipped: list[int] = []
        """The first line of each statement that belongs to a game."""
        self.failed: list[tuple[int, str]] = []
        """The first line of each of a notebook's statements that raised, and its error."""

    @contextmanager
    def replacing(self, functions: Collection[str]) -> Iterator[None]:
        """Meanwhile, those of the assignment's functions are right in all the student's modules."""
        right = {
            id(self.names[name]): self._stand_in(name)
            for name in functions
            if callable(self.names.get(name))
        }
        places = [
            (vars(module), name, value)
            for module in self.modules
            for name, value in vars(module).items()
            if id(value) in right
        ]
        for scope, name, value in places:
            scope[name] = right[id(value)]
        try:
            yield
        finally:
            for scope, name, value in places:
                scope[name] = value

    def _stand_in(self, name: str) -> Function:
        """A search that gets a list of actions may index or shuffle it, so it still gets a list."""
        with suppress(Exception):
            if name == "actions" and type(self.names[name](specification.initial_state())) is list:
                return lambda board: sorted(specification.actions(board))
        return RIGHT_FUNCTIONS[name]


class Loader:
    """Imports one student's file, as often as a copy that remembers nothing is needed."""

    def __init__(self, file: Path, adapter: Path | None) -> None:
        self.file = file
        self._adapter = adapter
        self._is_a_notebook = file.suffix.lower() == ".ipynb"
        self._folders = [file.parent]
        self._packages: dict[str, Path] = {}
        os.chdir(file.parent)
        sys.path.insert(0, str(file.parent))
        sys.meta_path.append(self)
        sys.argv = [str(file)]
        if self._is_a_notebook:
            vars(builtins)["display"] = print

    def is_own(self, file: str) -> bool:
        """Whether that source file is the student's or the adapter, and no library."""
        if file in (str(self.file), str(self._adapter)):
            return True
        is_installed = file.startswith(_INSTALLED) or "-packages" in file
        folders = tuple(os.path.join(folder, "") for folder in self._folders)
        return file.startswith(folders) and not is_installed

    def source(self) -> bytes:
        """Python decodes it as an import would, which allows any bytes in a comment."""
        return (
            notebook_source(self.file).encode() if self._is_a_notebook else self.file.read_bytes()
        )

    def load(self) -> LoadedEngine:
        """Raises whatever the student's code raises."""
        for name in self._own_modules():
            del sys.modules[name]
        engine = LoadedEngine()
        module = _new_module(self.file.name.partition(".")[0].strip("_"), self.file)
        self._run_without_the_game(module, engine)
        engine.names = vars(module)
        if self._adapter:
            sys.modules["submission"] = module
            adapter = _new_module("adapter", self._adapter)
            exec(compile(self._adapter.read_bytes(), self._adapter, "exec"), vars(adapter))
            engine.names = vars(module) | vars(adapter)
        engine.modules = [module, *(sys.modules[name] for name in self._own_modules())]
        return engine

    def find_spec(self, name: str, path: object = None, _: object = None) -> ModuleSpec | None:
        """Python asks this last, so `from game import rules` works from inside `game` too."""
        above = self.file.parents[1 : FOLDERS_UP + 1]
        folders = [self._packages[name]] if name in self._packages else [up / name for up in above]
        folder = next(filter(os.path.isdir, folders), None)
        if path or not folder:
            return None
        self._folders.append(folder)
        if (folder / "__init__.py").is_file():
            return importlib.util.spec_from_file_location(name, folder / "__init__.py")
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        return spec

    def _own_modules(self) -> list[str]:
        def place(module: ModuleType) -> str:
            fields = getattr(module, "__dict__", {})
            folders = fields.get("__path__")
            inside = os.path.join(folders[0], "") if isinstance(folders, list) and folders else ""
            return str(fields.get("__file__") or inside)

        return [name for name, module in list(sys.modules.items()) if self.is_own(place(module))]

    def _package(self, tree: ast.Module) -> str | None:
        """The package that the file's relative imports count from, if it has any."""
        levels = (node.level for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
        folders = self.file.parents[: max(levels, default=0)]
        if not folders:
            return None
        *inner, top = folders
        name = top.name
        if not name.isidentifier() or name in sys.stdlib_module_names or name == self.file.stem:
            name = _UNNAMED_PACKAGE
        self._packages[name] = top
        return ".".join([name, *(folder.name for folder in reversed(inner))])

    def _run_without_the_game(self, module: ModuleType, engine: LoadedEngine) -> None:
        source = self.source()
        tree = ast.parse(source, self.file)
        module.__package__ = self._package(tree)
        left_out = statements_that_start_a_game(tree.body)
        engine.skipped = [statement.lineno for statement in left_out]
        while True:
            try:
                exec(compile(_without(source, left_out), self.file, "exec"), vars(module))
                return
            except (Exception, SystemExit) as error:
                failed = _statement_at(tree.body, str(self.file), error)
                if not failed or failed in left_out:
                    raise
                if _is_part_of_a_game(failed, error, engine.skipped):
                    engine.skipped = sorted([*engine.skipped, failed.lineno])
                elif self._is_a_notebook and _is_a_demonstration(failed, tree.body):
                    engine.failed.append((failed.lineno, type(error).__name__))
                else:
                    raise
                done = tree.body[: tree.body.index(failed) + 1]
                left_out += [each for each in done if getattr(each, "module", "") != "__future__"]


def _new_module(name: str, file: Path) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    return module


def _is_part_of_a_game(statement: ast.stmt, error: BaseException, skipped: list[int]) -> bool:
    asks = isinstance(error, EOFError)
    quits = isinstance(error, SystemExit) and not error.code
    # What follows the start of a game may fail for the lack of it.
    follows = any(line < statement.lineno for line in skipped)
    return (asks or quits or follows) and not isinstance(statement, DEFINITIONS)


def _is_a_demonstration(statement: ast.stmt, notebook: list[ast.stmt]) -> bool:
    """Whether it comes after a function, or imports Jupyter's own display. Both may fail."""
    earlier = notebook[: notebook.index(statement)]
    if any(isinstance(each, ast.FunctionDef | ast.ClassDef) for each in earlier):
        return True
    return isinstance(statement, ast.Import | ast.ImportFrom) and "IPython" in ast.dump(statement)


def _without(source: bytes, statements: list[ast.stmt]) -> bytes:
    """Their lines are left blank, so that every other line keeps its number."""
    lines = source.splitlines()
    for statement in statements:
        for index in range(_first_line(statement) - 1, statement.end_lineno or statement.lineno):
            lines[index] = b""
    return b"\n".join(lines)


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])


def _statement_at(statements: list[ast.stmt], path: str, error: BaseException) -> ast.stmt | None:
    frames = traceback.walk_tb(error.__traceback__)
    line = next((line for frame, line in frames if frame.f_code.co_filename == path), 0)
    return next((s for s in statements if _first_line(s) <= line <= (s.end_lineno or 0)), None)
