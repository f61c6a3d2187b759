"""How the line-by-line front end talks with its user."""

from collections.abc import Callable
from typing import NamedTuple


class Dialogue(NamedTuple):
    say: Callable[[str], None]
    ask: Callable[[str], str | None]
    """Shows a prompt, and returns the answer, or `None` at the end of input."""
    interactive: bool
    """Whether a person is there, who may want another game."""
