"""Runs the app on the real terminal, and leaves the terminal as it found it."""

import asyncio
import gc
import os
import signal
import sys
import threading

from rich.console import RenderableType
from textual.driver import Driver

from ttt_tui.text.charset import Charset
from ttt_tui.ui.app import FirstScreen, TttApp
from ttt_tui.ui.session import Session

_SECONDS_TO_EXIT = 1.5


class _DiscreetApp(TttApp):
    """Ends on a fault without printing its traceback, which would show a guest the host's paths."""

    def panic(self, *renderables: RenderableType) -> None:
        super().panic()

    def _fatal_error(self) -> None:
        super().panic()


def launch(session: Session, first_screen: FirstScreen, charset: Charset, mouse: bool) -> int:
    """Returns the exit status."""
    for name in ("COLUMNS", "LINES"):  # With these set, Textual ignores a resize.
        os.environ.pop(name, None)
    # A key passes between threads several times, and each time waits this long for a search.
    sys.setswitchinterval(0.0005)
    app_type = TttApp if os.environ.get("TTT_TUI_DEBUG") else _DiscreetApp
    app = app_type(session, first_screen, charset, _driver())
    # An exit that can't finish, as when nobody reads the terminal, is not waited for.
    watchdog = threading.Timer(_SECONDS_TO_EXIT, os._exit, [1])
    watchdog.daemon = True

    async def run() -> None:
        loop = asyncio.get_running_loop()

        def leave(*_: object) -> None:
            if watchdog.ident is None:
                watchdog.start()
                loop.call_soon_threadsafe(app.exit)

        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), leave)
        loop.call_later(1, _collect_as_usual)
        await app.run_async(mouse=mouse)

    asyncio.run(run())
    watchdog.cancel()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The last moves may still be on their way.
    if app.return_code:
        print("ttt-tui: stopped by a fault of its own; TTT_TUI_DEBUG=1 shows it", file=sys.stderr)
    return app.return_code or 0


def _driver() -> type[Driver] | None:
    if sys.platform == "win32":
        return None
    from ttt_tui.ui.driver import SafeDriver

    return SafeDriver


def _collect_as_usual() -> None:
    """End the pause in garbage collection, with which a command may speed up its start."""
    gc.freeze()
    gc.enable()
