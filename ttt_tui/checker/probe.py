"""Finds out whether this system confines an engine, by letting a harmless one try to get out."""

import socket
import subprocess
import sys
import tempfile
from functools import cache

from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.sandbox import Sandbox
from ttt_tui.checker.submissions import Submission

_SECONDS = 60
_ATTEMPTS = """
import _socket, sys
path, port = sys.argv[1], int(sys.argv[2])
connect = lambda: _socket.socket().connect(("127.0.0.1", port))
for attempt in (lambda: open(path), lambda: open(path, "a"), connect):
    try:
        attempt()
    except PermissionError:
        print("refused")
"""


@cache
def can_confine() -> bool:
    """Whether the probe runs, and fails to read our file, to write it and to call our listener."""
    if sys.platform not in ("linux", "darwin"):
        return False
    try:
        with (
            tempfile.NamedTemporaryFile() as file,
            socket.create_server(("127.0.0.1", 0)) as listener,
            Sandbox(Submission("probe"), CheckOptions()) as sandbox,
        ):
            port = str(listener.getsockname()[1])
            done = subprocess.run(
                sandbox.host("command", sys.executable, "-S", "-c", _ATTEMPTS, file.name, port),
                cwd=sandbox.folder,
                env=sandbox.environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_SECONDS,
                check=False,
            )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.stdout.split() == [b"refused"] * 3
