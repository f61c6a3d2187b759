"""Runs the app on the real terminal, and leaves the terminal as it found it."""

import asyncio
import gc
import os
import signal
import sys
import threading

from ttt_tui.ui.app import TttApp
from ttt_tui.ui.colours import declare_colours
from ttt_tui.ui.internals import TerminalDriver
from ttt_tui.ui.session import Session

_SECONDS_TO_EXIT = 1.5


def launch(session: Session, mouse: bool) -> int:
    """Returns the exit status."""
    if os.environ.get("TEXTUAL_DRIVER"):  # A browser has true colour, and its width is `COLUMNS`.
        os.environ["COLORTERM"] = "truecolor"
    else:
        for name in ("COLUMNS", "LINES"):  # With these set, Textual ignores a resize.
            os.environ.pop(name, None)
    declare_colours(os.environ)
    # A key passes between threads several times, and each time waits this long for a search.
    sys.setswitchinterval(0.0005)
    # `textual serve` names a driver of its own, which draws in a browser.
    app = TttApp(session, None if os.environ.get("TEXTUAL_DRIVER") else TerminalDriver)
    # An exit can't finish while nobody reads the terminal, so it is not waited for.
    watchdog = threading.Timer(_SECONDS_TO_EXIT, os._exit, [1])
    watchdog.daemon = True

    def leave() -> None:
        if watchdog.ident is None:
            watchdog.start()
            app.exit()

    async def run() -> None:
        loop = asyncio.get_running_loop()
        if sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                loop.add_signal_handler(number, leave)
        loop.call_later(1, _resume_garbage_collection)
        await app.run_async(mouse=mouse)

    asyncio.run(run())
    watchdog.cancel()
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The last moves may still be on their way.
    if app.return_code:
        print("ttt-tui: stopped by a fault of its own; TTT_TUI_DEBUG=1 shows it", file=sys.stderr)
    return app.return_code or 0


def _resume_garbage_collection() -> None:
    """A command may have paused it, to start sooner."""
    gc.freeze()
    gc.enable()
