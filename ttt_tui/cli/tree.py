"""`ttt-tui tree`: a search, step by step."""

import random
import re
from argparse import Namespace
from math import inf

from ttt_tui.cli import terminal
from ttt_tui.cli.arguments import Parser, reader_options, whole_number
from ttt_tui.cli.status import OK
from ttt_tui.console.limits import confine_process
from ttt_tui.console.streams import Streams
from ttt_tui.explorer.comparison import compare, searches
from ttt_tui.explorer.dot import Graph
from ttt_tui.explorer.methods import METHODS, new_trace
from ttt_tui.explorer.moment import Moment, State
from ttt_tui.explorer.names import comparison_lines
from ttt_tui.explorer.outline import outline
from ttt_tui.explorer.reading import DEEPEST, MOST_LEAVES, is_flat, read_numbers
from ttt_tui.explorer.solution import Order
from ttt_tui.explorer.trace import Search
from ttt_tui.explorer.trees import BoardTree, NumberTree, Tree, random_numbers
from ttt_tui.explorer.worksheet import worksheet_lines, worksheet_names
from ttt_tui.game.errors import UnreadableError, quoted
from ttt_tui.reading.games import read_game
from ttt_tui.text.words import counted

_MOST_LINES = 400


def add_arguments(parser: Parser) -> None:
    parser.add_argument("position", nargs="?", metavar="POSITION", help="as in X../.O./...")
    parser.add_moves()
    parser.option("--numbers", "TREE", str, "search nested lists, as in [[3,5],[2,9]]")
    parser.option("--branching", "N", whole_number(2, 99), "build the tree from a flat list")
    parser.option("--random", "DxB", _shape, "a tree of numbers: D levels, with B branches each")
    parser.option("--seed", "N", whole_number(), "repeat a random tree")
    parser.choice("--root", ["max", "min"], "who chooses at the root of numbers (default: max)")
    parser.choice("--algorithm", list(METHODS), "the search (default: alphabeta)", "alphabeta")
    parser.choice("--cutoff", ["equal", "strict"], "when alpha-beta cuts (default: equal)")
    parser.choice(
        "--order", [order.value for order in Order], "which move is tried first", "reading"
    )
    parser.option(
        "--depth", "N", whole_number(0, 99), "count what is unfinished at this depth as 0"
    )
    parser.add_rules()
    parser.add_marks()
    parser.flag("--quiz", "begin with the quiz")
    parser.flag("--compare", "print how many nodes each algorithm visits")
    parser.flag("--plain", "print an outline, as is done for pipes")
    parser.option("--levels", "N", whole_number(0, 99), "how deep the outline or the graph goes")
    parser.flag("--worksheet", "print the tree with its values left blank")
    parser.flag("--key", "print the answers to the worksheet")
    parser.flag("--dot", "print for Graphviz")
    parser.add_json()
    terminal.add_screen_arguments(parser)


def run(args: Namespace, streams: Streams) -> int:
    if args.guest:
        confine_process(streams.warn)
    homework = args.worksheet or args.key
    if args.dot and (args.json or args.compare):
        raise UnreadableError("--dot is an output of its own: leave out --json and --compare")
    if args.worksheet + args.key + (args.json or args.compare) > 1:
        raise UnreadableError(
            "--worksheet and --key are each an output of their own: give just one"
        )
    if homework and args.levels is not None and not args.dot:
        raise UnreadableError(
            "--levels is for the outline and for --dot", "--depth N gives a smaller worksheet"
        )
    printing = homework or args.json or args.dot or args.plain or args.compare
    printing = printing or not terminal.can_fill_the_screen()
    tree, note = _tree(args)
    depth = inf if args.depth is None else args.depth
    search = Search(args.algorithm, depth, args.cutoff == "strict", Order(args.order))
    if note:
        streams.warn(note)
    if not printing:
        return _explore(tree, search, note, args, streams)
    if args.compare:
        _print_comparison(tree, search, args, streams)
        return OK
    trace = new_trace(tree, search)
    trace.record()
    end = trace.moment(trace.steps - 1)
    if args.json:
        streams.emit(_summary(end))
    elif args.dot:
        names = worksheet_names(end) if homework else {}
        graph = Graph(end, inf if args.levels is None else args.levels, names, args.worksheet)
        streams.say("\n".join(graph.lines()))
    elif homework:
        streams.show(worksheet_lines(end, blank=args.worksheet))
    else:
        _print_outline(end, args.levels, streams)
    return OK


