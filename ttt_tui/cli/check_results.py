"""Where the results of `ttt-tui check` go, and in which form."""

import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ttt_tui.checker.fields import grade_json
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.report import report
from ttt_tui.classroom.finder import may_hold_code
from ttt_tui.classroom.gradebooks import Gradebook
from ttt_tui.classroom.tables import class_summary, class_table, csv_text
from ttt_tui.console.streams import Streams
from ttt_tui.game.errors import UnavailableError, UnreadableError, quoted
from ttt_tui.text.spans import Line, text_of


class Results:
    def __init__(self, args: Namespace, streams: Streams) -> None:
        """Whatever can't be read or written is refused now, and not after a long run."""
        self._args = args
        self._streams = streams
        self._gradebook = Gradebook(args.gradebook, args.column) if args.gradebook else None
        if args.reports:
            _write_reports([], args.reports)
        if args.output:
            _require_writable(args.output)

    def write(self, grades: Sequence[Grade], as_a_report: bool) -> None:
        """Without any grade, a file with earlier results is left as it is."""
        args = self._args
        if not grades and (args.output or not args.csv or args.gradebook):
            return
        is_text = self._form() == "text"
        summary = [] if as_a_report else class_summary(grades, bool(args.reports))
        if is_text:
            self._show(report(grades[0]) if as_a_report else [*class_table(grades), [], *summary])
        else:
            self._send(self._data(grades))
        if args.reports:
            _write_reports(grades, args.reports)
        if args.output:  # The screen is then free for what a teacher would like to know at once.
            sys.stderr.write(_plain_text(summary))

    def _form(self) -> str:
        """An option says it, or else the ending of the file's name."""
        args = self._args
        for option in ("gradebook", "json", "csv"):
            if getattr(args, option):
                return option
        ending = args.output.suffix.lower() if args.output else ""
        return {".csv": "csv", ".json": "json", ".jsonl": "json"}.get(ending, "text")

    def _data(self, grades: Sequence[Grade]) -> bytes:
        args = self._args
        if self._gradebook:
            data, messages = self._gradebook.filled(grades)
            for message in messages:
                self._streams.warn(message)
            return data
        if self._form() == "json":
            return "".join(
                f"{json.dumps(grade_json(each, args.all))}\n" for each in grades
            ).encode()
        text = csv_text(grades, args.is_a_class, args.cs50)
        # Excel reads UTF-8 only after a byte-order mark, but a script may not expect one.
        is_for_excel = (args.is_a_class or args.output) and not text.isascii()
        return text.encode("utf-8-sig" if is_for_excel else "utf-8")

    def _show(self, lines: list[Line]) -> None:
        if self._args.output:
            self._send(_plain_text(lines).encode())
        else:
            self._streams.show(lines)

    def _send(self, data: bytes) -> None:
        if file := self._args.output:
            with _writing(file, "give --output another file"):
                file.write_bytes(data)
        else:
            sys.stdout.flush()
            sys.stdout.buffer.write(data)


def _require_writable(file: Path) -> None:
    if may_hold_code(file):
        raise UnreadableError(
            f"{quoted(str(file), 200)} could be somebody's work",
            "give --output a file such as marks.csv",
        )
    is_new = not os.path.lexists(file)
    with _writing(file, "give --output another file"):
        file.open("ab").close()
        if is_new:
            file.unlink()


def _write_reports(grades: Sequence[Grade], folder: Path) -> None:
    taken: set[str] = set()
    with _writing(folder, "give --reports another folder"):
        folder.mkdir(parents=True, exist_ok=True)
        for grade in grades:
            name = re.sub(r"[^\w ()-]+", "_", grade.submission.student or grade.submission.name)
            name = name[-80:].strip("_ ") or "engine"
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            (folder / f"{name}.txt").write_text(_plain_text(report(grade)), encoding="utf-8")


@contextmanager
def _writing(path: Path, advice: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"can't write to {quoted(str(path), 200)}: {error.strerror}"
        raise UnavailableError(cause, advice) from None


def _plain_text(lines: Sequence[Line]) -> str:
    return "".join(f"{text_of(line).rstrip()}\n" for line in lines)
