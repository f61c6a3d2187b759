"""Runs the app on the real terminal, and leaves the terminal as it found it."""

import asyncio
import gc
import io
import os
import signal
import sys
import threading
from contextlib import suppress

from textual.driver import Driver

from ttt_tui.ui.app import TttApp
from ttt_tui.ui.session import Session
from ttt_tui.ui.terminal.colours import declare_colours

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
    app = TttApp(session, _prepare_driver())
    # A traceback would show a visitor the host's paths.
    app.error_console.quiet = not os.environ.get("TTT_TUI_DEBUG")
    # An exit can't finish while nobody reads the terminal, so it is not waited for.
    watchdog = threading.Timer(_SECONDS_TO_EXIT, os._exit, [1])
    watchdog.daemon = True

    async def run() -> None:
        loop = asyncio.get_running_loop()

        def leave(*_: object) -> None:
            """The event loop may be stuck in a write, so this must not wait for its turn there."""
            if watchdog.ident is None and not loop.is_closed():
                watchdog.start()
                loop.call_soon_threadsafe(app.exit)

        if sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                signal.signal(number, leave)
        loop.call_later(1, _resume_garbage_collection)
        await app.run_async(mouse=mouse)

    asyncio.run(run())
    watchdog.cancel()
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The last moves may still be on their way.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if app.return_code:
        print("ttt-tui: stopped by a fault of its own; TTT_TUI_DEBUG=1 shows it", file=sys.stderr)
    return app.return_code or 0


def _prepare_driver() -> type[Driver] | None:
    """Windows keeps Textual's own driver."""
    if sys.platform != "win32" and "web_driver" in os.environ.get("TEXTUAL_DRIVER", ""):
        from ttt_tui.ui.terminal.browser import BrowserDriver

        return BrowserDriver
    if sys.platform == "win32" or os.environ.get("TEXTUAL_DRIVER"):
        return None
    from ttt_tui.ui.terminal.driver import TerminalDriver

    # Textual draws on the original standard error, which the user may have redirected.
    sys.__stderr__ = _Output()  # type: ignore[misc]
    return TerminalDriver


class _Output(io.TextIOWrapper):
    """Standard output, with errors ignored. Textual would wait for ever after a failed write."""

    def __init__(self) -> None:
        super().__init__(open(1, "wb", closefd=False), "utf-8", "replace")  # noqa: SIM115

    def write(self, text: str) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


def _resume_garbage_collection() -> None:
    """A command may have paused it, to start sooner."""
    gc.freeze()
    gc.enable()
