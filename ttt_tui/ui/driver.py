"""Textual's driver for Unix terminals, made safe against stray bytes, floods and hang-ups."""

import codecs
import io
import os
import select
import signal
import time
from contextlib import suppress
from typing import Any

from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver

_CHUNK = 1024
_BATCH = 16
_SECONDS_TO_TYPE_A_BATCH = 0.05
"""Events that come faster than this are a flood."""
_REST_IN_A_FLOOD = 5
"""How many times as long as the work on a batch."""


class _Output(io.TextIOWrapper):
    """Standard output. Textual would wait for ever for a write that has failed."""

    def __init__(self) -> None:
        super().__init__(open(1, "wb", closefd=False), "utf-8", "replace")  # noqa: SIM115

    def write(self, text: str) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


class SafeDriver(LinuxDriver):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._file = _Output()  # Not standard error, which may be redirected.
        self._ending, self._end = os.pipe()
        self._events, self._batch_began = 0, 0.0

    def disable_input(self) -> None:
        os.write(self._end, b"!")
        super().disable_input()
        os.read(self._ending, 1)  # Input is enabled again after a suspension.

    def run_input_thread(self) -> None:
        parser, decode = XTermParser(), codecs.getincrementaldecoder("utf-8")("replace").decode
        data: bytes | None = b""
        while not self.exit_event.is_set():
            # After an Escape the parser waits to see if more follows. Else nothing need wake us.
            data = self._read(ESCAPE_DELAY + 0.01 if data else None)
            if data is None:
                signal.raise_signal(signal.SIGHUP)  # A terminal can go without sending one.
                return
            try:
                text = decode(data)
                for event in [*(parser.feed(text) if text else ()), *parser.tick()]:
                    self.process_message(event)
                    self._keep_the_pace()
            except Exception:  # The parser is spent, as after a malformed report.
                parser = XTermParser()

    def _read(self, timeout: float | None) -> bytes | None:
        """What has been typed, if anything, or `None` if the terminal has gone."""
        if self.fileno not in select.select([self.fileno, self._ending], [], [], timeout)[0]:
            return b""
        try:
            return os.read(self.fileno, _CHUNK) or None
        except OSError:
            return None

    def _keep_the_pace(self) -> None:
        """A flood waits in the terminal, not in our memory, and leaves the processor to others."""
        self._events += 1
        if self._events % _BATCH:
            return
        began = time.monotonic()
        while not self.exit_event.wait(0.005) and self._app.message_queue_size:
            pass
        if began - self._batch_began < _SECONDS_TO_TYPE_A_BATCH:
            self.exit_event.wait(_REST_IN_A_FLOOD * (time.monotonic() - began))
        self._batch_began = time.monotonic()
