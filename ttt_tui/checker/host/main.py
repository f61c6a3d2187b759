"""The program in an engine's own process.

MEGABYTES command WORD...            becomes that command
MEGABYTES file PATH ADAPTER NAME...  answers for the file, with the named functions put right
"""

import os
import signal
import sys
from contextlib import suppress

from ttt_tui.console.limits import limit_memory

CANT_START = 127
"""The exit status when a command can't be started."""

_SET_PARENT_DEATH_SIGNAL = 1


def main(megabytes: str, mode: str, *words: str) -> None:
    limit_memory(int(megabytes))
    _die_with_the_checker()
    if mode == "command":
        _become(list(words))
    else:
        # A command may be started many times, so it is spared this import.
        from ttt_tui.checker.host.serving import serve

        serve(*words)


def _die_with_the_checker() -> None:
    """Linux can end this process even if the checker is killed outright."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)


def _become(command: list[str]) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and that is inherited.
    try:
        os.execvp(command[0], command)
    except OSError as error:
        print(f"the program can't be started: {error.strerror}", file=sys.stderr)
        sys.exit(CANT_START)
