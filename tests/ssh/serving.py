"""A real server on loopback, and real clients for it."""

import asyncio
import os
import re
import subprocess
import time
from contextlib import asynccontextmanager

import asyncssh
import psutil

from tests.command import COMMAND, PATIENCE
from tests.terminal import Emulator, Terminal


async def until(condition, describe=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"still waiting:\n{describe()}"
        await asyncio.sleep(0.02)


def connect(port, name="ada", **options):
    """Nothing of the machine's own SSH set-up is used."""
    unused = dict.fromkeys(("known_hosts", "config", "client_keys", "agent_path", "gss_host"))
    return asyncssh.connect("127.0.0.1", port, username=name, **unused | options)


class Visitor(Emulator, asyncssh.SSHClientSession):
    status = None
    _text = None

    @property
    def text(self):
        """Reading the emulator is slow, so the text is kept until more bytes come."""
        self._text = self._text or super().text
        return self._text

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, datatype):
        self._text = None
        self.feed(data)

    def exit_status_received(self, status):
        self.status = status

    def send(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)

    def drop(self):
        self.channel.get_connection().abort()

    async def sees(self, words):
        await until(lambda: words in self.text, lambda: self.text)

    async def leaves(self):
        await until(lambda: self.status is not None, lambda: self.text)
        return self.status


class Clients:
    """Makes connections to the server at `port`, and keeps them."""

    def __init__(self, port):
        self.port, self.connections = port, []

    def drop_all(self):
        while self.connections:
            self.connections.pop().abort()

    async def connect(self, name="ada", **options):
        connection = await connect(self.port, name, **options)
        self.connections.append(connection)
        return connection

    async def visit(
        self, command=None, name="ada", size=(80, 24), login=None, kind=Visitor, **options
    ):
        """`login` holds the connection's options, and the rest are the session's."""
        connection = await self.connect(name, **login or {})
        options = {"term_type": "xterm-256color", "term_size": size} | options
        _, visitor = await connection.create_session(
            lambda: kind(*size), command, encoding=None, **options
        )
        return visitor

    def openssh(self, *command, name="ada", keys=(), **options):
        """It offers the given key files, and none of the machine's own."""
        settings = (
            "StrictHostKeyChecking=no",
            "UserKnownHostsFile=/dev/null",
            "IdentityAgent=none",
            *(f"IdentityFile={key}" for key in keys or ["none"]),
            "LogLevel=error",
        )
        ssh = ["ssh", "-t", "-F", "none", *(f"-o{setting}" for setting in settings)]
        return Terminal("-p", self.port, f"{name}@127.0.0.1", *command, command=ssh, **options)

    def dropbear(self, name="ada"):
        """The flags accept the host key without saving it. It finds no key and no agent."""
        env = {"HOME": os.devnull, "SSH_AUTH_SOCK": ""}
        address = ("-p", self.port, f"{name}@127.0.0.1")
        return Terminal("-y", "-y", *address, command=["dbclient"], env=env)


class ServerProcess(Clients):
    """The real command."""

    def __init__(self, log, *arguments, env=None, command=COMMAND):
        self.log_file = log
        with log.open("w") as file:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", "0", *map(str, arguments)],
                stdout=subprocess.PIPE,
                stderr=file,
                text=True,
                env=os.environ | (env or {}),
            )
        self.banner = "".join(self.process.stdout.readline() for _ in range(4))
        assert self.banner, self.log
        super().__init__(int(re.search(r"port (\d+)", self.banner)[1]))

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def visitors(self):
        """Their processes."""
        return [
            v for child in psutil.Process(self.process.pid).children() for v in child.children()
        ]


@asynccontextmanager
async def serving(log, *arguments, **options):
    server = ServerProcess(log, *arguments, **options)
    try:
        yield server
    finally:
        server.drop_all()
        server.process.terminate()
        server.process.communicate(timeout=PATIENCE)
    assert "Traceback" not in server.log, server.log
