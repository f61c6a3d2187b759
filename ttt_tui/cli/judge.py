"""`ttt-tui judge`: who won."""

from argparse import Namespace

from ttt_tui.cli.arguments import Parser, reader_options
from ttt_tui.cli.sources import read_source, refuse
from ttt_tui.cli.status import CHECK_FAILED, OK, UNUSABLE
from ttt_tui.console.streams import Streams
from ttt_tui.reading.positions import TurnError
from ttt_tui.text.verdict import verdict, verdict_json


def add_arguments(parser: Parser) -> None:
    parser.add_source()
    parser.flag("--strict", "refuse a board that no game can reach, and say why")
    parser.add_json()


def run(args: Namespace, streams: Streams) -> int:
    status = OK
    for line, position, error in read_source(args.source, reader_options(args)):
        if isinstance(error, TurnError):
            error = None  # The verdict is the same whoever is to move.
        if error and (position is None or args.strict):
            refuse(line, error, streams)
            status = max(status, CHECK_FAILED if position else UNUSABLE)
        elif position:
            if args.json:
                streams.emit(verdict_json(position, str(error) if error else None))
            else:
                streams.say(verdict(position))
            if error:
                streams.warn(f"line {line}: warning: no game can reach this board: {error}")
    return status
