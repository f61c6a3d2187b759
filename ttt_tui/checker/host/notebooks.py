"""The shell in which Jupyter runs a notebook's cells."""

import linecache
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any

from ttt_tui.checker.sources import notebook_source


def prepare(notebook: Path, module: ModuleType) -> None:
    """A command for the system's shell does nothing, and `%timeit` runs its statement once."""
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.utils.text import SList
    from traitlets.config import Config

    lines = notebook_source(notebook).splitlines(keepends=True)
    linecache.cache[str(notebook)] = (0, None, lines, str(notebook))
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
