"""Textual's driver for Unix terminals, made safe against stray bytes, floods and hang-ups."""

import codecs
import io
import os
import select
import signal
from contextlib import suppress
from typing import Any

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

_CHUNK = 1024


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

    def run_input_thread(self) -> None:
        parser, decode = XTermParser(), codecs.getincrementaldecoder("utf-8")("replace").decode
        while not self.exit_event.is_set():
            data = self._read()
            if data is None:
                signal.raise_signal(signal.SIGHUP)  # A terminal can go without sending one.
                return
            try:
                text = decode(data)
                for event in [*(parser.feed(text) if text else ()), *parser.tick()]:
                    self.process_message(event)
            except Exception:  # The parser is spent, as after a malformed report.
                parser = XTermParser()
            if len(data) == _CHUNK:
                self._let_the_app_catch_up()

    def _read(self) -> bytes | None:
        """What has been typed, if anything, or `None` if the terminal has gone."""
        if not select.select([self.fileno], [], [], 0.05)[0]:
            return b""
        try:
            return os.read(self.fileno, _CHUNK) or None
        except OSError:
            return None

    def _let_the_app_catch_up(self) -> None:
        """A flood of keys then waits in the terminal, and not in our memory."""
        while not self.exit_event.wait(0.005) and self._app.message_queue_size:
            pass
