"""Carries bytes between an SSH channel and a visitor's process, never faster than either reads."""

import asyncio
import os
import socket
import termios
from contextlib import suppress

import asyncssh

from ttt_tui.ssh.limits import LARGEST_WINDOW

_CHUNK = 16384


class Relay:
    """A pty if the client asked for one, and otherwise a socket pair."""

    def __init__(self, channel: asyncssh.SSHServerChannel[bytes], has_pty: bool) -> None:
        self._channel = channel
        self._has_pty = has_pty
        self._loop = asyncio.get_running_loop()
        ends = os.openpty() if has_pty else [end.detach() for end in socket.socketpair()]
        self._ours, self.theirs = ends
        os.set_blocking(self._ours, False)
        self._typed = b""
        self._input_ended = False
        self.resume_output()

    def resize(self, columns: int, rows: int) -> None:
        if self._has_pty:
            size = min(rows or 24, LARGEST_WINDOW[1]), min(columns or 80, LARGEST_WINDOW[0])
            with suppress(termios.error):
                termios.tcsetwinsize(self._ours, size)

    def type(self, data: bytes) -> None:
        self._typed += data
        self._pass_input()

    def end_input(self) -> None:
        self._input_ended = True
        self._pass_input()

    def pause_output(self) -> None:
        self._loop.remove_reader(self._ours)

    def resume_output(self) -> None:
        self._loop.add_reader(self._ours, self._pass_output)

    def drain(self) -> None:
        """Pass on the last output of a process that has ended."""
        while self._pass_output():
            pass

    def close(self) -> None:
        self._loop.remove_reader(self._ours)
        self._loop.remove_writer(self._ours)
        os.close(self._ours)

    def _pass_input(self) -> None:
        try:
            self._typed = self._typed[os.write(self._ours, self._typed) :]
        except BlockingIOError:
            pass
        except OSError:
            self._typed = b""
        if self._typed:
            self._channel.pause_reading()
            self._loop.add_writer(self._ours, self._pass_input)
        elif self._loop.remove_writer(self._ours):
            self._channel.resume_reading()
        if self._input_ended and not self._typed and not self._has_pty:
            with socket.socket(fileno=os.dup(self._ours)) as end, suppress(OSError):
                end.shutdown(socket.SHUT_WR)

    def _pass_output(self) -> bool:
        try:
            if data := os.read(self._ours, _CHUNK):
                self._channel.write(data)
                return True
        except BlockingIOError:
            return False
        except OSError:
            pass
        self.pause_output()
        return False
