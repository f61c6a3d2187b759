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
from ttt_tui.game import UnavailableError, UnreadableError, quoted_path
from ttt_tui.text.spans import plain_text
from ttt_tui.text.words import counted


def prepare_outputs(args: Namespace) -> None:
    """Raises an `InputError` if the results or the reports could not be written."""
    if args.output:
        _refuse_inside_the_work(args.output, "--output", args)
        _require_writable(args.output)
    if args.reports:
        _refuse_inside_the_work(args.reports, "--reports", args)
        with _writing(args.reports, "give --reports another folder"):
            args.reports.mkdir(parents=True, exist_ok=True)


def write_results(
    grades: Sequence[Grade],
    gradebook: Gradebook | None,
    args: Namespace,
    streams: Streams,
    as_a_report: bool,
    is_whole: bool,
) -> None:
    """Write the results, and each student's report if that is asked for."""
    summary = [] if as_a_report else class_summary(grades, bool(args.reports))
    data = gradebook.filled(grades, streams.warn) if gradebook else _data(grades, args)
    lines = report(grades[0]) if as_a_report else [*class_table(grades), [], *summary]
    if args.output:
        _save(data or plain_text(lines).encode(), args.output, is_whole, streams)
        # The screen is then free for what a teacher would like to know at once.
        sys.stderr.write(plain_text(summary))
    elif data:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    else:
        streams.show(lines)
    if args.reports:
        with _writing(args.reports, "give --reports another folder"):
            if kept := write_reports(grades, args.reports):
                reports = counted(len(kept), "earlier report")
                streams.warn(f"kept {reports} with another text, as in {quoted_path(kept[0])}")


def _data(grades: Sequence[Grade], args: Namespace) -> bytes | None:
    """The results as JSON or CSV, if an option or else the name of the file asks for that."""
    ending = args.output and args.output.suffix.lower()
    if args.json or (ending in (".json", ".jsonl") and not args.csv):
        return "".join(f"{json.dumps(grade_json(each, args.all))}\n" for each in grades).encode()
    if args.csv or ending == ".csv":
        text = csv_text(grades, args.is_a_class, args.cs50)
        # Excel reads UTF-8 only after a byte-order mark, but a script may not expect one.
        is_for_excel = (args.is_a_class or args.output) and not text.isascii()
        return text.encode("utf-8-sig" if is_for_excel else "utf-8")
    return None


def _save(data: bytes, file: Path, is_whole: bool, streams: Streams) -> None:
    """A file with earlier results stays as it is after a run that was stopped."""
    if not is_whole and file.is_file():
        file = file.with_stem(f"{file.stem}.partial")
        streams.warn(f"the results so far go to {quoted_path(file)}")
    with _writing(file, "give --output another file"):
        if kept := write_whole(file, data):
            streams.warn(f"the earlier file differs, and is kept as {quoted_path(kept)}")


def _refuse_inside_the_work(path: Path, option: str, args: Namespace) -> None:
    """It could replace a student's file there, and would be taken for a student's next time."""
    words = from_command(args.command).command if args.command is not None else ()
    named = filter(os.path.isfile, (each for word in words for each in paths_named_by(word)))
    real = Path(os.path.realpath(path))
    places = [each for each in (real, *real.parents) if os.path.exists(each)]
    for work in filter(os.path.exists, [*args.paths, *named]):
        if any(place.samefile(work) for place in places):
            cause = f"{quoted_path(path)} is part of the work in {quoted_path(work)}"
            raise UnreadableError(cause, f"give {option} a place outside it")


def _require_writable(file: Path) -> None:
    if may_hold_code(file):
        raise UnreadableError(
            f"{quoted_path(file)} could be somebody's work",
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
        cause = f"can't write to {quoted_path(path)}: {error.strerror}"
        raise UnavailableError(cause, advice) from None
