"""Long work at the command line: a line of progress, and a Ctrl+C that keeps what is done."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


class ProgressLine:
    """Call it as the work's stop. It shows `text` on a terminal once the work has taken a while."""

    def __init__(self) -> None:
        self.text = ""
        self.interrupted = False
        self._began = time.monotonic()
        self._due = self._began + _QUIET_SECONDS if sys.stderr.isatty() else inf
        self._width = 0

    def __call__(self) -> bool:
        if (now := time.monotonic()) >= self._due:
            self._due = now + _REDRAW_SECONDS
            self._draw(f"{self.text}, {now - self._began:.0f} s (Ctrl+C stops)")
        return self.interrupted

    def erase(self) -> None:
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        sys.stderr.write(f"\r{line:<{self._width}}\r")
        sys.stderr.flush()
        self._width = len(line) + 2 if line else 0  # Two more cover an echoed ^C.


@contextmanager
def long_work() -> Iterator[ProgressLine]:
    """Inside this block, Ctrl+C stops the work, and not the program."""
    progress = ProgressLine()

    def interrupt(*_: object) -> None:
        progress.interrupted = True

    usual = signal.signal(signal.SIGINT, interrupt)
    try:
        yield progress
    finally:
        signal.signal(signal.SIGINT, usual)
        progress.erase()
