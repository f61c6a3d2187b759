"""`ttt-tui analyze`: every move's score, and its reason."""

from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from ttt_tui.cli.arguments import Parser, reader_options, seconds
from ttt_tui.cli.progress import long_work
from ttt_tui.cli.sources import has_input, read_source, work_on_each
from ttt_tui.console.streams import Streams
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.solver import after
from ttt_tui.game.errors import InputError
from ttt_tui.game.position import Position
from ttt_tui.reading.games import play_moves, read_game
from ttt_tui.text.analysis import analysis_json, analysis_report, progress_words


def add_arguments(parser: Parser) -> None:
    parser.add_source()
    parser.add_moves()
    parser.add_rules()
    parser.option("--time", "SECONDS", seconds, "stop searching a board after this long")
    parser.add_json()
    parser.add_ascii()


def run(args: Namespace, streams: Streams) -> int:
    work = partial(_analyze, engine=Engine(), args=args, streams=streams)
    return work_on_each(_positions(args), work, streams, args.json)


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


def _positions(args: Namespace) -> Iterator[tuple[int, Position | InputError]]:
    """Each position after the moves, or what is wrong with it, with its line."""
    options = reader_options(args)
    if args.source is None and (args.moves is not None or not has_input()):
        yield 1, read_game(None, args.moves or "", options).position
        return
    for line, position, error in read_source("-" if args.source is None else args.source, options):
        try:
            if position and not error:
                yield line, play_moves(position, args.moves or "", options).position
            elif error:
                yield line, error
        except InputError as refusal:
            yield line, refusal
