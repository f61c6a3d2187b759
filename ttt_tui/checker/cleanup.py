"""Tidying up that takes place even if the checker is killed outright."""

import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path


def run_at_the_end(stack: ExitStack, script: str, argument: object) -> None:
    """A shell runs the script when the stack is closed, or when this process has gone.

    It waits for the end of a pipe that only this process holds. The script's argument is `$1`. On
    Windows nothing is run.
    """
    if sys.platform != "win32":
        shell = subprocess.Popen(
            ["/bin/sh", "-c", f"read _; {script}", "cleanup", str(argument)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        stack.callback(shell.communicate)


def private_folder(stack: ExitStack) -> Path:
    """A new folder, which is removed when the stack is closed.

    The shell can remove whatever an engine makes there, however deep and whatever its modes.
    """
    folder = Path(tempfile.mkdtemp(prefix="ttt-tui-")).resolve()
    stack.callback(shutil.rmtree, folder, ignore_errors=True)
    run_at_the_end(stack, 'chmod -R u+rwx "$1"; rm -rf "$1"', folder)
    return folder
