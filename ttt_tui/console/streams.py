"""Standard input and output, for everything that works line by line."""

import io
import os
import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from ttt_tui.console.charset import SPELLED_OUT, STAND_INS, Charset, detect_charset
from ttt_tui.game import InputError, printable
from ttt_tui.text.spans import Line, text_of
from ttt_tui.text.words import sentence

T = TypeVar("T")

_LONGEST_ANSWER = 1024

Warn = Callable[[str], None]
"""Gives the user a message beside the results."""


class Dialogue(NamedTuple):
    say: Callable[[str], None]
    ask: Callable[[str], str | None]
    """Shows a prompt, and returns the answer, or `None` at the end of input."""
    interactive: bool
    """Whether a person is there, who may want another game."""

    def take_an_answer(self, prompt: str, obey: Callable[[str], T]) -> T:
        """Ask until what is typed can be obeyed. Raises `EOFError` if the person leaves."""
        while (typed := self.ask(prompt)) is not None:
            if (word := typed.strip().lower()) in ("q", "quit", "exit"):
                break
            try:
                return obey(word)
            except InputError as error:
                self.say(sentence(str(error)))
        raise EOFError


class Streams:
    """Results go to standard output and messages to standard error, in characters they can show.

    A result may be offered both as text and as JSON. Only the form that was asked for is written.
    """

    def __init__(self, ascii_only: bool = False, as_json: bool = False) -> None:
        self._as_json = as_json
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        if isinstance(sys.stdout, io.TextIOWrapper):  # It is flushed before any wait for input.
            sys.stdout.reconfigure(write_through=False, line_buffering=sys.stdout.isatty())
        charset = Charset.ASCII if ascii_only else detect_charset(os.environ, sys.stdout.encoding)
        # A score keeps the minus sign that people search for, and that programs read.
        self._stand_ins: dict[int, int | str] = {**STAND_INS[charset], ord("−"): "-"}
        self.is_ascii = charset is Charset.ASCII
        if self.is_ascii:
            self._stand_ins |= SPELLED_OUT
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        # On Windows only the Terminal is sure to obey colour codes. The old console may print them.
        obeys = sys.platform != "win32" or "WT_SESSION" in os.environ
        self._colour = sys.stdout.isatty() and obeys and not plain

    def say(self, text: str) -> None:
        if not self._as_json:
            sys.stdout.write(f"{text if text.isascii() else text.translate(self._stand_ins)}\n")

    def show(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.say(text_of(line, self._colour).rstrip())

    def emit(self, fields: object) -> None:
        """Write one line of JSON."""
        if self._as_json:
            import json

            sys.stdout.write(f"{json.dumps(fields)}\n")

    def refuse(self, error: InputError, place: str = "") -> None:
        """Tell of an error. In JSON it also takes the place of a result."""
        self.emit({"error": str(error), "kind": error.kind})
        self.warn(f"{place}{error}")

    def warn(self, message: str) -> None:
        sys.stdout.flush()
        sys.stderr.write(f"ttt-tui: {printable(message).translate(self._stand_ins)}\n")

    @property
    def dialogue(self) -> Dialogue:
        return Dialogue(self.say, self.ask, at_a_terminal())

    def ask(self, prompt: str) -> str | None:
        """The next line of input, cut short if it is very long, or `None` at the end."""
        sys.stdout.write(prompt)
        sys.stdout.flush()
        try:
            answer = rest = sys.stdin.readline(_LONGEST_ANSWER)
            while len(rest) == _LONGEST_ANSWER and not rest.endswith("\n"):
                rest = sys.stdin.readline(_LONGEST_ANSWER)
        except OSError:  # The terminal has gone.
            return None
        if not answer or not sys.stdin.isatty():
            # No terminal echoed the line, so show it here, and a transcript reads well.
            self.say(printable(answer.strip()[:40]))
        return answer.removeprefix("\ufeff") if answer else None


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
