"""The limits on a guest: a visitor to the server, or anyone who plays with `--guest`."""

import sys
from collections.abc import Callable

from ttt_tui.console.limits import limit_memory

THINKING_LIMIT = 10.0
"""The seconds of the processor that one piece of work may have before it pauses."""

SEARCH_MEGABYTES = 40
MEMORY_MEGABYTES = 256


def confine_process(warn: Callable[[str], object]) -> None:
    """From now on, this process can't outgrow its memory, and leaves no cache or core file."""
    sys.dont_write_bytecode = True
    if not limit_memory(MEMORY_MEGABYTES):
        warn("this system does not limit a guest's memory, so the game goes on without that limit")
