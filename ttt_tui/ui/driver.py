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
from textual.events import MouseMove
from textual.message import Message

_CHUNK = 32
_FLOOD = 1024
"""So many bytes without a break were not typed."""
_REST_IN_A_FLOOD = 5
"""How many times as long as the work, which leaves the processor to a server's other visitors."""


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
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._parser = XTermParser()

    def disable_input(self) -> None:
        os.write(self._end, b"!")
        super().disable_input()
        os.read(self._ending, 1)  # Input is enabled again after a suspension.

    def run_input_thread(self) -> None:
        data: bytes | None = b""
        unbroken = 0
        while not self.exit_event.is_set():
            # After an Escape the parser waits to see if more follows. Else nothing need wake us.
            data = self._read(ESCAPE_DELAY + 0.01 if data else None)
            if data is None:
                signal.raise_signal(signal.SIGHUP)  # A terminal can go without sending one.
                return
            began, events = time.monotonic(), self._parse(data)
            for event in events:
                self.process_message(event)
            unbroken = unbroken + _CHUNK if len(data) == _CHUNK else 0
            if events and (unbroken or self._app.message_queue_size > _CHUNK):
                self._let_the_app_catch_up()
            if unbroken > _FLOOD:
                self.exit_event.wait(_REST_IN_A_FLOOD * (time.monotonic() - began))

    def _parse(self, data: bytes) -> list[Message]:
        try:
            text = self._decode(data)
            events = [*(self._parser.feed(text) if text else ()), *self._parser.tick()]
        except Exception:  # The parser is spent, as after a malformed report.
            self._parser = XTermParser()
            return []
        return [event for event in events if not _is_hover(event)]

    def _read(self, timeout: float | None) -> bytes | None:
        """What has been typed, if anything, or `None` if the terminal has gone."""
        if self.fileno not in select.select([self.fileno, self._ending], [], [], timeout)[0]:
            return b""
        try:
            return os.read(self.fileno, _CHUNK) or None
        except OSError:
            return None

    def _let_the_app_catch_up(self) -> None:
        """Further keys then wait in the terminal, and not in our memory."""
        while not self.exit_event.wait(0.005) and self._app.message_queue_size:
            pass


def _is_hover(event: Message) -> bool:
    """Nothing on our screens heeds a mouse that only passes over, and it reports very often."""
    return isinstance(event, MouseMove) and not event.button
