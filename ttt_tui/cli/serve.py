"""`ttt-tui serve`: the game for anyone with an SSH client."""

import asyncio
import errno
import gc
import os
import re
import signal
import sys
import warnings
from argparse import Namespace

from ttt_tui.cli.arguments import Parser, seconds, whole_number
from ttt_tui.cli.status import OK
from ttt_tui.console.limits import MEMORY_MEGABYTES, can_limit_memory
from ttt_tui.console.streams import Streams
from ttt_tui.game import UnavailableError, UnreadableError, quoted
from ttt_tui.rooms.names import USUAL_PORT
from ttt_tui.ssh.limits import ServerLimits
from ttt_tui.store.database import data_folder

_PASSWORD = "TTT_TUI_PASSWORD"
_REMEDIES = {
    errno.EADDRINUSE: "the port is in use; stop what uses it, or choose another with --port",
    errno.EACCES: "ports below 1024 need privileges; choose another with --port",
}


def add_arguments(parser: Parser) -> None:
    usual = ServerLimits()
    count = whole_number(1, 10_000)
    parser.epilog = f"Anyone may play, unless {_PASSWORD} is set in the environment."
    default = "(default: %(default)s)"
    parser.option("--host", "H", _host, f"the address to listen on {default}", "127.0.0.1")
    parser.option("--port", "P", whole_number(0, 65535), f"0 takes any {default}", USUAL_PORT)
    parser.option("--name", "HOST", _host, "what to call this machine in the commands to pass on")
    parser.option("--max-visitors", "N", count, default, usual.visitors)
    parser.option("--max-per-address", "N", count, default, usual.per_address)
    parser.option(
        "--idle", "SECONDS", seconds, "end an idle visit (default: %(default)g)", usual.idle
    )


def run(args: Namespace, streams: Streams) -> int:
    if not hasattr(os, "fork"):
        raise UnavailableError("serve needs a system that can fork, such as Linux, macOS or WSL")
    if os.environ.get(_PASSWORD) == "":
        raise UnreadableError(
            f"{_PASSWORD} is empty: give it a password, or unset it to let all in"
        )
    warnings.simplefilter("ignore")  # asyncssh would warn of ciphers that it merely imports.
    asyncio.run(_serve(args, streams))
    return OK


async def _serve(args: Namespace, streams: Streams) -> None:
    from ttt_tui.ssh.authentication import normalised_password
    from ttt_tui.ssh.event_log import EventLog
    from ttt_tui.ssh.host_key import host_key
    from ttt_tui.ssh.server import Server

    stopped = asyncio.Event()
    log = EventLog(sys.stderr.fileno())
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # Under nohup.
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    key = host_key(data_folder())
    password = os.environ.get(_PASSWORD)
    password = password and normalised_password(password)
    server = Server(
        ServerLimits(args.max_visitors, args.max_per_address, args.idle), password, log.write
    )
    try:
        await server.open(args.host, args.port, key, args.name)
    except (OSError, UnicodeError) as error:
        remedy = _REMEDIES.get(getattr(error, "errno", 0), "give --host an address of this machine")
        raise UnavailableError(f"can't listen on {args.host} port {args.port}: {remedy}") from None
    try:
        await server.fork_client.ready()
        if not can_limit_memory(MEMORY_MEGABYTES):
            streams.warn(
                "this system does not limit a visitor's memory; the server goes on without"
            )
        gc.freeze()  # What is here now stays, so a full collection is quick.
        audience = "those who know the password" if password else "anyone who can reach it"
        streams.say(
            f"Serving on {args.host} port {server.port}, to {audience}. Ctrl+C stops.\n"
            f"  Play:        ssh {server.address_for()}\n"
            f"  Join a room: ssh -t {server.address_for()} room NAME\n"
            f"  Host key:    {key.get_fingerprint()} (ED25519)"
        )
        sys.stdout.flush()
        await stopped.wait()
    finally:
        await server.close()
        log.close()


def _host(text: str) -> str:
    if not re.fullmatch(r"[\w:][\w.:%-]{0,252}", text, re.ASCII):
        raise UnreadableError(f"{quoted(text)} is no host name or address")
    return text
