"""Carries bytes between an SSH channel and a visitor's process, never faster than either reads."""

import asyncio
import os
import socket
import termios
from contextlib import suppress

import asyncssh

from ttt_tui.ssh.limits import LARGEST_WINDOW

_CHUNK = 16384


class Relay(asyncssh.SSHServerSession[bytes]):
    """A session with a terminal: a pty if the client asked for one, and otherwise a socket pair."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._is_open = False
        self._typed = b""
        self._input_ended = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel = chan

    def shell_requested(self) -> bool:
        return not self._is_open

    def exec_requested(self, command: str) -> bool:
        """It is never run. One that is not ours gets a sentence, not a bare refusal."""
        return self.shell_requested()

    @property
    def has_pty(self) -> bool:
        return self.channel.get_terminal_type() is not None

    def open_terminal(self) -> None:
        """`terminal` is then the end for the visitor's process. Raises `OSError`."""
        ends = os.openpty() if self.has_pty else [end.detach() for end in socket.socketpair()]
        self._ours, self.terminal = ends
        self._is_open = True
        os.set_blocking(self._ours, False)
        self.terminal_size_changed(*self.channel.get_terminal_size())
        self.resume_writing()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._is_open:
            size = min(height or 24, LARGEST_WINDOW[1]), min(width or 80, LARGEST_WINDOW[0])
            with suppress(termios.error):  # A socket has no size.
                termios.tcsetwinsize(self._ours, size)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._typed += data
        self._pass_input()

    def eof_received(self) -> bool:
        if self._is_open and not self.has_pty:
            self._input_ended = True
            self._pass_input()
        return True

    def pause_writing(self) -> None:
        self._loop.remove_reader(self._ours)

    def resume_writing(self) -> None:
        self._loop.add_reader(self._ours, self.pass_output)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._is_open:
            self._loop.remove_reader(self._ours)
            self._loop.remove_writer(self._ours)
            os.close(self._ours)
            os.close(self.terminal)

    def pass_output(self) -> bool:
        """Whether there was any."""
        try:
            if data := os.read(self._ours, _CHUNK):
                self.channel.write(data)
                return True
        except BlockingIOError:
            return False
        except OSError:
            pass
        self.pause_writing()
        return False

    def _pass_input(self) -> None:
        with suppress(OSError):  # What the process has not taken waits here, and no more is read.
            self._typed = self._typed[os.write(self._ours, self._typed) :]
        if self._typed:
            self.channel.pause_reading()
            self._loop.add_writer(self._ours, self._pass_input)
        elif self._loop.remove_writer(self._ours):
            self.channel.resume_reading()
        if self._input_ended and not self._typed:
            with socket.socket(fileno=os.dup(self._ours)) as end, suppress(OSError):
                end.shutdown(socket.SHUT_WR)
