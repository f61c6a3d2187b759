"""`ttt-tui check`: is this engine perfect?"""

import signal
import sys
from argparse import Namespace

from ttt_tui.cli import grades
from ttt_tui.cli.arguments import Parser, seconds, whole_number
from ttt_tui.cli.progress import bar, long_work
from ttt_tui.cli.status import CHECK_FAILED, INTERRUPTED, OK, UNUSABLE
from ttt_tui.game.errors import InputError, UnreadableError, quoted
from ttt_tui.grading.grade import Grade
from ttt_tui.grading.interview import MEGABYTES, Limits
from ttt_tui.grading.marking import mark
from ttt_tui.grading.submissions import Submission, from_command, from_path, overlooked
from ttt_tui.text.streams import Streams
from ttt_tui.text.words import counted


def add_arguments(parser: Parser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a .py file, or a folder of them")
    parser.option("--command", "CMD", str, "a program that answers each position with a cell")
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
    parser.add_zero_based()
    parser.flag("--csv", "print one row for each engine")
    parser.add_json()
    parser.add_ascii()


def run(args: Namespace, streams: Streams) -> int:
    if sys.platform == "win32":
        raise UnreadableError("check needs Unix's process limits: on Windows, run it in WSL")
    if args.csv and args.json:
        raise UnreadableError("give --csv or --json, not both")
    if bool(args.paths) == (args.command is not None):
        raise UnreadableError("give a .py file or a folder, or else --command, but not both")
    submissions, status = [] if args.paths else [from_command(args.command)], OK
    for path in args.paths:
        try:
            submissions += (found := from_path(path))
            for folder in overlooked(path, found):
                streams.warn(f"no file in {quoted(folder, 200)} defines minimax, so it has no row")
        except InputError as error:
            if args.json:
                streams.emit_error(error)
            streams.warn(str(error))
            status = UNUSABLE

    results = _mark(submissions, args) if submissions else []
    if args.json:
        for result in results:
            streams.emit(grades.as_json(result))
    elif args.csv:
        grades.write_csv(results, sys.stdout)
    elif results:
        alone = args.command or [submission.name for submission in submissions] == args.paths[:1]
        streams.show(grades.report(results[0]) if alone else grades.class_table(results))
    if unchecked := len(submissions) - len(results):
        streams.warn(f"stopped, with {counted(unchecked, 'engine')} not checked")
        return INTERRUPTED
    return max(status, OK if all(result.passed for result in results) else CHECK_FAILED)


def _mark(submissions: list[Submission], args: Namespace) -> list[Grade]:
    # The engines are in sessions of their own, so no signal to us would end them.
    with long_work(signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT) as progress:

        def go_on(done: float) -> bool:
            progress.text = f"{bar(done)} {counted(len(submissions), 'engine')}"
            return not progress()

        return mark(submissions, Limits(args.timeout, args.memory), args.zero_based, go_on)
