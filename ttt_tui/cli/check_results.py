"""Where the results of `ttt-tui check` go, and in which form."""

import json
import os
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ttt_tui.checker.fields import grade_json
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.report import report
from ttt_tui.checker.submissions import from_command
from ttt_tui.checker.work import paths_named_by
from ttt_tui.classroom.finder import may_hold_code
from ttt_tui.classroom.gradebooks import Gradebook
from ttt_tui.classroom.reports import write_reports
from ttt_tui.classroom.tables import class_summary, class_table, csv_text
from ttt_tui.console.files import write_whole
from ttt_tui.console.streams import Streams
from ttt_tui.game.errors import UnavailableError, UnreadableError, quoted
from ttt_tui.text.spans import plain_text
from ttt_tui.text.words import counted

_FORMS = {".csv": "csv", ".json": "json", ".jsonl": "json"}


class Results:
    def __init__(self, args: Namespace, streams: Streams) -> None:
        """Whatever can't be read or written is refused now, and not after a long run."""
        self._args = args
        self._streams = streams
        self.gradebook = Gradebook(args.gradebook, args.column) if args.gradebook else None
        self._form = _form(args)
        for option, path in {"--output": args.output, "--reports": args.reports}.items():
            if path:
                _refuse_inside_the_work(path, option, args)
        if args.reports:
            self._write_reports([])
        if args.output:
            _require_writable(args.output)

    def write(self, grades: Sequence[Grade], as_a_report: bool, is_whole: bool) -> None:
        """A file with earlier results stays as it is after a run that was stopped or found none."""
        args = self._args
        if not grades:
            return
        summary = [] if as_a_report else class_summary(grades, bool(args.reports))
        if self._form != "text":
            self._send(self._data(grades), is_whole)
        else:
            lines = report(grades[0]) if as_a_report else [*class_table(grades), [], *summary]
            if args.output:
                self._send(plain_text(lines).encode(), is_whole)
            else:
                self._streams.show(lines)
        if args.reports:
            self._write_reports(grades)
        if args.output:  # The screen is then free for what a teacher would like to know at once.
            sys.stderr.write(plain_text(summary))

    def _data(self, grades: Sequence[Grade]) -> bytes:
        args = self._args
        if self.gradebook:
            data, messages = self.gradebook.filled(grades)
            for message in messages:
                self._streams.warn(message)
            return data
        if self._form == "json":
            return "".join(
                f"{json.dumps(grade_json(each, args.all))}\n" for each in grades
            ).encode()
        text = csv_text(grades, args.is_a_class, args.cs50)
        # Excel reads UTF-8 only after a byte-order mark, but a script may not expect one.
        is_for_excel = (args.is_a_class or args.output) and not text.isascii()
        return text.encode("utf-8-sig" if is_for_excel else "utf-8")

    def _send(self, data: bytes, is_whole: bool) -> None:
        file: Path | None = self._args.output
        if not file:
            sys.stdout.flush()
            sys.stdout.buffer.write(data)
            return
        if not is_whole and file.is_file():
            file = file.with_stem(f"{file.stem}.partial")
            self._streams.warn(f"the results so far go to {quoted(str(file), 200)}")
        with _writing(file, "give --output another file"):
            if kept := write_whole(file, data):
                self._streams.warn(
                    f"the earlier file differs, and is kept as {quoted(str(kept), 200)}"
                )

    def _write_reports(self, grades: Sequence[Grade]) -> None:
        with _writing(self._args.reports, "give --reports another folder"):
            if kept := write_reports(grades, self._args.reports):
                reports = counted(len(kept), "earlier report")
                example = quoted(str(kept[0]), 200)
                self._streams.warn(f"kept {reports} with another text, as in {example}")


def _form(args: Namespace) -> str:
    """An option says it, or else the ending of the file's name."""
    if args.gradebook or args.csv or args.json:
        return "json" if args.json else "csv"
    return _FORMS.get(args.output.suffix.lower(), "text") if args.output else "text"


def _refuse_inside_the_work(path: Path, option: str, args: Namespace) -> None:
    """It could replace a student's file there, and would be taken for a student's next time."""
    words = from_command(args.command).command if args.command is not None else ()
    named = filter(os.path.isfile, (each for word in words for each in paths_named_by(word)))
    real = Path(os.path.realpath(path))
    places = [each for each in (real, *real.parents) if os.path.exists(each)]
    for work in filter(os.path.exists, [*args.paths, *named]):
        if any(place.samefile(work) for place in places):
            cause = f"{quoted(str(path), 200)} is part of the work in {quoted(work, 200)}"
            raise UnreadableError(cause, f"give {option} a place outside it")


def _require_writable(file: Path) -> None:
    if may_hold_code(file):
        raise UnreadableError(
            f"{quoted(str(file), 200)} could be somebody's work",
            "give --output a file such as marks.csv",
        )
    with _writing(file, "give --output another file"):
        if file.is_file() or not file.exists():
            tempfile.TemporaryFile(dir=file.resolve().parent).close()


@contextmanager
def _writing(path: Path, advice: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"can't write to {quoted(str(path), 200)}: {error.strerror}"
        raise UnavailableError(cause, advice) from None
