"""Imports a student's file as its own runner would, but without the part that starts a game."""

import ast
import importlib.util
import os
import sys
from collections.abc import Collection
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

import ttt_tui
from ttt_tui.checker.host.specification import FUNCTIONS, stand_in
from ttt_tui.checker.host.statements import Omissions, run
from ttt_tui.checker.sources import parse
from ttt_tui.checker.submissions import FOLDERS_UP

_UNNAMED_PACKAGE = "student_package"
_INSTALLED = (str(Path(os.__file__).parent), str(Path(ttt_tui.__file__).parent))


class LoadedEngine:
    """One import of the student's file, and of the adapter."""

    def __init__(
        self, names: dict[str, Any], modules: list[ModuleType], omissions: Omissions
    ) -> None:
        self.functions = {name: names[name] for name in FUNCTIONS if callable(names.get(name))}
        """Those of the assignment's functions that it has."""
        self.minimax = self.functions.get("minimax", _missing_minimax)
        self.omissions = omissions
        self._variables = [
            (module, name, value)
            for module in modules
            for name, value in vars(module).items()
            if id(value) in map(id, self.functions.values())
        ]

    def put_right(self, functions: Collection[str], keeps_habits: bool = False) -> None:
        """From now on those functions are right in all its modules, and the others are its own.

        With `keeps_habits`, each still gives its own answer where the assignment allows any.
        """
        right = {
            id(own): stand_in(name, own if keeps_habits else None)
            for name in functions
            if (own := self.functions.get(name.partition(" ")[0]))
        }
        for module, name, own in self._variables:
            setattr(module, name, right.get(id(own), own))


class Loader:
    """Imports one student's file, as often as a copy that remembers nothing is needed."""

    def __init__(self, file: Path, adapter: Path | None) -> None:
        self.file = file
        self._adapter = adapter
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
        self._run(_new_module("__main__", self.file), with_the_game=True)

    def load(self) -> LoadedEngine:
        """Raises whatever the student's code raises."""
        for name in self._own_modules():
            del sys.modules[name]
        module = _new_module(self.file.name.partition(".")[0].strip("_"), self.file)
        omissions = self._run(module, with_the_game=False)
        names = vars(module)
        if self._adapter:
            sys.modules["submission"] = module
            adapter = _new_module("adapter", self._adapter)
            exec(compile(self._adapter.read_bytes(), self._adapter, "exec"), vars(adapter))
            names = names | vars(adapter)
        return LoadedEngine(names, [module, *self._own_modules().values()], omissions)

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

    def _own_modules(self) -> dict[str, ModuleType]:
        def place(module: ModuleType) -> str:
            fields = getattr(module, "__dict__", {})
            folders = fields.get("__path__")
            inside = os.path.join(folders[0], "") if isinstance(folders, list) and folders else ""
            return str(fields.get("__file__") or inside)

        return {name: each for name, each in sys.modules.copy().items() if self.is_own(place(each))}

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

    def _run(self, module: ModuleType, with_the_game: bool) -> Omissions:
        tree = parse(self.file)
        module.__package__ = self._package(tree)
        return run(tree.body, self.file, module, with_the_game)


def _missing_minimax(board: object) -> None:
    raise NotImplementedError("minimax is not defined")


def _new_module(name: str, file: Path) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    return module
