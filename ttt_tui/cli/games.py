"""`ttt-tui games`: the saved games, each as the command that reviews it."""

from argparse import Namespace
from itertools import count

from ttt_tui.cli import terminal
from ttt_tui.cli.arguments import Parser
from ttt_tui.cli.status import OK, UNUSABLE
from ttt_tui.console.streams import Streams
from ttt_tui.play.games import review_command
from ttt_tui.store.database import FILE_NAME, data_folder
from ttt_tui.store.listing import saved_game_row
from ttt_tui.text.spans import text_of

_PAGE = 1000
_WIDTH = 70
_SECONDS_TO_READ = 10


def add_arguments(parser: Parser) -> None:
    parser.add_ascii()


def run(args: Namespace, streams: Streams) -> int:
    found = False
    with terminal.open_store((data_folder() / FILE_NAME).exists(), streams) as store:
        for skip in count(0, _PAGE):
            try:
                games, unreadable = store.games(skip, _PAGE).result(_SECONDS_TO_READ)
            except TimeoutError:
                streams.warn("the saved games are locked by another program: close it, and retry")
                return UNUSABLE
            if not games and not unreadable:
                break
            for saved in games:
                tree = saved.match.tree
                # A game that was undone to its start is told by the first line that was played.
                moves = tree.main.moves or next(iter(tree.variations), ())
                if moves:
                    found = True
                    streams.say(f"# {text_of(saved_game_row(saved, _WIDTH)).rstrip()}")
                    streams.say(review_command(tree.main._replace(moves=moves)))
    if not found:
        streams.warn("no saved game can be read" if store.troubles else "there are no saved games")
    return OK
