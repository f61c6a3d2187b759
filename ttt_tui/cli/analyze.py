"""`ttt-tui analyze`: every move's score, and its reason."""

import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterable

from ttt_tui.cli.arguments import Parser, reader_options, seconds
from ttt_tui.cli.progress import long_work
from ttt_tui.cli.sources import read_source, refuse
from ttt_tui.cli.status import INTERRUPTED, OK, UNUSABLE
from ttt_tui.console.streams import Streams
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.solver import after
from ttt_tui.game.errors import InputError
from ttt_tui.game.position import Player, Position
from ttt_tui.reading.positions import Reading
from ttt_tui.text.analysis import analysis_json, analysis_report, progress_words


def add_arguments(parser: Parser) -> None:
    parser.add_source()
    parser.add_moves()
    parser.add_rules()
    parser.option("--time", "SECONDS", seconds, "stop searching a board after this long")
    parser.add_json()
    parser.add_ascii()


def run(args: Namespace, streams: Streams) -> int:
    engine = Engine()
    status = OK
    for count, (line, position, error) in enumerate(_readings(args)):
        if count and not args.json:
            streams.say("")
        if error:
            refuse(line, error, streams, args.json)
            status = UNUSABLE
        elif position and not _analyze(position, engine, args, streams):
            return INTERRUPTED
    return status


def _analyze(position: Position, engine: Engine, args: Namespace, streams: Streams) -> bool:
    """Print what can be proven of a position. False if the user interrupted."""
    with long_work() as progress:
        stop = after(args.time, progress)
        for analysis in engine.analyze(position, stop):
            progress.text = progress_words(analysis)
        fields = analysis_json(analysis, engine, stop) if args.json else None
        report = [] if args.json else analysis_report(analysis, engine, stop)
    if fields:
        streams.emit(fields)
    streams.show(report)
    return not progress.interrupted


def _readings(args: Namespace) -> Iterable[Reading]:
    options = reader_options(args)
    if args.source is not None:
        return (_with_moves(reading, args) for reading in read_source(args.source, options))
    if args.moves is not None:
        from ttt_tui.reading.games import read_game

        return [Reading(1, read_game(None, args.moves, options).position, None)]
    if _has_input():
        return read_source("-", options)
    return [Reading(1, Position(options.rules(), turn=options.first or Player.X), None)]


def _with_moves(reading: Reading, args: Namespace) -> Reading:
    if not args.moves or reading.error or reading.position is None:
        return reading
    from ttt_tui.reading.games import play_moves

    try:
        game = play_moves(reading.position, args.moves, reader_options(args))
    except InputError as error:
        return reading._replace(error=error)
    return reading._replace(position=game.position)


def _has_input() -> bool:
    """Whether standard input is a pipe or a file, rather than a terminal or nothing."""
    return not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)
