"""What runs in a visitor's process: the same game as at home, as a guest."""

import fcntl
import os
import signal
import sys
import termios
from contextlib import suppress

from ttt_tui.console.charset import detect_charset
from ttt_tui.console.limits import SEARCH_MEGABYTES, confine_process, limit_file_size
from ttt_tui.console.streams import Streams
from ttt_tui.engine.engine import Engine
from ttt_tui.play.in_progress import GameInProgress
from ttt_tui.play.match import Match
from ttt_tui.play.plain import PlainGame
from ttt_tui.play.settings import Settings
from ttt_tui.ssh.link import DONE, VisitorEnd
from ttt_tui.store.store import Store
from ttt_tui.ui.session import Session
from ttt_tui.ui.terminal.launch import launch
from ttt_tui.workspace.workspace import Workspace

_NICENESS = 5
"""The server carries everyone's keys, so it goes before any one visitor's search."""


def serve_visitor(terminal: int, link_descriptor: int) -> None:
    _attach_terminal(terminal)
    confine_process(warn=lambda _: None)  # The server has told its operator, once.
    limit_file_size(0)
    os.nice(_NICENESS)
    link = VisitorEnd(link_descriptor)
    os.environ.clear()
    os.environ.update(link.welcome.settings)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    failed = 0
    with suppress(KeyboardInterrupt):
        failed = _play_full_screen(link) if link.welcome.full_screen else _play_plainly()
    sys.stdout.flush()
    if not failed:
        link.send(DONE)


def _attach_terminal(terminal: int) -> None:
    """Make the visitor's terminal our own. Errors go where output went until now: nowhere."""
    os.setsid()
    os.dup2(1, 2)
    for descriptor in (0, 1):
        os.dup2(terminal, descriptor)
    os.close(terminal)
    if os.isatty(0):
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115


def _play_full_screen(link: VisitorEnd) -> int:
    workspace = Workspace(Store(None), is_a_guest=True, lobby=link.lobby())
    return launch(Session(workspace, detect_charset(os.environ)), mouse=True)


def _play_plainly() -> int:
    streams = Streams()
    streams.say("For the full-screen game, connect from a terminal with ssh -t.")
    PlainGame(GameInProgress(Match(), Settings()), Engine(SEARCH_MEGABYTES), streams.dialogue).run()
    return 0
