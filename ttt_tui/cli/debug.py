"""`ttt-tui debug`: one engine and its mistakes, on the full screen."""

import os
from argparse import Namespace
from functools import partial
from pathlib import Path

from ttt_tui.checker.submissions import SOURCES, Submission, from_command
from ttt_tui.cli import check, terminal
from ttt_tui.cli.arguments import Parser
from ttt_tui.console.streams import Streams
from ttt_tui.debugger.debugger import Debugger
from ttt_tui.debugger.starter import write_starter
from ttt_tui.game import UnavailableError, UnreadableError, quoted_path


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a .py file with minimax(board), or with a game"
    )
    parser.flag("--starter", "first write FILE, with the assignment's functions as blanks")
    check.add_engine_arguments(parser)
    terminal.add_screen_arguments(parser)


def run(args: Namespace, streams: Streams) -> int:
    _refuse_wrong_usage(args)
    options = check.engine_options(args)
    if args.starter:
        write_starter(Path(args.file))
        streams.warn(f"wrote {quoted_path(args.file)}; open it in your editor, and fill it in")
    submission = from_command(args.command) if args.file is None else _from_file(args.file)
    if not terminal.fills_the_screen(args):
        return _print_the_report(args, streams)
    # The first check begins now, and runs while Textual is imported.
    with (
        Debugger(submission, options) as debugger,
        terminal.open_workspace(args, streams, "debug") as workspace,
    ):
        from ttt_tui.ui.debug.screen import DebugScreen

        return terminal.fill_the_screen(args, workspace, lone_screen=partial(DebugScreen, debugger))


def _refuse_wrong_usage(args: Namespace) -> None:
    if args.guest or terminal.is_in_a_browser():
        raise UnavailableError(
            "debug reads and runs a file, which a guest or a browser's visitor may never do",
            "run it in your own terminal, without --guest",
        )
    if (args.file is None) == (args.command is None):
        raise UnreadableError(
            "give a .py file, or else --command, but not both",
            "'debug --starter tictactoe.py' writes a file to begin with",
        )
    if (args.command is not None) + args.starter + bool(args.adapters) > 1:
        raise UnreadableError("give at most one of --command, --starter and --adapter")


def _from_file(name: str) -> Submission:
    if not os.path.exists(name):
        raise UnreadableError(
            f"there is no file {quoted_path(name)}", "--starter writes one to begin with"
        )
    if not os.path.isfile(name) or not name.lower().endswith(SOURCES):
        advice = "'ttt-tui check' takes a folder or a zip, and other programs need --command"
        raise UnreadableError(f"{quoted_path(name)} is no .py file", advice)
    return Submission(name, Path(os.path.abspath(name)), is_named=True)


def _print_the_report(args: Namespace, streams: Streams) -> int:
    """Run `check`, with its own defaults for the options that `debug` does not have."""
    parser = Parser("check")
    check.add_arguments(parser)
    options = vars(parser.read([])) | vars(args) | {"paths": [args.file] if args.file else []}
    return check.run(Namespace(**options), streams)
