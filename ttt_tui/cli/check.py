"""`ttt-tui check`: tests one engine on every position, or marks a whole class."""

import os
import re
from argparse import Namespace
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from ttt_tui.checker.checking import check_engines
from ttt_tui.checker.cleanup import private_folder
from ttt_tui.checker.grade import Grade
from ttt_tui.checker.options import MEGABYTES, WEIGHTS, CheckOptions
from ttt_tui.checker.probe import can_confine
from ttt_tui.checker.sources import defined_names, parse
from ttt_tui.checker.submissions import Submission, from_command
from ttt_tui.classroom.archives import Scratch
from ttt_tui.classroom.classes import read_download
from ttt_tui.classroom.finder import Finder, kept_apart
from ttt_tui.classroom.gradebooks import Gradebook
from ttt_tui.cli.arguments import Parser, numbering, seconds, whole_number
from ttt_tui.cli.check_results import prepare_outputs, write_results
from ttt_tui.cli.progress import long_work
from ttt_tui.cli.status import CHECK_FAILED, INTERRUPTED, OK, UNUSABLE
from ttt_tui.console.limits import can_limit_memory
from ttt_tui.console.streams import Streams
from ttt_tui.game import InputError, Player, UnavailableError, UnreadableError, quoted, quoted_path
from ttt_tui.text.words import counted


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="a .py file, a notebook, a folder or a zip"
    )
    add_engine_arguments(parser)
    parser.add_argument(
        "--class",
        action="store_true",
        dest="is_a_class",
        help="PATH is a class's download, and each student gets one row",
    )
    parser.flag("--cs50", "passing also needs the assignment's other functions to be right")
    parser.option(
        "--weights",
        "NAME=N,...",
        _weights,
        "with --cs50, a function's points (default: minimax=30, and 10 for each other)",
    )
    parser.choice("--side", ["x", "o"], "ask only where that side is to move")
    parser.option("--reports", "DIR", Path, "write each one's full report there")
    parser.flag("--csv", "print one row for each engine")
    parser.add_json()
    parser.flag("--all", "with --json, list every wrong position")
    parser.option(
        "--gradebook", "FILE", Path, "print this export from Canvas or Moodle with the marks in it"
    )
    parser.option("--column", "NAME", str, "the gradebook's assignment, where it has several")
    parser.option("--output", "FILE", Path, "write the results there, in UTF-8")


def add_engine_arguments(parser: Parser) -> None:
    """The options for how an engine is run, which `debug` has too."""
    parser.option("--command", "CMD", str, "a program that answers each position with a cell")
    parser.add_argument(
        "--adapter",
        metavar="FILE",
        action="append",
        dest="adapters",
        default=[],
        help="defines minimax(board), by way of 'import submission'; "
        "of several, each engine gets the first that fits",
    )
    parser.option(
        "--answers",
        "A,B,...",
        lambda text: tuple(text.split(",")),
        "for a game that is played, the answers to its first questions",
    )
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
    parser.flag("--unconfined", "run engines with your own rights, files and network")
    parser.add_numbering()


def run(args: Namespace, streams: Streams) -> int:
    _refuse_wrong_usage(args)
    holds_several = (os.path.isdir(path) or path.lower().endswith(".zip") for path in args.paths)
    may_be_others = args.is_a_class or len(args.paths) > 1 or any(holds_several)
    if may_be_others and not args.unconfined and not can_confine():
        raise UnavailableError(
            "this system can't confine engines, so they could read, change or send your files",
            "run this in WSL or a container on Linux 5.13 or later, "
            "or add --unconfined if you trust them all",
        )
    options = engine_options(args)._replace(
        side=args.side and Player(args.side.upper()),
        cs50=args.cs50,
        weights=args.weights or WEIGHTS,
        is_a_class=args.is_a_class,
        private=tuple(map(Path, filter(None, [*args.paths, args.gradebook, args.reports]))),
    )
    # Whatever can't be read or written is refused now, and not after a long run.
    gradebook = args.gradebook and Gradebook(args.gradebook, args.column)
    prepare_outputs(args)
    with ExitStack() as stack:
        finder = Finder(Scratch(private_folder(stack)), options.adapters)
        submissions, status = _find(args, finder, streams, gradebook)
        if not submissions:
            return status
        if not can_limit_memory(args.memory):
            streams.warn("this system does not limit an engine's memory, so --memory has no effect")
        grades = _check(submissions, options)
        unchecked = len(submissions) - len(grades)
        names = [each.name for each in submissions]
        is_alone = args.command is not None or names == args.paths[:1]
        if grades:
            write_results(grades, gradebook, args, streams, is_alone, is_whole=not unchecked)
    if unchecked:
        streams.warn(f"stopped, with {counted(unchecked, 'engine')} not checked")
        return INTERRUPTED
    return max(status, OK if all(grade.passed for grade in grades) else CHECK_FAILED)


