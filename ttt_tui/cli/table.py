"""`ttt-tui table`: the solved game, which is a value function and a policy."""

from argparse import Namespace

from ttt_tui.cli.arguments import Parser, reader_options
from ttt_tui.cli.status import OK
from ttt_tui.console.streams import Streams
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.table import MOST_CELLS
from ttt_tui.game import Player, UnreadableError, canonical


def add_arguments(parser: Parser) -> None:
    parser.flag("--unique", "keep one position of each symmetry class")
    parser.add_rules()
    parser.add_json()


def run(args: Namespace, streams: Streams) -> int:
    options = reader_options(args)
    rules = options.rules()
    if rules.size > MOST_CELLS:
        raise UnreadableError(
            f"a {rules.width}x{rules.height} board has too many positions to list: a table holds "
            f"boards of up to {MOST_CELLS} cells; 'ttt-tui analyze' scores one position of any size"
        )
    table = table_for(rules)
    streams.say("position,turn,score,plies,best")
    for position in table.positions(options.first or Player.X):
        if args.unique and position != canonical(position):
            continue
        analysis = table.look_up(position)
        score, plies = analysis.value
        best = rules.names(analysis.best or ())
        if args.json:
            row = {"position": str(position), "turn": position.turn, "score": score}
            streams.emit(row | {"plies": plies, "best": best})
        else:
            plies_field = "" if plies is None else plies
            streams.say(f"{position},{position.turn},{score},{plies_field},{' '.join(best)}")
    return OK
