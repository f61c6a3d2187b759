"""The program in an engine's own process.

Its first argument is JSON: the `megabytes` of memory, and the `readable` and `writable` paths if it
is to be confined. The others are one of these:

command WORD...            becomes that command
file PATH ADAPTER NAME...  answers for the file, with the named functions put right
"""

import json
import os
import signal
import sys

from ttt_tui.console.limits import limit_file_size, limit_memory

CANT_START = 127
"""The exit status when a command can't be started."""

FILE_MEGABYTES = 64


def main(settings_json: str, mode: str, *words: str) -> None:
    settings = json.loads(settings_json)
    limit_memory(settings["megabytes"])
    if "writable" in settings:
        limit_file_size(FILE_MEGABYTES)
    if "writable" in settings and sys.platform == "linux":
        from ttt_tui.checker.host import linux

        linux.confine(settings["readable"], settings["writable"])
        if mode == "file":
            linux.prepare_multiprocessing()
    if mode == "command":
        _become(list(words))
    else:
        # A command may be started many times, so it is spared this import.
        from ttt_tui.checker.host.serving import serve

        serve(settings["is_in_a_class"], *words)


def _become(command: list[str]) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and that is inherited.
    try:
        os.execvp(command[0], command)
    except OSError as error:
        print(f"the program can't be started: {error.strerror}", file=sys.stderr)
        sys.exit(CANT_START)
