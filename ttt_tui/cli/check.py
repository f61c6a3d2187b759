"""`ttt-tui check`: is this engine perfect, and if not, where is its bug?"""

import re
import signal
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from ttt_tui.cli.arguments import Parser, numbering, seconds, whole_number
from ttt_tui.cli.progress import bar, long_work
from ttt_tui.cli.status import CHECK_FAILED, INTERRUPTED, OK, UNUSABLE
from ttt_tui.console.limits import can_limit_memory
from ttt_tui.console.streams import Streams
from ttt_tui.game.errors import InputError, UnavailableError, UnreadableError, quoted
from ttt_tui.game.position import Player
from ttt_tui.marking.archives import Scratch
from ttt_tui.marking.checking import check_engines
from ttt_tui.marking.classes import read_download
from ttt_tui.marking.fields import grade_json
from ttt_tui.marking.grade import Grade
from ttt_tui.marking.grades import class_table, csv_text
from ttt_tui.marking.options import MEGABYTES, CheckOptions
from ttt_tui.marking.report import report
from ttt_tui.marking.sources import defined_names, parse
from ttt_tui.marking.submissions import Finder, Submission, from_command
from ttt_tui.text.spans import text_of
from ttt_tui.text.words import counted


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="a .py file, a notebook, a folder or a zip"
    )
    parser.option("--command", "CMD", str, "a program that answers each position with a cell")
    parser.flag("--class", "each entry of PATH is one student's work, and gets one row")
    parser.flag("--cs50", "passing also needs the assignment's other functions to be right")
    parser.option(
        "--adapter", "FILE", Path, "defines minimax(board), by way of 'import submission'"
    )
    parser.choice("--side", ["x", "o"], "ask only where that side is to move")
    parser.option("--reports", "DIR", Path, "write each one's full report there")
    parser.option(
        "--timeout", "SECONDS", seconds, "for one answer (default: 10; up to 120 for openings)"
    )
    parser.option(
        "--memory",
        "MB",
        whole_number(32, 10**6),
        f"for one engine (default: {MEGABYTES})",
        MEGABYTES,
    )
    parser.add_numbering()
    parser.flag("--csv", "print one row for each engine")
    parser.add_json()
    parser.flag("--all", "with --json, list every wrong position")
    parser.add_ascii()


def run(args: Namespace, streams: Streams) -> int:
    options = _options(args)
    if args.reports:
        # Find out now, and not after the run, if the folder can't be made.
        _write_reports([], args.reports)
    with tempfile.TemporaryDirectory(prefix="ttt-tui-", ignore_cleanup_errors=True) as scratch:
        submissions, status = _find(args, Finder(Scratch(Path(scratch)), options.adapters), streams)
        if submissions and not can_limit_memory(options.megabytes):
            streams.warn("this system does not limit an engine's memory, so --memory has no effect")
        grades = _mark(submissions, options) if submissions else []
    _print(grades, submissions, args, streams)
    if args.reports:
        _write_reports(grades, args.reports)
    if unchecked := len(submissions) - len(grades):
        streams.warn(f"stopped, with {counted(unchecked, 'engine')} not checked")
        return INTERRUPTED
    return max(status, OK if all(grade.passed for grade in grades) else CHECK_FAILED)


def _options(args: Namespace) -> CheckOptions:
    if args.csv and args.json:
        raise UnreadableError("give --csv or --json, not both")
    if args.all and not args.json:
        raise UnreadableError("--all goes with --json")
    if bool(args.paths) == (args.command is not None):
        raise UnreadableError("give a .py file or a folder, or else --command, but not both")
    if args.command is not None and (getattr(args, "class") or args.cs50 or args.adapter):
        raise UnreadableError(
            "--class, --cs50 and --adapter are for Python files, not for --command"
        )
    try:
        if args.adapter and "minimax" not in defined_names(parse(args.adapter)):
            raise UnreadableError("it defines no minimax(board)")
    except UnreadableError as error:
        raise error.at(f"the adapter {quoted(str(args.adapter), 200)}") from None
    side, adapter = args.side and Player(args.side.upper()), args.adapter and args.adapter.resolve()
    return CheckOptions(
        args.timeout, args.memory, numbering(args), side, (adapter,) if adapter else (), args.cs50
    )


def _find(args: Namespace, finder: Finder, streams: Streams) -> tuple[list[Submission], int]:
    """The engines, and the exit status so far. One path that can't be used stops no other."""
    if args.command is not None:
        return [from_command(args.command)], OK
    find = _find_students if getattr(args, "class") else _find_engines
    submissions = []
    status = OK
    for path in args.paths:
        try:
            submissions += find(path, args, finder, streams)
        except InputError as error:
            if args.json:
                streams.emit_error(error)
            streams.warn(str(error))
            status = UNUSABLE
    return submissions, status


def _find_engines(path: str, args: Namespace, finder: Finder, streams: Streams) -> list[Submission]:
    engines, passed_over = finder.from_path(path)
    for each in passed_over:
        streams.warn(f"passed over {quoted(each.name, 200)}: {each.missing}")
    return engines


def _find_students(
    path: str, args: Namespace, finder: Finder, streams: Streams
) -> list[Submission]:
    teachers_own = [args.adapter, args.reports]
    system, submissions = read_download(path, finder, list(filter(None, teachers_own)))
    layout = f"in the layout of {system}" if system else "one for each file or folder"
    streams.warn(f"{quoted(path, 200)} holds {counted(len(submissions), 'student')}, {layout}")
    for each in submissions:
        for remark in each.remarks:
            streams.warn(f"{each.student}: {remark}")
    return submissions


def _mark(submissions: list[Submission], options: CheckOptions) -> list[Grade]:
    # The engines are in sessions of their own, so no signal to us would end them.
    signals = [getattr(signal, n) for n in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, n)]
    with long_work(*signals) as progress:

        def go_on(done: float) -> bool:
            progress.text = f"{bar(done)} {counted(len(submissions), 'engine')}"
            return not progress()

        return check_engines(submissions, options, go_on)


def _print(
    grades: list[Grade], submissions: list[Submission], args: Namespace, streams: Streams
) -> None:
    if args.json:
        for grade in grades:
            streams.emit(grade_json(grade, args.all))
    elif args.csv:
        sys.stdout.flush()
        sys.stdout.buffer.write(csv_text(grades, getattr(args, "class") or args.cs50).encode())
    elif grades:
        alone = args.command or [submission.name for submission in submissions] == args.paths[:1]
        streams.show(report(grades[0]) if alone else class_table(grades, bool(args.reports)))


def _write_reports(grades: list[Grade], folder: Path) -> None:
    taken: set[str] = set()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for grade in grades:
            name = re.sub(r"[^\w ()-]+", "_", grade.submission.student or grade.submission.name)
            name = name[-80:].strip("_ ") or "engine"
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            text = "".join(f"{text_of(line).rstrip()}\n" for line in report(grade))
            (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    except OSError as error:
        raise UnavailableError(
            f"can't write the reports in {quoted(str(folder), 200)}: {error.strerror}",
            "give --reports another folder",
        ) from None
