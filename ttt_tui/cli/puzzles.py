"""`ttt-tui puzzles`: practice positions."""

from argparse import Namespace

from ttt_tui.cli import terminal
from ttt_tui.cli.arguments import Parser, reader_options, whole_number
from ttt_tui.cli.progress import long_work
from ttt_tui.cli.status import INTERRUPTED, OK, UNUSABLE
from ttt_tui.console.limits import SEARCH_MEGABYTES
from ttt_tui.console.streams import Streams
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.solver import StoppedError
from ttt_tui.game import Player, Position, UnreadableError
from ttt_tui.puzzles.daily import DAILY_START, today
from ttt_tui.puzzles.maker import Maker, NoPuzzleError
from ttt_tui.puzzles.plain import PlainPuzzles
from ttt_tui.puzzles.practice import check_theme
from ttt_tui.puzzles.puzzle import Puzzle
from ttt_tui.puzzles.solving import BY_LEVEL, DAILY, Solving, Source
from ttt_tui.puzzles.themes import DEEP, THEMES, Theme
from ttt_tui.puzzles.words import puzzle_json, worksheet_lines
from ttt_tui.text.words import rules_words


def add_arguments(parser: Parser) -> None:
    parser.flag("--daily", "today's puzzle, which is the same for everyone (on 5x5 by default)")
    parser.choice("--theme", THEMES, "only puzzles of this kind")
    parser.option("--count", "N", whole_number(1, 10_000), "print so many, with the answers last")
    parser.option("--seed", "N", whole_number(), "repeat a set of puzzles")
    parser.add_rules()
    parser.add_json()
    terminal.add_screen_arguments(parser)


def run(args: Namespace, streams: Streams) -> int:
    if args.daily and (args.theme or args.seed is not None):
        raise UnreadableError("the daily puzzle is the same for all: leave out --theme and --seed")
    start = _start(args)
    theme = THEMES.get(args.theme)
    if start:
        check_theme(theme, start.rules)
    if args.count or args.json:
        return _print(start or Position(), theme, args, streams)
    source = DAILY if args.daily else theme and Source.of(theme)
    with terminal.open_workspace(args, streams, "puzzles") as workspace:
        menu = workspace.puzzles
        menu.board_for_this_run = start
        if not terminal.fills_the_screen(args):
            _practise_plainly(menu.begin(source or BY_LEVEL, start or DAILY_START), streams)
            return OK
        if source:
            menu.begin(source, start or DAILY_START)
        return terminal.fill_the_screen(args, workspace)


def _start(args: Namespace) -> Position | None:
    """The empty board that the options ask for, if they ask for any."""
    options = reader_options(args)
    if args.daily and not args.size:
        options = options._replace(size=DAILY_START.rules[:2])
    if options.size or options.k or options.misere or options.first:
        return Position(options.rules(), turn=options.first or Player.X)
    return None


def _print(start: Position, theme: Theme | None, args: Namespace, streams: Streams) -> int:
    maker = Maker.daily(start, today()) if args.daily else Maker(start, theme or DEEP, args.seed)
    wanted = args.count or 1
    status = OK
    puzzles: list[Puzzle] = []
    with long_work() as progress:
        try:
            while len(puzzles) < wanted:
                progress.text = f"{len(puzzles)} of {wanted} puzzles"
                puzzles.append(maker.make(progress))
        except StoppedError:
            status = INTERRUPTED
        except NoPuzzleError as error:
            if not puzzles:
                raise
            progress.erase()
            streams.warn(f"only {len(puzzles)} of {wanted}: {error}")
            status = UNUSABLE
    for puzzle in puzzles:
        streams.emit(puzzle_json(puzzle))
    if puzzles:
        streams.show(worksheet_lines(puzzles))
    return status


def _practise_plainly(solving: Solving, streams: Streams) -> None:
    rules = solving.practice.start.rules
    streams.say(
        f"{rules_words(rules)}. Answer with a cell, a1 (top left) to "
        f"{rules.name(rules.size - 1)}, or 1 to {rules.size}. Or type board, hint or quit."
    )
    PlainPuzzles(solving, Engine(SEARCH_MEGABYTES), streams.dialogue).run()
