"""A clean process that has imported the app, and forks a copy of itself for each visitor.

It is started afresh, so no copy inherits the host key, the password or anyone's connection.

For each visitor the server sends two descriptors: the terminal and the link. It gets the id of the
new process on that link. When the server ends, or dies, so does every visitor's process.
"""

import os
import signal
import socket
import sys
from contextlib import suppress

import psutil

from ttt_tui.ssh.preloading import preload
from ttt_tui.ssh.visitor import serve_visitor


def serve(server: socket.socket) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system then reaps each process that ends.
    server.send(b"!")
    while descriptors := socket.recv_fds(server, 1, 2)[1]:
        terminal, link = descriptors
        with socket.socket(fileno=link) as reply, suppress(OSError):
            try:
                reply.send(b"%d" % _fork(server, terminal, link))
            except OSError:  # There is no room for another process.
                reply.shutdown(socket.SHUT_RDWR)
        os.close(terminal)


def _fork(server: socket.socket, terminal: int, link: int) -> int:
    if child := os.fork():
        return child
    try:
        server.close()
        serve_visitor(terminal, link)
    finally:
        os._exit(0)


if __name__ == "__main__":
    preload()
    with suppress(ConnectionError):
        serve(socket.socket(fileno=int(sys.argv[1])))
    for visitor in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            visitor.kill()
    os._exit(0)
