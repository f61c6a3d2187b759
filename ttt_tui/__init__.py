"""Tic-tac-toe with a proven score for every move.

The names in `__all__` are the public interface. The packages below are the program's own.
"""

from typing import TYPE_CHECKING

__version__ = "2.0.0"
__all__ = [
    "Analysis",
    "Grade",
    "ImpossibleError",
    "InputError",
    "Move",
    "Position",
    "UnreadableError",
    "analyze",
    "grade",
    "position",
]

if TYPE_CHECKING:
    from ttt_tui._api import (
        Analysis,
        Grade,
        ImpossibleError,
        InputError,
        Move,
        Position,
        UnreadableError,
        analyze,
        grade,
        position,
    )
else:

    def __getattr__(name: str) -> object:
        """Import the interface when it is first used, so that no command pays for it."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ttt_tui import _api

        return getattr(_api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
