"""`ttt-tui analyze`: every move's score, and its reason."""

from argparse import Namespace
from collections.abc import Iterator

from ttt_tui.cli.arguments import Parser, reader_options, seconds
from ttt_tui.cli.progress import long_work
from ttt_tui.cli.sources import has_input, read_source, work_on_each
from ttt_tui.console.streams import Streams
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.solver import after
from ttt_tui.game import InputError, Position
from ttt_tui.reading.games import play_moves, read_game
from ttt_tui.text.analysis import analysis_json, analysis_report, progress_words


def add_arguments(parser: Parser) -> None:
    parser.add_source()
    parser.add_moves()
    parser.option("--time", "SECONDS", seconds, "stop searching a board after this long")
    parser.add_json()


def run(args: Namespace, streams: Streams) -> int:
    engine = Engine()

    def analyze(position: Position) -> bool:
        """Print what can be proven of a position. False if the user interrupted."""
        with long_work() as progress:
            stop = after(args.time, progress)
            for analysis in engine.analyze(position, stop):
                progress.text = progress_words(analysis)
            # Either form may search further, so only the one that is asked for is made.
            fields = args.json and analysis_json(analysis, engine, stop)
            report = [] if args.json else analysis_report(analysis, engine, stop)
        streams.emit(fields)
        streams.show(report)
        return not progress.interrupted

    return work_on_each(_positions(args), analyze, streams)


def _positions(args: Namespace) -> Iterator[tuple[int, Position | InputError]]:
    """Each position after the moves, or what is wrong with it, with its line."""
    options = reader_options(args)
    if args.source is None and (args.moves is not None or not has_input()):
        yield 1, read_game(None, args.moves or "", options).position
        return
    for line, position, error in read_source(args.source, options):
        if error:
            yield line, error
        elif position:
            try:
                yield line, play_moves(position, args.moves or "", options).position
            except InputError as refusal:
                yield line, refusal
