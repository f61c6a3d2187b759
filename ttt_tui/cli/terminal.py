"""What the interactive commands share: the choice of full screen, and the store's lifetime."""

import gc
import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from ttt_tui.cli.arguments import Parser
from ttt_tui.console.charset import Charset, detect_charset, is_dumb
from ttt_tui.console.streams import Streams

if TYPE_CHECKING:
    from ttt_tui.store.store import Recalled, Store
    from ttt_tui.ui.session import Session

_SECONDS_TO_READ = 2
_SECONDS_TO_WRITE = 60
_SECONDS_FOR_A_COPY_TO_END = 2.0
_OPEN_ELSEWHERE = "Your latest game is open in another window, so this is a new one."


def add_screen_arguments(parser: Parser) -> None:
    parser.add_ascii()
    parser.flag("--no-mouse", "leave the mouse, and text selection, to the terminal")
    parser.flag("--guest", "touch no file, and keep to a visitor's limits")


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def is_in_a_browser() -> bool:
    """Whether `textual serve` has started this process, for a visitor to its page."""
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


def can_fill_the_screen() -> bool:
    if is_in_a_browser():
        return True
    term = os.environ.get("TERM", "windows" if sys.platform == "win32" else "dumb")
    return at_a_terminal() and not is_dumb(term)


@contextmanager
def open_store(saves: bool, streams: Streams) -> Iterator["Store"]:
    """A store whose queue is written before the command ends."""
    from ttt_tui.store.database import data_folder
    from ttt_tui.store.store import Store

    store = Store(data_folder() if saves else None)
    try:
        yield store
    finally:
        if not store.close(1):
            with suppress(OSError):
                streams.warn("waiting for the disk, to save; Ctrl+C gives up")
            if not store.close(_SECONDS_TO_WRITE):
                streams.warn("the latest moves are not saved: the file stayed locked")
        for trouble in store.troubles:
            streams.warn(trouble)


def recall(store: "Store", resume: bool) -> "Recalled":
    """After a page is reloaded or a link drops, the last copy may hold its game for a moment."""
    from ttt_tui.store.store import Recalled

    deadline = time.monotonic() + _SECONDS_FOR_A_COPY_TO_END
    try:
        while (recalled := store.recall(resume).result(_SECONDS_TO_READ)).is_open_elsewhere:
            if time.monotonic() >= deadline:
                store.troubles.append(_OPEN_ELSEWHERE)
                break
            time.sleep(0.05)
    except TimeoutError:
        store.troubles.append("The saved data is busy, so this is a new game. It will be saved.")
        return Recalled()
    return recalled


@contextmanager
def open_session(args: Namespace, streams: Streams, tab: str) -> Iterator["Session"]:
    """A session that begins in another tab than Play, where a new game waits."""
    from ttt_tui.ui.session import Session

    with open_store(not args.guest, streams) as store:
        session = Session(store, recall(store, resume=False).settings, tab=tab)
        session.match = session.match.next_game(*session.settings.setup)
        yield session


def prepare_to_fill_the_screen() -> None:
    """Importing Textual makes little garbage, and looking for it takes a fifth of the time."""
    gc.disable()  # The app turns it on again once it has started.


def fill_the_screen(args: Namespace, session: "Session") -> int:
    from ttt_tui.ui.launch import launch

    if args.guest:
        session.as_a_guest()
    session.charset = (
        Charset.ASCII if args.ascii else detect_charset(os.environ, sys.stdout.encoding)
    )
    return launch(session, mouse=not args.no_mouse)
