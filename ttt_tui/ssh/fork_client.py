"""Starts the fork server, and asks it for a process for each visitor."""

import asyncio
import os
import socket
import subprocess
import sys
from collections import deque
from contextlib import ExitStack, suppress
from pathlib import Path

import ttt_tui


class ForkClient:
    def __init__(self) -> None:
        self._awaiting_receipt: deque[ExitStack] = deque()
        self._start()

    async def ready(self) -> None:
        """Wait until the fork server has imported the app. A visitor who comes sooner waits too."""
        await self._has_spoken.wait()
        if self._process.poll() is not None or self._has_ended:
            raise OSError("the process for the visitors did not start")

    def fork(self, terminal: int, link: int) -> socket.socket:
        """Start a visitor's process. It lives until the returned control socket is closed."""
        if self._has_ended or self._process.poll() is not None:
            self.close()
            self._start()
        control, other_end = socket.socketpair()
        with ExitStack() as cleanup, ExitStack() as copies:
            cleanup.enter_context(control)
            descriptors = [copies.enter_context(other_end).fileno()]
            for descriptor in (link, terminal):
                descriptors.insert(0, os.dup(descriptor))
                copies.callback(os.close, descriptors[0])
            socket.send_fds(self._socket, [b"!"], descriptors)
            # macOS may lose a descriptor that is closed on its way, so wait for the receipt.
            self._awaiting_receipt.append(copies.pop_all())
            cleanup.pop_all()
        return control

    def _read_receipts(self) -> None:
        """The fork server sends a byte when it is ready, and one for each request it has read."""
        receipts = b""
        with suppress(ConnectionError):
            receipts = self._socket.recv(4096)
        self._has_spoken.set()
        for _ in receipts:
            self._awaiting_receipt.popleft().close()
        if not receipts:
            self._has_ended = True
            self._stop_listening()

    def _stop_listening(self) -> None:
        asyncio.get_running_loop().remove_reader(self._socket)
        while self._awaiting_receipt:
            self._awaiting_receipt.popleft().close()

    def close(self) -> None:
        self._stop_listening()
        self._socket.close()
        try:
            self._process.wait(2)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _start(self) -> None:
        self._socket, other_end = socket.socketpair()
        self._socket.setblocking(False)
        self._has_spoken = asyncio.Event()
        self._has_ended = False
        self._awaiting_receipt.append(ExitStack())
        asyncio.get_running_loop().add_reader(self._socket, self._read_receipts)
        # Nothing of our environment passes but what Python needs to find itself and us.
        environment = {
            name: os.environ[name] for name in ("LD_LIBRARY_PATH", "TZ") if name in os.environ
        }
        environment["OPENBLAS_NUM_THREADS"] = "1"  # Threads do not survive a fork.
        environment["PYTHONPATH"] = os.pathsep.join(
            [*sys.path, str(Path(ttt_tui.__file__).parents[1])]
        )
        with other_end:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "ttt_tui.ssh.fork_server", str(other_end.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[other_end.fileno()],
                env=environment,
                start_new_session=True,  # Ctrl+C is for the server, which ends things in order.
            )
