"""The program in an engine's own process.

Its first argument is JSON: the `megabytes` of memory, and the `readable` and `writable` paths if it
is to be confined. The others are one of these:

command WORD...    becomes that command
file PATH ADAPTER  answers requests about the file
game PATH          runs the file as a game, and answers its prompts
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
        if sys.platform == "linux":
            from ttt_tui.checker.host import linux

            linux.confine(settings["readable"], settings["writable"])
            if mode != "command":
                linux.prepare_multiprocessing()
    if mode == "command":
        _become(list(words))
    else:
        _host(settings["is_in_a_class"], mode, *words)


def _host(is_in_a_class: bool, mode: str, path: str, adapter: str = "") -> None:
    # A command may be started many times, so it is spared these imports.
    from pathlib import Path

    from ttt_tui.checker.host.link import Link
    from ttt_tui.checker.host.loading import Loader
    from ttt_tui.checker.host.prompts import GameHost
    from ttt_tui.checker.host.serving import EngineHost

    loader = Loader(Path(path), Path(adapter) if adapter else None)
    link = Link(loader.is_own)
    if is_in_a_class:
        link.bar_this_package()
    host = GameHost if mode == "game" else EngineHost
    host(loader, link).run()


def _become(command: list[str]) -> None:
    """This is not used on Windows."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and that is inherited.
    try:
        os.execvp(command[0], command)
    except OSError as error:
        print(f"the program can't be started: {error.strerror}", file=sys.stderr)
        sys.exit(CANT_START)
