"""Starts the fork server, and asks it for a process for each visitor."""

import asyncio
import os
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

import ttt_tui

_SECONDS_TO_FORK = 60


class ForkClient:
    def __init__(self) -> None:
        self._start()

    async def ready(self) -> None:
        """Wait until the fork server has imported the app. A visitor who comes sooner waits too."""
        await _receipt(self._socket)

    @asynccontextmanager
    async def fork(self, terminal: int) -> AsyncIterator[socket.socket]:
        """Gives the link to a new visitor's process, which is killed when the block is left."""
        if self._process.poll() is not None:
            self.close()
            self._start()
        link, their_link = socket.socketpair()
        with link:
            # macOS may lose a descriptor that is closed on its way, so this waits for the receipt.
            with their_link:
                socket.send_fds(self._socket, [b"!"], [terminal, their_link.fileno()])
                receipt = await asyncio.wait_for(_receipt(link), _SECONDS_TO_FORK)
            process = psutil.Process(int(receipt))
            try:
                yield link
            finally:
                with suppress(psutil.NoSuchProcess):  # psutil also notices an id that is reused.
                    process.kill()

    def close(self) -> None:
        self._socket.close()
        try:
            self._process.wait(2)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _start(self) -> None:
        self._socket, other_end = socket.socketpair()
        self._socket.setblocking(False)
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


async def _receipt(source: socket.socket) -> bytes:
    source.setblocking(False)
    if receipt := await asyncio.get_running_loop().sock_recv(source, 100):
        return receipt
    raise OSError("the process for the visitors did not start")
