"""`ttt-tui play`: the game, full screen or line by line."""

from argparse import Namespace
from dataclasses import replace

from ttt_tui.cli import terminal
from ttt_tui.cli.arguments import Parser, numbering, reader_options, seconds, whole_number
from ttt_tui.cli.status import OK
from ttt_tui.console import limits
from ttt_tui.console.streams import Streams
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.opponents import Level
from ttt_tui.game import GameTree, UnreadableError, quoted
from ttt_tui.play.match import THINKING_SECONDS, Match, Seats, Side
from ttt_tui.reading.games import read_game

_ABOUT_THE_GAME = ("position", "moves", "as", "level", "seed", "size", "k", "first")


def add_arguments(parser: Parser) -> None:
    parser.add_argument("position", nargs="?", metavar="POSITION", help="as in X../.O./...")
    parser.add_moves()
    parser.choice("--as", Side, "your side (default: the one to move)")
    parser.choice("--level", Level, "the opponent (default: perfect)")
    parser.option("--time", "SECONDS", seconds, "its time to think (default: 3)", THINKING_SECONDS)
    parser.option("--seed", "N", whole_number(), "repeat a beatable opponent's choices")
    parser.flag("--new", "start afresh, rather than resume an unfinished game")
    parser.add_board()
    parser.flag("--scores", "with --plain, list the scores before every move")
    terminal.add_screen_arguments(parser)


def run(args: Namespace, streams: Streams) -> int:
    if args.guest:
        args.time = min(args.time, limits.THINKING_LIMIT)
    if not terminal.fills_the_screen(args):
        return _play_plainly(args, streams)
    chosen = args.misere or any(getattr(args, name) is not None for name in _ABOUT_THE_GAME)
    match = _asked_for(args) if chosen else None
    resume = not (chosen or args.new)
    with terminal.open_workspace(args, streams, "play", match, resume) as workspace:
        return terminal.fill_the_screen(args, workspace, seconds=args.time)


def _asked_for(args: Namespace) -> Match:
    """The game that the options describe."""
    try:
        game = read_game(args.position, args.moves or "", reader_options(args))
    except UnreadableError:
        if args.position and args.position.isalpha() and set(args.position.lower()) - set("xobe"):
            raise UnreadableError(
                f"{quoted(args.position)} is neither a command nor a position; see 'ttt-tui --help'"
            ) from None
        raise
    given = args.position or args.moves
    side = getattr(args, "as") or (game.position.turn.lower() if given else Side.X)
    seats = Seats(Side(side), Level(args.level or Level.PERFECT))
    match = Match(GameTree(game), seats, moves_given=bool(game.moves))
    return match if args.seed is None else replace(match, seed=args.seed)


def _play_plainly(args: Namespace, streams: Streams) -> int:
    """It has settings of its own, which are not saved, and its game is saved once it is begun."""
    from ttt_tui.play.plain import PlainGame
    from ttt_tui.play.settings import Settings

    match = _asked_for(args)
    solver = Engine(limits.SEARCH_MEGABYTES) if args.guest else Engine()
    with terminal.open_workspace(args, streams, "play") as workspace:
        game = workspace.game
        game.match = workspace.journal.match = match
        game.settings = workspace.journal.settings = Settings(scores=args.scores)
        plain = PlainGame(
            game, solver, streams.dialogue, seconds=args.time, numbering=numbering(args)
        )
        plain.run(workspace.save_the_game)
    return OK
