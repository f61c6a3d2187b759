"""Imports a student's file as its own runner would, but without the part that starts a game."""

import __future__

import ast
import importlib.util
import os
import sys
import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import ttt_tui
from ttt_tui.checker.host import notebooks, specification
from ttt_tui.checker.host.games import DEFINITIONS, statements_that_start_a_game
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
        self.failed: list[BaseException] = []
        """The error of each of a notebook's statements that raised."""

    @contextmanager
    def replacing(self, functions: Collection[str], keeps_habits: bool = False) -> Iterator[None]:
        """Meanwhile, those of the assignment's functions are right in all the student's modules.

        With `keeps_habits`, each still gives its own answer where the assignment allows any.
        """
        right = {
            id(own): specification.stand_in(name, own if keeps_habits else None)
            for name in functions
            if callable(own := self.names.get(name.partition(" ")[0]))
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

    def is_own(self, file: str) -> bool:
        """Whether that source file is the student's, and neither a library nor the adapter."""
        if file in (str(self.file), str(self._adapter)):
            return file == str(self.file)
        is_installed = file.startswith(_INSTALLED) or "-packages" in file
        folders = tuple(os.path.join(folder, "") for folder in self._folders)
        return file.startswith(folders) and not is_installed

    def run_as_main(self) -> None:
        """Run the whole file, as `python FILE` would."""
        module = _new_module("__main__", self.file)
        if self._is_a_notebook:
            notebooks.run(self.file, module)
        else:
            module.__package__ = self._package(ast.parse(self.file.read_bytes(), self.file))
            exec(_compiled(self.file.read_bytes(), self.file), vars(module))

    def load(self) -> LoadedEngine:
        """Raises whatever the student's code raises."""
        for name in self._own_modules():
            del sys.modules[name]
        engine = LoadedEngine()
        module = _new_module(self.file.name.partition(".")[0].strip("_"), self.file)
        if self._is_a_notebook:
            engine.failed = notebooks.run(self.file, module, without_the_game=True)
        else:
            self._run_without_the_game(module, engine)
        engine.names = vars(module)
        if self._adapter:
            sys.modules["submission"] = module
            adapter = _new_module("adapter", self._adapter)
            exec(compile(self._adapter.read_bytes(), self._adapter, "exec"), vars(adapter))
            engine.names = vars(module) | vars(adapter)
        if not callable(engine.names.get("minimax")):
            engine.names = engine.names | {"minimax": missing_minimax}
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
        source = self.file.read_bytes()
        tree = ast.parse(source, self.file)
        module.__package__ = self._package(tree)
        left_out = statements_that_start_a_game(tree.body)
        engine.skipped = [statement.lineno for statement in left_out]
        while True:
            try:
                exec(_compiled(_without(source, left_out), self.file), vars(module))
                return
            except (Exception, SystemExit) as error:
                failed = _statement_at(tree.body, str(self.file), error)
                if not failed or failed in left_out:
                    raise
                if not _is_part_of_a_game(failed, error, engine.skipped):
                    raise
                engine.skipped = sorted([*engine.skipped, failed.lineno])
                done = tree.body[: tree.body.index(failed) + 1]
                left_out += [each for each in done if getattr(each, "module", "") != "__future__"]


def missing_minimax(board: object) -> None:
    raise NotImplementedError("minimax is not defined")


def _compiled(source: bytes, file: Path) -> CodeType:
    """Annotations are not evaluated, since the newest Python would not evaluate them either."""
    code: CodeType = compile(source, file, "exec", __future__.annotations.compiler_flag)
    return code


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
