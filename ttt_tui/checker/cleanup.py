"""Tidying up that takes place even if the checker is killed outright."""

import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path


class Cleanup:
    """A shell waits for the end of a pipe that only this process holds, and then runs a script.

    The script's argument is `$1`. On Windows nothing is run.
    """

    def __init__(self, script: str, argument: object) -> None:
        self._shell = None
        if sys.platform != "win32":
            self._shell = subprocess.Popen(
                ["/bin/sh", "-c", f"read _; {script}", "cleanup", str(argument)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def run(self) -> None:
        if self._shell:
            self._shell.communicate()
            self._shell = None


def private_folder(stack: ExitStack) -> Path:
    """A new folder, which is removed when the stack is closed.

    The shell can remove whatever an engine makes there, however deep and whatever its modes.
    """
    folder = Path(tempfile.mkdtemp(prefix="ttt-tui-")).resolve()
    stack.callback(shutil.rmtree, folder, ignore_errors=True)
    stack.callback(Cleanup('chmod -R u+rwx "$1"; rm -rf "$1"', folder).run)
    return folder
