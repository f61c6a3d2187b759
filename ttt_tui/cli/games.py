"""`ttt-tui games`: the saved games, each as the command that reviews it."""

from argparse import Namespace
from concurrent.futures import wait

from ttt_tui.cli import terminal
from ttt_tui.cli.arguments import Parser
from ttt_tui.cli.status import OK
from ttt_tui.console.streams import Streams
from ttt_tui.game import UnavailableError
from ttt_tui.play.games import review_command
from ttt_tui.store.database import FILE_NAME, data_folder
from ttt_tui.store.listing import saved_game_row
from ttt_tui.text.spans import text_of

_WIDTH = 70
_SECONDS_TO_READ = 10


def add_arguments(parser: Parser) -> None:
    """It has only the options that every command has."""


def run(args: Namespace, streams: Streams) -> int:
    with terminal.open_store((data_folder() / FILE_NAME).exists(), streams) as store:
        if wait([store.games(1)], _SECONDS_TO_READ).not_done:
            raise UnavailableError(
                "the saved games are locked by another program: close it, and retry"
            )
        games = store.games(-1).result()
    played = [saved for saved in games if saved.match.has_moves]
    for saved in played:
        tree = saved.match.tree
        # A game that was undone to its start is told by the first line that was played.
        moves = tree.main.moves or tree.variations[0]
        streams.say(f"# {text_of(saved_game_row(saved, _WIDTH)).rstrip()}")
        streams.say(review_command(tree.main._replace(moves=moves)))
    if not played:
        streams.warn("no saved game can be read" if store.troubles else "there are no saved games")
    return OK
