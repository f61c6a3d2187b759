"""Textual's driver for Unix terminals, made safe against stray bytes, floods and hang-ups."""

import codecs
import io
import os
import select
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Callback, MouseMove
from textual.message import Message

_CHUNK = 1024
_BACKLOG = 32
"""More bytes or messages than this do not pile up while someone types."""
_SECONDS_OF_A_FLOOD = 0.5
"""Input that keeps us busy for so long, without a break, was not typed."""
_REST_IN_A_FLOOD = 5
"""How many times as long as the work, which leaves the processor to a server's other visitors."""
_LONGEST_REST = 0.5
"""For what looks like long work may have been a wait for a stalled link."""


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
        self._parser, self._seconds_busy = XTermParser(), 0.0

    def disable_input(self) -> None:
        os.write(self._end, b"!")
        super().disable_input()
        os.read(self._ending, 1)  # Input is enabled again after a suspension.

    def run_input_thread(self) -> None:
        data: bytes | None = b""
        while not self.exit_event.is_set():
            # After an Escape the parser waits to see if more follows. Else nothing need wake us.
            data = self._read(ESCAPE_DELAY + 0.01 if data else None)
            if data is None:
                signal.raise_signal(signal.SIGHUP)  # A terminal can go without sending one.
                return
            if max(len(data), self._app.message_queue_size) > _BACKLOG:
                self._work_off(data)
            else:
                self._seconds_busy = 0.0
                for event in self._parse(data):
                    self.process_message(event)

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

    def _work_off(self, data: bytes) -> None:
        """Pass on one event at a time. The rest of a flood waits in the terminal, not in memory."""
        with self._paced():
            events = self._parse(data)
        for event in events:
            if self.exit_event.is_set():
                return
            with self._paced():
                obeyed = threading.Event()
                self.process_message(event)
                self.send_message(Callback(obeyed.set))
                while not obeyed.wait(0.05) and not self.exit_event.is_set():
                    pass

    @contextmanager
    def _paced(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        seconds = time.monotonic() - began
        self._seconds_busy += seconds
        if self._seconds_busy > _SECONDS_OF_A_FLOOD:
            self.exit_event.wait(min(_REST_IN_A_FLOOD * seconds, _LONGEST_REST))


def _is_hover(event: Message) -> bool:
    """Nothing on our screens heeds a mouse that only passes over, and it reports very often."""
    return isinstance(event, MouseMove) and not event.button
