"""A child process that is spoken to line by line, and never waited for without a limit.

A thread serves each pipe, since Windows can't wait on several pipes at once.
"""

import os
import queue
import re
import signal
import subprocess
import threading
from collections import deque
from contextlib import suppress
from functools import partial
from typing import IO

from ttt_tui.checker.allowance import Allowance
from ttt_tui.checker.cleanup import Cleanup
from ttt_tui.checker.sandbox import Unconfined
from ttt_tui.engine.solver import Stop, StoppedError

LONGEST_LINE = 4096
_REFUSAL = re.compile(
    r"permission denied|not permitted|AccessDenied|file too large|no such file|NoSuchFile"
    r"|no module named|cannot find module|could not find or load",
    re.IGNORECASE,
)
_POLL_SECONDS = 0.05
_SECONDS_TO_DRAIN = 1.0
"""After its end, a process's pipes stay open if something that it started has them too."""


class EndedError(Exception):
    """The process has gone."""

    def __init__(self, status: int, last_words: str) -> None:
        how = (
            f"exited with status {status}" if status >= 0 else f"died: {signal.strsignal(-status)}"
        )
        super().__init__(f"it {how}: {last_words}" if last_words else f"it {how}")
        self.status = status
        self.last_words = last_words


class Child:
    def __init__(
        self, command: list[str], place: Unconfined, stop: Stop, longest_line: int = LONGEST_LINE
    ) -> None:
        self._place = place
        self._stop = stop
        self._longest_line = longest_line
        self._closed = False
        self._last_words = ""
        self.refusal = ""
        """The first of its messages that tells of a file or a call that it was not given."""
        self._process = process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=place.folder,
            env=place.environment,
            start_new_session=True,  # Whatever it starts can then be ended with it.
        )
        self._cleanup = Cleanup('kill -s KILL -- "-$1"', process.pid)
        self._unsent: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._batches: queue.Queue[list[str]] = queue.Queue(maxsize=2)
        self._unread: deque[str] = deque()
        jobs = {
            self._write: process.stdin,
            self._read: process.stdout,
            self._listen: process.stderr,
        }
        self._threads = [threading.Thread(target=j, args=[p], daemon=True) for j, p in jobs.items()]
        for thread in self._threads:
            thread.start()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def allowance(self, seconds: float) -> Allowance:
        return Allowance(self._process.pid, seconds)

    def send(self, *lines: str) -> None:
        if lines:
            self._unsent.put("\n".join([*lines, ""]).encode())

    def receive(self, allowance: Allowance) -> str:
        """The next line with text. Raises `TimeoutError`, `EndedError` or `StoppedError`."""
        _, reader, listener = self._threads
        while not self.has_more(wait=reader.is_alive()):
            if self._stop():
                raise StoppedError
            with suppress(subprocess.TimeoutExpired):
                status = self._process.wait(0 if reader.is_alive() else _POLL_SECONDS)
                reader.join(_SECONDS_TO_DRAIN)
                if self.has_more(wait=False):
                    break
                listener.join(_SECONDS_TO_DRAIN)
                raise EndedError(status, self._last_words)
            allowance.require_some_left()
        return self._unread.popleft()

    def has_more(self, wait: bool) -> bool:
        """Whether another line has come, if need be after waiting a moment."""
        if not self._unread:
            with suppress(queue.Empty):
                self._unread += self._batches.get(wait, _POLL_SECONDS)
        return bool(self._unread)

    def close(self) -> None:
        """End the process, and whatever it started."""
        self._cleanup.run()
        self._process.kill()
        self._process.wait()
        self._closed = True
        self._unsent.put(b"")

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # A process that has ended shows at `receive`.
            for data in iter(self._unsent.get, b""):
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        """Hand on all the lines that have come at once, since waking a thread costs more."""
        rest = b""
        with pipe:
            while not self._closed and (data := os.read(pipe.fileno(), 1 << 16)):
                *lines, rest = (rest + data).split(b"\n")
                if len(rest) > self._longest_line:
                    lines.append(rest)
                    rest = b""
                self._deliver(lines)
        self._deliver([rest], is_last=True)

    def _deliver(self, lines: list[bytes], is_last: bool = False) -> None:
        texts = (line[: self._longest_line].decode(errors="replace").strip() for line in lines)
        batch = list(map(self._place.outside, filter(None, texts)))
        while (batch or is_last) and not self._closed:  # An empty batch wakes `receive` at the end.
            with suppress(queue.Full):
                self._batches.put(batch, timeout=_POLL_SECONDS)
                return

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            for data in iter(partial(pipe.readline, LONGEST_LINE), b""):
                words = self._place.outside(data.decode(errors="replace")).strip()[:200]
                self._last_words = words or self._last_words
                if not self.refusal and _REFUSAL.search(words):
                    self.refusal = words
