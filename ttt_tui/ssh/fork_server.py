"""A clean process that has imported the app, and forks a copy of itself for each visitor.

It is started afresh, so no copy inherits the host key, the password or anyone's connection.

For each visitor the server sends three descriptors: the terminal, the link and a control socket, on
which it gets a receipt. When the server closes the control socket, or dies, the visitor's process
is killed. Only then is it reaped, so its id can't have passed to another process.
"""

import os
import select
import signal
import socket
import sys
from contextlib import suppress

from ttt_tui.ssh.preloading import preload
from ttt_tui.ssh.visitor import serve_visitor


def serve(server: socket.socket) -> None:
    children: dict[int, int] = {}
    poller = select.poll()
    poller.register(server, select.POLLIN)
    server.send(b"!")
    while True:
        for descriptor, _ in poller.poll():
            if descriptor in children:
                poller.unregister(descriptor)
                os.close(descriptor)
                _end(children.pop(descriptor))
                continue
            message, descriptors, *_ = socket.recv_fds(server, 1, 3)
            if not message:
                for child in children.values():
                    _end(child)
                return
            with suppress(OSError, ValueError):  # Out of processes or descriptors.
                terminal, link, control = descriptors
                os.write(control, b"!")
                children[control] = _fork(terminal, link, [server.fileno(), control, *children])
                poller.register(descriptors.pop(), select.POLLIN)
            for spent in descriptors:
                os.close(spent)
            break  # A descriptor's number may now mean something else.


def _fork(terminal: int, link: int, not_its_own: list[int]) -> int:
    if child := os.fork():
        return child
    try:
        for descriptor in not_its_own:
            os.close(descriptor)
        serve_visitor(terminal, link)
    finally:
        os._exit(0)


def _end(child: int) -> None:
    with suppress(OSError):
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


if __name__ == "__main__":
    preload()
    with suppress(ConnectionError):
        serve(socket.socket(fileno=int(sys.argv[1])))
    os._exit(0)
