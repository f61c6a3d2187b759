"""An engine's limit on time. It counts the processor's, so a busy machine costs no mark."""

import time
from collections.abc import Iterator
from contextlib import suppress

import psutil

_TIMES_AS_LONG_TO_WAIT = 3
"""An engine that only waits uses no processor, and gets so many times its limit."""
_SECONDS_BETWEEN_LOOKS = 0.1
_BUSY_SHARE = 0.05


def allowance(pid: int, seconds: float) -> Iterator[None]:
    """Yields until the process has spent those seconds.

    They count from the first look at it, since most answers come before one is due.
    """
    looked = time.monotonic()
    used_before = None
    while seconds > 0:
        yield
        if (passed := time.monotonic() - looked) > _SECONDS_BETWEEN_LOOKS:
            looked += passed
            used, is_running = _look_at(pid)
            if used_before is not None:
                has_waited = not is_running and abs(used - used_before) < _BUSY_SHARE * passed
                seconds -= passed / _TIMES_AS_LONG_TO_WAIT if has_waited else used - used_before
            used_before = used


def _look_at(pid: int) -> tuple[float, bool]:
    """The time that a process and its children have used, and whether any wants more now."""
    used = 0.0
    is_running = False
    with suppress(psutil.Error):
        engine = psutil.Process(pid)
        for process in (engine, *engine.children(recursive=True)):
            with suppress(psutil.Error):
                used += sum(process.cpu_times()[:4])
                # Windows calls every process running that is not suspended.
                is_running |= psutil.POSIX and process.status() == psutil.STATUS_RUNNING
    return used, is_running
