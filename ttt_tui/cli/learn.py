"""`ttt-tui learn`: an approximation, measured against the solved game."""

import random
from argparse import Namespace

from ttt_tui.approximations import words as approximations
from ttt_tui.approximations.measure import WIDTH, Checkpoint, TrainingPlan, measure
from ttt_tui.approximations.methods import METHODS
from ttt_tui.approximations.training import Trainings
from ttt_tui.cli import terminal
from ttt_tui.cli.arguments import Parser, whole_number
from ttt_tui.cli.progress import long_work
from ttt_tui.cli.status import INTERRUPTED, OK
from ttt_tui.console.streams import Streams
from ttt_tui.game import UnreadableError


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "method", nargs="?", choices=list(METHODS), type=str.lower, help="(default: all four)"
    )
    units = ", ".join(f"{method.unit} for {name}" for name, method in METHODS.items())
    parser.option("--budget", "N", whole_number(1, 10**9), f"the last checkpoint: {units}")
    parser.option(
        "--width", "N", whole_number(1, 1024), f"the net's hidden units (default: {WIDTH})"
    )
    parser.option("--seed", "N", whole_number(), "repeat a run")
    parser.add_json()
    terminal.add_screen_arguments(parser)


def run(args: Namespace, streams: Streams) -> int:
    plans = _plans(args)
    if not args.json and terminal.fills_the_screen(args):
        with terminal.open_workspace(args, streams, "approximations") as workspace:
            workspace.trainings = Trainings(plans, plans[0].seed)
            return terminal.fill_the_screen(args, workspace)
    latest: dict[str, Checkpoint] = {}
    with long_work() as progress:
        for plan in plans:
            streams.show(approximations.checkpoint_heading(plan))
            progress.text = plan.method
            for checkpoint in measure(plan):
                if progress():
                    return INTERRUPTED
                if checkpoint:
                    progress.erase()
                    latest[plan.method] = checkpoint
                    streams.show([approximations.checkpoint_line(checkpoint)])
                    streams.emit(approximations.checkpoint_json(checkpoint))
            streams.show([] if args.method else [[]])
    if not args.method:
        streams.show(approximations.comparison_rows(latest))
    return OK


def _plans(args: Namespace) -> list[TrainingPlan]:
    if args.budget and not args.method:
        raise UnreadableError(
            "each method counts its budget in its own way: name one, as in 'learn td'"
        )
    if args.width and args.method and not METHODS[args.method].has_width:
        raise UnreadableError(f"--width is for the net, and {args.method} has none")
    if args.budget and args.budget > (method := METHODS[args.method]).largest_budget:
        raise UnreadableError(
            f"{args.method} takes a budget of up to {method.largest_budget:,} {method.unit}"
        )
    seed = random.randrange(10**6) if args.seed is None else args.seed
    names = [args.method] if args.method else METHODS
    return [TrainingPlan(name, args.budget, seed, args.width or WIDTH) for name in names]
