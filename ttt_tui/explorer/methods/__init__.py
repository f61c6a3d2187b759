"""One file for each search. Its name is the method's, and its `TRACE` is the method's trace."""

from importlib import import_module
from pkgutil import iter_modules

from ttt_tui.explorer.trace import Search, Trace
from ttt_tui.explorer.trees import Tree

METHODS: dict[str, type[Trace]] = {
    module.name: import_module(f"{__name__}.{module.name}").TRACE
    for module in iter_modules(__path__)
}


def new_trace(tree: Tree, search: Search) -> Trace:
    """A trace that is yet to be recorded. Raises `KeyError` for an unknown method."""
    return METHODS[search.method](tree, search)
