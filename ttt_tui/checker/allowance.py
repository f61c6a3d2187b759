"""An engine's limit on time. It counts the processor's, so a busy machine costs no mark."""

import time
from contextlib import suppress

import psutil

_TIMES_AS_LONG_TO_WAIT = 3
"""An engine that only waits uses no processor, and gets so many times its limit."""
_SECONDS_BETWEEN_LOOKS = 0.1
_BUSY_SHARE = 0.05


class Allowance:
    """It begins at the first look, since most answers come before one is due."""

    def __init__(self, pid: int, seconds: float) -> None:
        self._pid = pid
        self._seconds = seconds
        self._looked = time.monotonic()
        self._first: float | None = None
        self._latest = 0.0
        self._waited = 0.0

    def require_some_left(self) -> None:
        """Raises `TimeoutError`."""
        passed = time.monotonic() - self._looked
        if passed < _SECONDS_BETWEEN_LOOKS:
            return
        self._looked += passed
        used, is_running = self._look()
        if self._first is None:
            self._first = used
        elif not is_running and used - self._latest < _BUSY_SHARE * passed:
            self._waited += passed
        self._latest = used
        if max(used - self._first, self._waited / _TIMES_AS_LONG_TO_WAIT) > self._seconds:
            raise TimeoutError

    def _look(self) -> tuple[float, bool]:
        """The time that the engine and its children have used, and whether any wants more now."""
        used = 0.0
        is_running = False
        with suppress(psutil.Error):
            engine = psutil.Process(self._pid)
            for process in (engine, *engine.children(recursive=True)):
                with suppress(psutil.Error):
                    used += sum(process.cpu_times()[:4])
                    # Windows calls every process running that is not suspended.
                    is_running |= psutil.POSIX and process.status() == psutil.STATUS_RUNNING
        return used, is_running
