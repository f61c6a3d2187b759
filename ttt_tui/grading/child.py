"""A child process that is spoken to line by line, and never waited for without a limit."""

import os
import selectors
import signal
import subprocess
import time
from contextlib import suppress

from ttt_tui.engine.solver import Stop

_LONGEST_LINE = 4096
_POLL_SECONDS = 0.05


class EndedError(Exception):
    """The process has gone. The message says how, with its last words if it left any."""


class Child:
    def __init__(self, command: list[str], stop: Stop) -> None:
        self._stop = stop
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # So that whatever it starts can be ended with it.
        )
        pipes = self._process.stdin, self._process.stdout, self._process.stderr
        self._pipes = [pipe for pipe in pipes if pipe]
        self._input, self._output, self._errors = (pipe.fileno() for pipe in self._pipes)
        os.set_blocking(self._input, False)
        self._selector = selectors.DefaultSelector()
        for descriptor in (self._output, self._errors):
            self._selector.register(descriptor, selectors.EVENT_READ)
        self._unread, self._last_words = b"", b""

    def said_more(self, wait: bool) -> bool:
        """Whether more output has come than has been read, if need be after waiting a moment."""
        if wait:
            self._read()
        return bool(self._unread.strip())

    def send(self, line: str) -> None:
        with suppress(OSError):  # A process that has ended, or never reads, shows at `receive`.
            os.write(self._input, f"{line}\n".encode())

    def receive(self, seconds: float) -> str:
        """The next line that is not blank. Raises `TimeoutError` or `EndedError`."""
        deadline = time.monotonic() + seconds
        while True:
            line, ended, rest = self._unread.lstrip().partition(b"\n")
            if ended or len(line) > _LONGEST_LINE:
                self._unread = rest
                return line.decode(errors="replace").strip()
            self._unread = line
            if time.monotonic() > deadline or self._stop():
                raise TimeoutError
            if not self._read() and self._process.poll() is not None and not self._read():
                raise EndedError(self._ending())

    def close(self) -> None:
        with suppress(OSError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._selector.close()
        for pipe in self._pipes:
            pipe.close()

    def _read(self) -> bool:
        """Wait a moment for output. False if there was none."""
        if not self._selector.get_map():
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_POLL_SECONDS)
            return False
        ready = self._selector.select(_POLL_SECONDS)
        for key, _ in ready:
            data = os.read(key.fd, 65536)
            if not data:
                self._selector.unregister(key.fd)
            if key.fd == self._output:
                self._unread += data or b"\n"
            else:
                self._last_words = (self._last_words + data)[-_LONGEST_LINE:]
        return bool(ready)

    def _ending(self) -> str:
        status = self._process.returncode
        how = (
            f"exited with status {status}" if status >= 0 else f"died: {signal.strsignal(-status)}"
        )
        words = self._last_words.decode(errors="replace").strip().splitlines()[-1:]
        return ": ".join([f"it {how}", *(line.strip()[:200] for line in words)])