def _shape(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([1-9][0-9]?)[x×]([1-9][0-9]{0,2})", text.strip().lower())
    if not found or int(found[1]) > DEEPEST or int(found[2]) ** int(found[1]) > MOST_LEAVES:
        raise UnreadableError(
            f"{quoted(text)} is no tree: give levels and branches, as in 3x2, "
            f"for up to {MOST_LEAVES:,} leaves"
        )
    return int(found[1]), int(found[2])


def _tree(args: Namespace) -> tuple[Tree, str]:
    """The tree, and a note on how it was made."""
    if (args.numbers is not None) + bool(args.random) + bool(args.position or args.moves) > 1:
        raise UnreadableError("give just one of a position, --numbers and --random")
    if args.branching and args.numbers is None:
        raise UnreadableError('--branching goes with a flat list, as in --numbers "3 5 2 9"')
    note = ""
    if args.random:
        seed = random.randrange(10_000) if args.seed is None else args.seed
        lists = random_numbers(args.random[0], args.random[1], random.Random(seed))
        note = f"--seed {seed} gives this tree again" if args.seed is None else ""
    elif args.numbers is not None:
        lists = read_numbers(args.numbers, args.branching)
        if is_flat(lists) and not args.branching:
            note = "a flat list is one level; --branching N builds a deeper tree from its leaves"
    elif args.root == "min":
        raise UnreadableError("--root is for a tree of numbers: on a board, max is who is to move")
    else:
        game = read_game(args.position, args.moves or "", reader_options(args))
        return BoardTree(game.position), note
    return NumberTree(lists, args.root != "min"), note


def _explore(tree: Tree, search: Search, note: str, args: Namespace, streams: Streams) -> int:
    terminal.prepare_to_fill_the_screen()
    from ttt_tui.ui.screens.explorer import ExplorerScreen

    with terminal.open_session(args, streams, "learn") as session:
        session.screen, session.notice = lambda: ExplorerScreen(tree, search, args.quiz), note
        return terminal.fill_the_screen(args, session)


def _summary(end: Moment) -> dict[str, object]:
    tree, value = end.tree, end.trace.value or 0
    fields: dict[str, object] = {
        "algorithm": end.trace.search.method,
        "value": int(value) if value == int(value) else value,
        "nodes": end.trace.nodes,
        "best": [tree.move(tree.root, view.node) for view in end.chosen_line()[1:2]],
    }
    if leaves := tree.given_leaves():
        seen = {view.node for view in end.descendants(end.root) if view.state is State.DONE}
        fields["skipped"] = [number for number, leaf in enumerate(leaves, 1) if leaf not in seen]
    return fields


def _print_comparison(tree: Tree, search: Search, args: Namespace, streams: Streams) -> None:
    counts = list(compare(tree, searches(search.depth, search.order)))
    if not args.json:
        in_place = [
            each._replace(search=each.search._replace(order=Order.READING)) for each in counts
        ]
        streams.show(comparison_lines(in_place, search.depth, [Order.READING]))
        return
    for (method, _, strict, _), nodes, unique in counts:
        streams.emit({"algorithm": method, "strict": strict, "nodes": nodes, "unique": unique})


def _print_outline(end: Moment, asked: int | None, streams: Streams) -> None:
    levels, whole = _levels_that_fit(end) if asked is None else (asked, True)
    streams.show(outline(end, lambda view: len(view.path) < levels and view.state is State.DONE))
    cut_short = "" if whole else f" The outline shows {counted(levels, 'level')}: see --levels."
    value, nodes = end.tree.value_words(end.trace.value or 0), counted(end.trace.nodes, "node")
    streams.say(f"\n{end.trace.title}: value {value}, {nodes}.{cut_short}")


def _levels_that_fit(end: Moment) -> tuple[int, bool]:
    """How many levels make an outline of a readable length, and whether that is all of them."""
    level, levels, lines = [end.root], 0, 1
    while level := [c for view in level if view.state is State.DONE for c in end.children(view)]:
        lines += len(level)
        if lines > _MOST_LINES and levels:
            return levels, False
        levels += 1
    return levels, True
