"""The parser, and the options that several commands share."""

import argparse
import re
from collections.abc import Callable, Iterable
from math import inf
from typing import NoReturn, TypeVar

from ttt_tui import __version__
from ttt_tui.cli.status import UNUSABLE
from ttt_tui.game import InputError, Numbering, Player, UnreadableError, printable, quoted
from ttt_tui.reading.options import Options, parse_columns, parse_marks, parse_size

T = TypeVar("T")

COMMANDS = {
    "play": "Play full screen, with every move's score.",
    "judge": "Say who won each board.",
    "analyze": "Give every move's score, and its reason.",
    "table": "Write the solved game as CSV or JSON.",
    "review": "Say where a game was decided, and why.",
    "games": "List your saved games, each as the command that reviews it.",
    "puzzles": "Practise on positions in which the choice matters.",
    "lessons": "Learn minimax and alpha-beta, in short lessons.",
    "tree": "Watch a search, step by step.",
    "learn": "Measure an approximate method against the solved game.",
    "check": "Test an engine on every position.",
    "debug": "Step through your engine's mistakes, as you write it.",
    "serve": "Offer the game to anyone with an SSH client.",
}

# A board or a list of marks may begin with a dash, which argparse would take for an option. Such a
# word is hidden behind a character that no real argument can hold.
_DASHED_VALUE = re.compile(r"-[-xoXO\d\s._/|,;*]+\Z|-[\d\s].*", re.DOTALL)
_HIDDEN = "\0"


def _revealed(word: str) -> str:
    return word.removeprefix(_HIDDEN)


class Parser(argparse.ArgumentParser):
    """The parser of one command. It reports wrong usage in one line."""

    def __init__(self, command: str) -> None:
        listed = "\n".join(f"  {name:<9}{summary}" for name, summary in COMMANDS.items())
        super().__init__(
            prog=f"ttt-tui {command}".removesuffix(" play"),
            description=COMMANDS[command],
            epilog=f"commands (play is the default), each with its own --help:\n{listed}"
            if command == "play"
            else None,
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=79),
            allow_abbrev=False,  # A short form that worked today could clash with a later option.
        )
        self.register("type", None, _revealed)  # This is for every argument that names no type.
        # Shared code reads these options, which not every command has.
        self.set_defaults(json=False, guest=False, zero_based=False, one_based=False)
        self.set_defaults(marks=None, columns=None, seed=None)
        self.add_argument("--version", action="version", version=f"ttt-tui {__version__}")
        self.flag("--ascii", "write with ASCII characters alone")

    def read(self, words: list[str]) -> argparse.Namespace:
        """Parse a command line, in which a value may begin with a dash."""
        hidden = [_HIDDEN + w if w != "--" and _DASHED_VALUE.match(w) else w for w in words]
        return self.parse_args(hidden)

    def error(self, message: str) -> NoReturn:
        message = printable(message.replace(_HIDDEN, "").replace(repr(_HIDDEN)[1:-1], ""))
        self.exit(UNUSABLE, f"ttt-tui: {message}; see '{self.prog} --help'\n")

    def flag(self, name: str, summary: str) -> None:
        self.add_argument(name, action="store_true", help=summary)

    def option(
        self,
        name: str,
        metavar: str,
        parse: Callable[[str], T],
        summary: str,
        default: T | None = None,
    ) -> None:
        """Add an option with a value. `parse` may raise an `InputError` to refuse it."""

        def checked(text: str) -> T:
            try:
                return parse(_revealed(text))
            except InputError as error:
                raise argparse.ArgumentTypeError(str(error)) from None

        self.add_argument(name, metavar=metavar, type=checked, help=summary, default=default)

    def choice(
        self, name: str, choices: Iterable[str], summary: str, default: str | None = None
    ) -> None:
        words = list(map(str, choices))
        self.add_argument(name, choices=words, type=str.lower, help=summary, default=default)

    def add_rules(self) -> None:
        self.option("--size", "WxH", parse_size, "each side 3 to 6 (default: the board's, or 3x3)")
        self.option("--k", "K", whole_number(), "marks in a row that end the game")
        self.flag("--misere", "completing a line loses")
        self.choice("--first", ["x", "o"], "who began (default: x, unless only o fits)")

    def add_board(self) -> None:
        """The options of every command that reads a board."""
        self.add_rules()
        self.option("--marks", "X,O,EMPTY", parse_marks, "how the board spells its cells")

    def add_source(self) -> None:
        self.add_argument("source", nargs="?", metavar="SOURCE", help="a file, - or a position")
        self.add_board()
        self.add_columns()

    def add_columns(self) -> None:
        self.option("--columns", "A-B", parse_columns, "the fields of a line that are to be read")

    def add_moves(self) -> None:
        self.option("--moves", "MOVES", str, 'moves to play first, as in "b2 a1"')
        self.add_numbering()

    def add_numbering(self) -> None:
        self.flag("--zero-based", "cell numbers count from 0")
        self.flag("--one-based", "[row, column] pairs count from 1")

    def add_json(self) -> None:
        self.flag("--json", "print one JSON object a line")


def reader_options(args: argparse.Namespace) -> Options:
    """What the command line says about the rules and the spelling of a board."""
    options = Options(
        args.size,
        args.k,
        args.misere,
        Player(args.first.upper()) if args.first else None,
        args.marks,
        args.columns,
        numbering(args),
        args.note,
    )
    # Refuse impossible rules once, not for each board. Without a size, the largest sets the limit.
    options.rules(args.size or (6, 6))
    return options


def numbering(args: argparse.Namespace) -> Numbering:
    return Numbering(cells=0 if args.zero_based else 1, pairs=1 if args.one_based else 0)


def whole_number(lowest: float = -inf, highest: float = inf) -> Callable[[str], int]:
    """A parser for the whole numbers of a range."""

    def parse(text: str) -> int:
        if not re.fullmatch(r"-?[0-9]{1,18}", text.strip()):
            raise UnreadableError(f"{quoted(text)} is no whole number")
        if not lowest <= int(text) <= highest:
            raise UnreadableError(f"{int(text)} is not from {lowest} to {highest}")
        return int(text)

    return parse


def seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]{0,6}\.?[0-9]{1,9}", text.strip()) or not 0 < float(text) <= 1e6:
        raise UnreadableError(f"{quoted(text)} is no time: give seconds above 0, as in 2.5")
    return float(text)
