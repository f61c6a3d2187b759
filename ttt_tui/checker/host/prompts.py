"""Runs a console game as its author would, and answers it at its own prompts.

The program stops at each prompt, and the checker asks for a *step*: some answers, and how to watch
what follows. A fork of the stopped program takes that step, so that the checker can go `back` and
try other answers. Where there is no `fork`, the program itself takes it.
"""

import builtins
import io
import json
import os
import random
import sys
import time
import zlib
from functools import cache
from types import FrameType
from typing import NoReturn

from ttt_tui.checker.host.boards import Cells, VariablePath, Variables, cells_of, plain
from ttt_tui.checker.host.failures import Reply
from ttt_tui.checker.host.link import Link
from ttt_tui.checker.host.loading import Loader
from ttt_tui.checker.host.recording import Recorder
from ttt_tui.engine.faults import FaultKind

_MOST_SIGHTINGS = 20
_EVENTS_FOR_A_MARK = 400
_EVENTS_AFTER_A_MARK = 20
_CACHED = type(cache(print))


class GameHost(io.TextIOBase):
    """It also stands in for standard input."""

    def __init__(self, loader: Loader, link: Link) -> None:
        self._loader = loader
        self._link = link
        self._typed = ""
        self._boards: dict[VariablePath, object] = {}
        """The object that was last seen at each path. It may outlast its variable."""

    def run(self) -> NoReturn:
        vars(builtins)["input"] = self._ask
        vars(time)["sleep"] = vars(os)["system"] = lambda *_: 0
        sys.stdin = self
        self._link.printed.on_a_line = self._look
        self._wait_for_a_step()
        try:
            self._loader.run_as_main()
        except BaseException as error:
            self._end({} if isinstance(error, SystemExit) else self._link.describe(error))
        self._end({})

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return f"{self._ask()}\n"

    def _ask(self, prompt: object = "") -> str:
        self._link.printed.write(str(prompt))
        while not self._step["answers"]:
            if self._step["watch"] == "mark":
                self._end({})
            variables = Variables(self._link.is_own)
            reply = self._what_was_seen() | {"prompt": str(prompt)[-200:]}
            reply["place"] = sorted({(f.f_code.co_name, f.f_lineno) for f in variables.frames})
            if self._step["paths"] is None:
                reply |= _survey(variables)
            self._link.is_waiting = True
            self._link.send(reply)
            self._wait_for_a_step()
        return str(self._step["answers"].pop(0))

    def _end(self, reply: Reply) -> NoReturn:
        self._link.send(self._what_was_seen() | reply)
        os._exit(0)

    def _wait_for_a_step(self) -> None:
        """This returns only in the process that is to take the step."""
        link = self._link
        while (request := json.loads(link.requests.readline() or '"back"')) != "back":
            child = os.fork() if request["forks"] else 0
            if not child:
                link.is_waiting = False
                if request["forks"]:
                    link.start_watching()
                self._begin(request)
                return
            if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
                link.send({"fault": FaultKind.ENDED, "message": f"it ended with status {status}"})
        os._exit(0)

    def _begin(self, step: Reply) -> None:
        """The seed follows from all that was typed, so the same steps give the same game."""
        self._step = step
        self._typed += f"{step['seed']}{step['answers']}"
        random.seed(self._typed)
        self._dice = random.getstate()
        self._printed_before = self._link.printed.count
        self._sightings: dict[VariablePath, list[Cells]] = {}
        self._events_left = _EVENTS_FOR_A_MARK
        self._recorder = None
        if step["watch"] in ("mark", "returns"):
            self._look()
            sys.setprofile(self._notice)
        elif step["watch"] in ("calls", "lines"):
            for _, value in Variables(
                self._link.is_own
            ):  # A value that is remembered would hide its search.
                if isinstance(value, _CACHED):
                    value.cache_clear()
            in_detail = step["watch"] == "lines"
            self._recorder = Recorder(self._link, step["root"], in_detail, self._game_board)

    def _what_was_seen(self) -> Reply:
        sys.setprofile(None)
        recording = self._recorder and self._recorder.stop()
        self._look()
        return {
            "sightings": self._sightings,
            "printed": self._link.printed.since(self._printed_before),
            "is_random": random.getstate() != self._dice,
            "recording": recording,
        }

    def _notice(self, frame: FrameType, event: str, _: object) -> None:
        """While it watches for a `mark`, the step ends soon after that lands, before any search."""
        if not self._link.is_own(frame.f_code.co_filename):
            return
        if self._step["watch"] == "mark":
            self._look()
            self._events_left -= 1
            if any(each[1:] for each in self._sightings.values()):
                self._events_left = min(self._events_left, _EVENTS_AFTER_A_MARK)
            if not self._events_left:
                self._end({})
        elif event == "return":
            self._look()

    def _look(self) -> None:
        """Note each board that has changed. A program may replace its board, or clear it."""
        variables = Variables(self._link.is_own)
        paths = self._step["paths"]
        now = dict(variables) if paths is None else {path: variables.at(path) for path in paths}
        for path, value in now.items():
            earlier = self._boards.get(path)
            for board in [value] if earlier is value else [earlier, value]:
                if cells := cells_of(board):
                    self._boards[path] = board
                    seen = self._sightings.setdefault(path, [])
                    seen += [cells] * (seen[-1:] != [cells])
                    del seen[2:-_MOST_SIGHTINGS]

    def _game_board(self) -> object:
        variables = Variables(self._link.is_own)
        boards = (variables.at(path) for path in self._step["paths"])
        return next((board for board in boards if cells_of(board)), None)


def _survey(variables: Variables) -> Reply:
    """The boards, the keys of those that have any, and a number that tells states apart."""
    values = dict(variables)
    boards = {path: cells for path, value in values.items() if (cells := cells_of(value))}
    tables = (value for path in boards if isinstance(value := values[path], dict))
    state = [(path, plain(v, 0), getattr(v, "__name__", type(v))) for path, v in values.items()]
    return {
        "boards": boards,
        "keys": [list(map(str, table))[-9:] for table in tables if len(table) >= 9],
        "state": zlib.crc32(repr([state, boards]).casefold().encode(errors="replace")),
    }
