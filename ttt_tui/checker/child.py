"""A child process that is spoken to line by line, and never waited for without a limit.

A thread serves each pipe, since Windows can't wait on several pipes at once.
"""

import queue
import re
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from typing import IO

from ttt_tui.checker.cleanup import run_at_the_end
from ttt_tui.checker.sandbox import Unconfined

LONGEST_LINE = 4096
_REFUSAL = re.compile(
    r"permission denied|not permitted|AccessDenied|file too large|no such file|NoSuchFile"
    r"|no module named|cannot find module|could not find or load",
    re.IGNORECASE,
)
_MOST_UNREAD_LINES = 4
_SECONDS_TO_DRAIN = 1.0
"""After its end, a process's pipes stay open if something that it started has them too."""


class Child(ExitStack):
    """To close it ends the process, whatever that started, and the threads that serve it."""

    def __init__(self, command: list[str], place: Unconfined, longest_line: int) -> None:
        super().__init__()
        self.last_words = ""
        self.refusal = ""
        """The first of its messages that tells of a file or a call that it was not given."""
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=place.folder,
            env=place.environment,
            start_new_session=True,  # Whatever it starts can then be ended with it.
        )
        self.callback(self._end)
        run_at_the_end(self, 'kill -s KILL -- "-$1"', self.process.pid)
        self._place = place
        self._is_closed = False
        self._unsent = queue.SimpleQueue[bytes]()
        self._unread = queue.Queue[str](_MOST_UNREAD_LINES)
        self._readers = [
            _start_a_thread(self._read, self.process.stdout, longest_line),
            _start_a_thread(self._listen, self.process.stderr),
        ]
        _start_a_thread(self._write, self.process.stdin)

    def send(self, *lines: str) -> None:
        if lines:  # Empty bytes would tell the writing thread to end.
            self._unsent.put("\n".join([*lines, ""]).encode())

    def receive(self, seconds: float) -> str:
        """The next line with text, or an empty one if none comes in that time."""
        with suppress(queue.Empty):
            return self._unread.get(timeout=seconds)
        return ""

    def has_ended(self) -> bool:
        """Whether the process has gone, and all that it wrote has been received."""
        if self.process.poll() is None or not self._unread.empty():
            return False
        for reader in self._readers:
            reader.join(_SECONDS_TO_DRAIN)
        return self._unread.empty()

    def _end(self) -> None:
        self.process.kill()
        self.process.wait()
        self._is_closed = True
        self._unsent.put(b"")
        while not self._unread.empty():
            self._unread.get()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # A process that has gone shows at `has_ended`.
            for data in iter(self._unsent.get, b""):
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes], longest_line: int) -> None:
        for line in self._lines(pipe, longest_line):
            self._unread.put(line)
        self.process.wait()
        self._unread.put("")  # This wakes `receive`.

    def _listen(self, pipe: IO[bytes]) -> None:
        for line in self._lines(pipe, LONGEST_LINE):
            self.last_words = line[:200]
            if not self.refusal and _REFUSAL.search(self.last_words):
                self.refusal = self.last_words

    def _lines(self, pipe: IO[bytes], longest_line: int) -> Iterator[str]:
        with pipe:
            while not self._is_closed and (data := pipe.readline(longest_line)):
                if line := data.decode(errors="replace").strip():
                    yield self._place.outside(line)


def _start_a_thread(job: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=job, args=arguments, daemon=True)
    thread.start()
    return thread
