"""Textual's driver for Unix terminals, with a reader of our own.

Textual's reader ends the app on a byte that is not UTF-8, spins when the terminal has gone, and
queues a flood of input without limit. Setting the terminal up, drawing and restoring it are all
left to Textual.
"""

import asyncio
import codecs
import os
import select
import shutil
import signal
import threading
import time

from textual import events
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver
from textual.geometry import Size

from ttt_tui.ui.terminal.escape_sequences import SequenceSplitter
from ttt_tui.ui.terminal.terminal_events import parse

_SECONDS_OF_A_FLOOD = 0.5
"""Input that keeps the app busy for this long without a break was not typed."""
_REST_IN_A_FLOOD = 5
"""Rest this many times as long as the work, to leave the processor to a server's other visitors."""
_LONGEST_REST = 0.5
"""A stalled link also looks like slow work, so the rest has a limit."""


class TerminalDriver(LinuxDriver):
    _is_suspended = False
    _seconds_busy = 0.0

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        # One resize can interrupt the handler of another, unless the event loop runs them.
        asyncio.get_running_loop().add_signal_handler(signal.SIGWINCH, self._report_size)
        self._report_size()

    def suspend_application_mode(self) -> None:
        super().suspend_application_mode()
        self._is_suspended = True

    def resume_application_mode(self) -> None:
        """A hang-up sends SIGCONT too, for which Textual would start a second reader."""
        if self._is_suspended:
            self._is_suspended = False
            super().resume_application_mode()

    def run_input_thread(self) -> None:
        splitter = SequenceSplitter()
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        while not self.exit_event.is_set():
            if not self._has_input(0):
                self._seconds_busy = 0.0
            if not self._has_input(ESCAPE_DELAY):
                sequences = splitter.note_silence(ESCAPE_DELAY)
            elif data := self._read():
                sequences = splitter.feed(decoder.decode(data))
            else:
                os.kill(os.getpid(), signal.SIGHUP)  # A terminal can go without sending one.
                return
            for sequence in sequences:
                self._deliver(sequence)

    def _has_input(self, timeout: float) -> bool:
        readable, _, _ = select.select([self.fileno], [], [], timeout)
        return bool(readable)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 1024)
        except OSError:
            return b""

    def _deliver(self, sequence: str) -> None:
        """Wait until the app has handled it, so that a flood stays in the terminal's buffer."""
        if self.exit_event.is_set():
            return
        began = time.monotonic()
        for event in parse(sequence):
            handled = threading.Event()
            self.process_message(event)
            self.send_message(events.Callback(handled.set))
            while not handled.wait(0.05) and not self.exit_event.is_set():
                pass
        seconds = time.monotonic() - began
        self._seconds_busy += seconds
        if self._seconds_busy > _SECONDS_OF_A_FLOOD:
            self.exit_event.wait(min(_REST_IN_A_FLOOD * seconds, _LONGEST_REST))

    def _report_size(self) -> None:
        size = Size(*shutil.get_terminal_size())
        self.send_message(events.Resize(size, size))
