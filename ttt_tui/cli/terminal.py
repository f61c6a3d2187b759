"""What the interactive commands share: the choice of full screen, and the store's lifetime."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from ttt_tui.cli.arguments import Parser
from ttt_tui.console.charset import Charset, detect_charset, is_dumb
from ttt_tui.console.streams import Streams, at_a_terminal

if TYPE_CHECKING:
    from ttt_tui.play.match import Match
    from ttt_tui.store.store import Store
    from ttt_tui.workspace.workspace import Workspace

_SECONDS_TO_WRITE = 60


def add_screen_arguments(parser: Parser) -> None:
    parser.flag("--plain", "write lines of text, as is done for pipes and dumb terminals")
    parser.flag("--no-mouse", "leave the mouse, and text selection, to the terminal")
    parser.flag("--guest", "touch no file, and keep to a visitor's limits")


def is_in_a_browser() -> bool:
    """Whether `textual serve` has started this process, for a visitor to its page."""
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


def fills_the_screen(args: Namespace) -> bool:
    """Whether the full screen can be shown, and the user has not asked for lines."""
    term = os.environ.get("TERM", "windows" if sys.platform == "win32" else "dumb")
    return not args.plain and (is_in_a_browser() or (at_a_terminal() and not is_dumb(term)))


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


@contextmanager
def open_workspace(
    args: Namespace, streams: Streams, tab: str, match: "Match | None" = None, resume: bool = False
) -> Iterator["Workspace"]:
    """The user's saved data, at a tab. A guest, a pipe and a script touch no file."""
    if fills_the_screen(args):
        # Importing Textual makes little garbage, and looking for it takes a fifth of the time.
        gc.disable()  # The app turns it on again once it has started.
    from ttt_tui.workspace.workspace import Workspace

    saves = not args.guest and (at_a_terminal() or is_in_a_browser())
    with open_store(saves, streams) as store:
        workspace = Workspace(store, match, seed=args.seed, is_a_guest=args.guest)
        workspace.recall(resume)
        workspace.show(tab)
        yield workspace


def fill_the_screen(args: Namespace, workspace: "Workspace", **options: Any) -> int:
    """The options are those of a `Session`."""
    from ttt_tui.ui.session import Session
    from ttt_tui.ui.terminal.launch import launch

    charset = Charset.ASCII if args.ascii else detect_charset(os.environ, sys.stdout.encoding)
    return launch(Session(workspace, charset, **options), mouse=not args.no_mouse)
