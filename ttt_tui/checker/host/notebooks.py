"""Runs a notebook's cells in order, in the shell that Jupyter uses."""

import __future__

import ast
import inspect
import linecache
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any

from ttt_tui.checker.host.games import statements_that_start_a_game
from ttt_tui.checker.sources import notebook_source

_FLAGS = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | __future__.annotations.compiler_flag


def run(file: Path, module: ModuleType, without_the_game: bool = False) -> list[BaseException]:
    """A statement that raises does not stop those after it. Returns the errors, in order."""
    import asyncio

    source = notebook_source(file)
    linecache.cache[str(file)] = (len(source), None, source.splitlines(True), str(file))
    statements = ast.parse(source).body
    left_out = statements_that_start_a_game(statements) if without_the_game else []
    _prepare_the_shell(module)
    errors: list[BaseException] = []
    for statement in (each for each in statements if each not in left_out):
        try:
            code = compile(ast.Module([statement], []), file, "exec", _FLAGS)
            if inspect.iscoroutine(awaited := eval(code, vars(module))):
                asyncio.run(awaited)
        except (Exception, SystemExit) as error:
            if not without_the_game and statement in statements_that_start_a_game(statements):
                raise
            errors.append(error)
    return errors


def _prepare_the_shell(module: ModuleType) -> None:
    """A command for the system's shell does nothing, and `%timeit` runs its statement once."""
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.utils.text import SList
    from traitlets.config import Config

    name = module.__name__
    config = Config({"HistoryManager": {"enabled": False}})
    folder = tempfile.mkdtemp()
    # The shell would copy this file with its permissions, which confinement does not allow.
    Path(folder, "profile_default", "startup", "README").mkdir(parents=True)
    InteractiveShell.clear_instance()
    shell: Any = InteractiveShell.instance(user_module=module, config=config, ipython_dir=folder)
    module.__name__ = name
    shell.system = shell.getoutput = lambda *_, **__: SList()
    timeit = shell.find_line_magic("timeit")
    once = lambda line, cell=None: timeit(f"-n1 -r1 {line}", cell)  # noqa: E731
    shell.register_magic_function(once, "line_cell", "timeit")