def engine_options(args: Namespace) -> CheckOptions:
    """What `add_engine_arguments` asks for. An engine is confined wherever that can be done."""
    return CheckOptions(
        timeout=args.timeout,
        megabytes=args.memory,
        numbering=numbering(args),
        adapters=tuple(map(_adapter_path, args.adapters)),
        answers=args.answers or (),
        is_confined=not args.unconfined and can_confine(),
    )


def _refuse_wrong_usage(args: Namespace) -> None:
    if args.csv and args.json:
        raise UnreadableError("give --csv or --json, not both")
    if args.all and not args.json:
        raise UnreadableError("--all goes with --json")
    if bool(args.paths) == (args.command is not None):
        raise UnreadableError("give a .py file or a folder, or else --command, but not both")
    if args.command is not None and (args.is_a_class or args.cs50 or args.adapters):
        raise UnreadableError(
            "--class, --cs50 and --adapter are for Python files, not for --command"
        )
    if args.weights and not args.cs50:
        raise UnreadableError("--weights goes with --cs50")
    if args.gradebook and (args.json or not args.is_a_class):
        raise UnreadableError("--gradebook goes with --class, and not with --json")
    if args.column is not None and not args.gradebook:
        raise UnreadableError("--column goes with --gradebook")


def _weights(text: str) -> Mapping[str, float]:
    """The points of all eight functions, given some of them as in `minimax=50,winner=5`."""
    given: dict[str, float] = {}
    for item in text.split(","):
        if not (match := re.fullmatch(r"\s*(\w+)\s*=\s*([0-9]{1,4}(\.[0-9]+)?)\s*", item)):
            raise UnreadableError(f"{quoted(item)} is no function with points, as in minimax=50")
        name = match[1]
        if name not in WEIGHTS:
            raise UnreadableError(f"{quoted(name)} is none of {', '.join(WEIGHTS)}")
        if name in given:
            raise UnreadableError(f"{name} is given twice")
        given[name] = float(match[2])
    weights = {**WEIGHTS, **given}
    if not any(weights.values()):
        raise UnreadableError("at least one function needs points")
    return weights


def _adapter_path(name: str) -> Path:
    """The absolute path of an adapter. Raises `UnreadableError` if the file is none."""
    try:
        if "minimax" not in defined_names(parse(Path(name))):
            raise UnreadableError("it defines no minimax(board)")
    except UnreadableError as error:
        raise error.at(f"the adapter {quoted_path(name)}") from None
    return Path(name).resolve()


def _find(
    args: Namespace, finder: Finder, streams: Streams, gradebook: Gradebook | None
) -> tuple[list[Submission], int]:
    """The engines, and the exit status so far. One path that can't be used stops no other."""
    if args.command is not None:
        return [from_command(args.command)], OK
    submissions = []
    status = OK
    for path in args.paths:
        try:
            if args.is_a_class:
                submissions += _find_students(path, args, finder, streams, gradebook)
            else:
                submissions += finder.from_path(path, streams.warn)
        except InputError as error:
            streams.refuse(error)
            status = UNUSABLE
    return submissions if args.is_a_class else kept_apart(submissions), status


def _find_students(
    path: str, args: Namespace, finder: Finder, streams: Streams, gradebook: Gradebook | None
) -> list[Submission]:
    teachers_own = filter(None, [*args.adapters, args.gradebook])
    ids = gradebook.ids if gradebook else ()
    system, submissions = read_download(path, finder, teachers_own, ids)
    layout = f"in the layout of {system}" if system else "one for each file or folder"
    streams.warn(f"{quoted_path(path)} holds {counted(len(submissions), 'student')}, {layout}")
    for each in submissions:
        for remark in each.remarks:
            streams.warn(f"{each.student}: {remark}")
    return submissions


def _check(submissions: list[Submission], options: CheckOptions) -> list[Grade]:
    with long_work() as progress:

        def go_on(done: float) -> bool:
            bar = "#" * int(done * 24)
            progress.text = f"[{bar:24}] {int(done * 100):3}% {counted(len(submissions), 'engine')}"
            return not progress()

        return check_engines(submissions, options, go_on)
