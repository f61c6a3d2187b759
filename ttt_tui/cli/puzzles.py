"""`ttt-tui puzzles`: practice positions."""

from argparse import Namespace
from datetime import date

from ttt_tui.cli import terminal
from ttt_tui.cli.arguments import Parser, reader_options, whole_number
from ttt_tui.cli.progress import long_work
from ttt_tui.cli.status import INTERRUPTED, OK, UNUSABLE
from ttt_tui.console.limits import SEARCH_MEGABYTES, confine_process
from ttt_tui.console.streams import Dialogue, Streams
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.solver import StoppedError
from ttt_tui.game.errors import UnreadableError
from ttt_tui.game.position import Player, Position
from ttt_tui.puzzles.maker import DAILY_RULES, Maker, NoPuzzleError
from ttt_tui.puzzles.plain import try_puzzle
from ttt_tui.puzzles.practice import Practice, Result, check_theme, latest_rules
from ttt_tui.puzzles.puzzle import Puzzle, Theme
from ttt_tui.puzzles.words import puzzle_json, worksheet_lines
from ttt_tui.store.store import Store
from ttt_tui.text.words import rules_words

_SECONDS_TO_READ = 2


def add_arguments(parser: Parser) -> None:
    parser.flag("--daily", "today's puzzle, which is the same for everyone (on 5x5 by default)")
    parser.choice("--theme", [theme.value for theme in Theme], "only puzzles of this kind")
    parser.option("--count", "N", whole_number(1, 10_000), "print so many, with the answers last")
    parser.option("--seed", "N", whole_number(), "repeat a set of puzzles")
    parser.add_rules()
    parser.add_json()
    parser.flag("--plain", "practise line by line, as is done for pipes and dumb terminals")
    terminal.add_screen_arguments(parser)


def run(args: Namespace, streams: Streams) -> int:
    if args.daily and (args.theme or args.seed is not None):
        raise UnreadableError("the daily puzzle is the same for all: leave out --theme and --seed")
    if args.guest:
        confine_process(streams.warn)
    start, theme = _start(args), Theme(args.theme) if args.theme else None
    if start:
        check_theme(theme, start.rules)
    if args.count or args.json:
        return _print(start or Position(), theme, args, streams)
    if args.plain or not terminal.can_fill_the_screen():
        return _practise_plainly(start, theme, args, streams)
    terminal.prepare_to_fill_the_screen()
    from ttt_tui.ui.screens.puzzles import PuzzlesScreen

    with terminal.open_session(args, streams, "puzzles") as session:
        session.seed = args.seed
        session.screen = lambda: PuzzlesScreen(start, "daily" if args.daily else theme)
        return terminal.fill_the_screen(args, session)


def _start(args: Namespace) -> Position | None:
    """The empty board that the options ask for, if they ask for any."""
    options = reader_options(args)
    if args.daily and not args.size:
        options = options._replace(size=DAILY_RULES[:2])
    if options.size or options.k or options.misere or options.first:
        return Position(options.rules(), turn=options.first or Player.X)
    return None


def _maker(start: Position, theme: Theme | None, args: Namespace) -> Maker:
    return (
        Maker.daily(start, date.today())
        if args.daily
        else Maker(start, theme or Theme.DEEP, args.seed)
    )


def _print(start: Position, theme: Theme | None, args: Namespace, streams: Streams) -> int:
    maker, status, wanted = _maker(start, theme, args), OK, args.count or 1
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
    for puzzle in puzzles if args.json else ():
        streams.emit(puzzle_json(puzzle))
    streams.show(worksheet_lines(puzzles) if puzzles and not args.json else [])
    return status


def _results(store: Store) -> dict[str, Result]:
    try:
        return store.results().result(_SECONDS_TO_READ)
    except TimeoutError:
        store.troubles.append("The saved data was busy, so earlier results were not used.")
        return {}


def _practise_plainly(
    start: Position | None, theme: Theme | None, args: Namespace, streams: Streams
) -> int:
    dialogue = Dialogue(streams.say, streams.ask, terminal.at_a_terminal())
    with terminal.open_store(dialogue.interactive and not args.guest, streams) as store:
        results, engine = _results(store), Engine(SEARCH_MEGABYTES)
        start = start or Position(latest_rules(results))
        practice, last = Practice(start, results, args.seed), start.rules.name(start.rules.size - 1)
        streams.say(
            f"{rules_words(start.rules)}. Answer with a cell, a1 (top left) to {last}, or 1 to "
            f"{start.rules.size}. Or type board, hint or quit."
        )
        while True:
            puzzle = _maker(start, None, args).make() if args.daily else practice.next_puzzle(theme)
            if (solved := try_puzzle(puzzle, engine, dialogue)) is None:
                return OK
            by_level = not theme and not args.daily
            store.save_result(practice.record(puzzle, solved, puzzle.theme, by_level))
            if args.daily:
                return OK
