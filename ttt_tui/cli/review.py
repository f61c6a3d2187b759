"""`ttt-tui review`: where a game was decided, and why."""

import re
from argparse import Namespace
from collections.abc import Iterable

from ttt_tui.cli.arguments import Parser, reader_options, seconds
from ttt_tui.cli.progress import long_work
from ttt_tui.cli.sources import has_input, lines_in, names_a_file, work_on_each
from ttt_tui.console.streams import Streams
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.solver import after
from ttt_tui.game import Game, InputError, Position, UnreadableError, quoted_path
from ttt_tui.play.games import review_command
from ttt_tui.play.review import review_game
from ttt_tui.play.review_words import review_json, review_progress, review_report
from ttt_tui.reading.game_files import read_games
from ttt_tui.reading.games import read_game
from ttt_tui.text.reasons import why


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "moves", nargs="*", metavar="MOVES", help='as in "b2 a1", or a file of games, or -'
    )
    parser.option("--from", "POSITION", str, "where the game started (default: the empty board)")
    parser.add_numbering()
    parser.add_board()
    parser.add_columns()
    parser.option("--time", "SECONDS", seconds, "stop searching after this long")
    parser.add_json()


def run(args: Namespace, streams: Streams) -> int:
    engine = Engine()

    def review(game: Game) -> bool:
        """Print what can be proven of a game. False if the user interrupted."""
        with long_work() as progress:
            stop = after(args.time, progress)
            for proven in review_game(game, engine, stop):
                progress.text = review_progress(proven)
            reasons = [why(turn.analysis, turn.cell, engine, stop) for turn in proven.turns]
        if args.json:
            # The moves alone say nothing of other rules or another start.
            command = {} if game.start == Position() else {"command": review_command(game)}
            streams.emit(review_json(proven, reasons) | command)
        else:
            streams.show(review_report(proven, reasons))
        return not progress.interrupted

    return work_on_each(_games(args), review, streams)


def _games(args: Namespace) -> Iterable[tuple[int, Game | InputError]]:
    """Each game of a file with its line, or else the one that the arguments list."""
    start = getattr(args, "from")
    moves = " ".join(args.moves) or ("-" if has_input() else "")
    options = reader_options(args)
    if names_a_file(moves) and not re.fullmatch(r"[a-f]?\d+", moves):
        return read_games(lines_in(moves), start, options)
    if re.fullmatch(r"[^\s\[(]*\.[a-z]{3,5}", moves):
        raise UnreadableError(f"there is no file {quoted_path(moves)}")
    game = read_game(start, moves, options)
    if not game.moves:
        raise UnreadableError('found no moves to review; list them, as in "b2 a1 c3"')
    return [(1, game)]
