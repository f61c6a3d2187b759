"""How the engines of one run are asked and marked."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from ttt_tui.checker.host.specification import FUNCTIONS
from ttt_tui.game import USUAL, Numbering, Player

MEGABYTES = 1024
WEIGHTS: Mapping[str, float] = {name: 30 if name == "minimax" else 10 for name in FUNCTIONS}


class CheckOptions(NamedTuple):
    timeout: float | None = None
    """The seconds for one answer. Without it, the limit depends on the position."""
    megabytes: int = MEGABYTES
    numbering: Numbering = USUAL
    side: Player | None = None
    adapters: tuple[Path, ...] = ()
    """Absolute paths. Each engine gets the first that fits it."""
    cs50: bool = False
    weights: Mapping[str, float] = WEIGHTS
    """With `cs50`, the points for each of the eight functions."""
    answers: tuple[str, ...] = ()
    """For a program that is played, the answers to its first questions."""
    is_a_class: bool = False
    """Whether the engines are students', who may not have this package make their moves."""
    is_confined: bool = True
    private: tuple[Path, ...] = ()
    """The downloads and the teacher's files. No folder that holds one counts as installed."""
    on_slow: Callable[[Path, int, str | None, float], object] = lambda *_: None
    """While a reply is slow to come, this hears the file and the line that are running, the call if
    one of the assignment's functions is being tried, and how many seconds that has lasted.
    """
