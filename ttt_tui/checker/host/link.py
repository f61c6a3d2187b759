"""The host's end of its conversation with the checker, in lines of JSON.

Each request gets one reply. While that is slow to come, lines with the key `running` say where the
program is.
"""

import io
import json
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import FrameType

from ttt_tui.checker.host.failures import Reply, describe, function_of
from ttt_tui.engine.faults import FaultKind

_MOST_PRINTED = 2000
_RESERVE = 4 << 20
_WATCH_SECONDS = 0.1
_WATCH_STACK = 256 << 10


class Printed(io.TextIOWrapper):
    """Stands in for standard output, and keeps the end of what is printed."""

    def __init__(self) -> None:
        super().__init__(open(os.devnull, "wb"), "utf-8")  # noqa: SIM115
        self.count = 0
        self.on_a_line: Callable[[], object] = lambda: None
        self._end = ""

    def write(self, text: str) -> int:
        self.count += len(text)
        self._end = (self._end + text)[-_MOST_PRINTED:]
        if "\n" in text:
            self.on_a_line()
        return len(text)

    def since(self, count: int) -> str:
        return self._end[count - self.count :] if self.count > count else ""


class Link:
    def __init__(self, is_own: Callable[[str], bool]) -> None:
        # The conversation moves to descriptors of its own, out of the way of print() and input().
        self.requests = open(os.dup(0), "rb", buffering=0)  # noqa: SIM115
        self._replies = open(os.dup(1), "w", buffering=1)  # noqa: SIM115
        for descriptor in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        sys.stdin = open(os.devnull, encoding="utf-8")  # noqa: SIM115
        sys.stdout = self.printed = Printed()
        self.is_own = cache(is_own)
        self.call: Callable[[], str] | None = None
        """Gives the words for the call that is being tried, if one function is tried alone."""
        self.is_waiting = False
        self._reserve = bytes(_RESERVE)  # Room to reply in, once the program has taken the rest.
        self.start_watching()

    def start_watching(self) -> None:
        """A forked process has to start its own thread."""
        self._writing = threading.Lock()
        self._frames: list[FrameType] | None = None
        """The program's frames when it was last looked at, or `None` if it has replied since."""
        usual = threading.stack_size(_WATCH_STACK)  # A stack counts toward the memory limit.
        threading.Thread(target=self._watch, daemon=True).start()
        threading.stack_size(usual)

    def send(self, reply: Reply) -> None:
        with self._writing:
            self._frames = self.call = None
            self._replies.write(f"{json.dumps(reply)}\n")

    def describe(self, error: BaseException) -> Reply:
        self._reserve = b""
        return describe(error, self.is_own)

    def bar_this_package(self) -> None:
        """To import it ends the process, so that no `except` in the engine can hide the attempt."""
        for name in [name for name in sys.modules if name.partition(".")[0] == "ttt_tui"]:
            del sys.modules[name]
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object) -> None:
        if name == "ttt_tui":
            message = "it imports ttt_tui, which can make its moves for it"
            self.send({"fault": FaultKind.BARRED, "message": message})
            os._exit(0)

    def _watch(self) -> None:
        """It says how long a call has lasted, and how long it has used the processor."""
        call = None
        never = threading.Event()  # A game's own `time.sleep` is made to return at once.
        while not never.wait(_WATCH_SECONDS):
            if self.call is not call or self._frames is None:
                call = self.call
                began = time.monotonic()
                used = time.process_time()
            with self._writing, suppress(Exception):
                if not self.is_waiting and (place := self._where_it_is()):
                    reply = {
                        "running": place,
                        "call": call and call(),
                        "lasted": time.monotonic() - began,
                        "used": time.process_time() - used,
                    }
                    self._replies.write(f"{json.dumps(reply)}\n")

    def _where_it_is(self) -> tuple[str, int, str] | None:
        """An endless loop is in the deepest call that has lasted since the look before."""
        top = sys._current_frames()[threading.main_thread().ident or 0]
        stack = [frame for frame, _ in traceback.walk_stack(top)]
        frames = [frame for frame in stack if self.is_own(frame.f_code.co_filename)]
        earlier = self._frames
        self._frames = frames
        lasting = [frame for frame in frames if frame in (earlier or ())] or frames[-1:]
        if earlier is None or not lasting:
            return None
        code = lasting[0].f_code
        # The jump at the end of a loop has no line, so take that of the instruction before.
        lines = [at for start, _, at in code.co_lines() if at and start <= lasting[0].f_lasti]
        return code.co_filename, lines[-1], function_of(code)
