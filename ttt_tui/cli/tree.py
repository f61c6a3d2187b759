"""`ttt-tui tree`: a search, step by step."""

import random
import re
from argparse import Namespace
from math import inf

from ttt_tui.cli import terminal
from ttt_tui.cli.arguments import Parser, reader_options, whole_number
from ttt_tui.cli.sources import has_input, lines_in, names_a_file
from ttt_tui.cli.status import OK
from ttt_tui.console.streams import Streams
from ttt_tui.explorer.counts import count_lines
from ttt_tui.explorer.dot import DotGraph
from ttt_tui.explorer.methods import METHODS, count_nodes, method_named, random_tree
from ttt_tui.explorer.model import FIRST_TREE, Explorer
from ttt_tui.explorer.moment import Moment, NodeState
from ttt_tui.explorer.outline import outline
from ttt_tui.explorer.page import worksheet_page
from ttt_tui.explorer.reading import DEEPEST, MOST_CHARACTERS, MOST_LEAVES, read_numbers
from ttt_tui.explorer.solution import GUEST_LIMITS, USUAL_LIMITS, Order
from ttt_tui.explorer.trace import SearchOptions
from ttt_tui.explorer.trees import BoardTree, NumberTree, Tree
from ttt_tui.explorer.worksheet import Worksheet, worksheet_lines
from ttt_tui.game import InputError, Position, UnreadableError, quoted, quoted_path
from ttt_tui.reading.games import read_game
from ttt_tui.text.words import JsonObject, counted

_MOST_LINES = 400
_ONE_LEVEL = "a flat list is one level; --branching N builds a deeper tree from its leaves"


def add_arguments(parser: Parser) -> None:
    parser.add_argument("position", nargs="?", metavar="POSITION", help="as in X../.O./..., or -")
    parser.add_moves()
    parser.option("--numbers", "TREE", str, "nested lists, as in [[3,5],[2,9]]; a file; or -")
    parser.option("--branching", "N", whole_number(2, 99), "build the tree from a flat list")
    parser.option("--random", "DxB", _shape, "a tree of numbers: D levels, with B branches each")
    parser.option("--seed", "N", whole_number(), "repeat a random tree")
    parser.option("--cuts", "N", whole_number(0, 999), "a random tree with at least N cuts")
    parser.choice("--root", ["max", "min"], "who chooses at the root of numbers (default: max)")
    algorithms = sorted({method.algorithm for method in METHODS})
    parser.choice("--algorithm", algorithms, "the search (default: alphabeta)", "alphabeta")
    parser.choice("--cutoff", ["equal", "strict"], "when alpha-beta cuts (default: equal)")
    parser.choice("--order", Order, "which move is tried first", "reading")
    parser.option(
        "--depth", "N", whole_number(0, 99), "count what is unfinished at this depth as 0", inf
    )
    parser.add_board()
    parser.flag("--quiz", "begin with the quiz")
    parser.flag("--compare", "print how many nodes each algorithm visits")
    parser.option("--levels", "N", whole_number(0, 99), "how deep the outline or the graph goes")
    parser.flag("--worksheet", "print the tree with its values left blank")
    parser.flag("--key", "print the answers to the worksheet")
    parser.flag("--dot", "print for Graphviz")
    parser.flag("--html", "print the worksheet or its key as a page for a browser to print")
    parser.add_json()
    terminal.add_screen_arguments(parser)


def run(args: Namespace, streams: Streams) -> int:
    _check_outputs(args)
    method = method_named(args.algorithm, strict=args.cutoff == "strict")
    options = SearchOptions(method, args.depth, Order(args.order))
    limits = GUEST_LIMITS if args.guest else USUAL_LIMITS
    tree, note = _tree(args, options)
    if note:
        streams.warn(note)
    outputs = (args.worksheet, args.key, args.html, args.json, args.dot, args.compare)
    if not any(outputs) and terminal.fills_the_screen(args):
        return _explore(Explorer(tree or FIRST_TREE, options, limits), note, args, streams)
    tree = tree or BoardTree(Position())
    if args.compare:
        counts = list(count_nodes(tree, options.depth, [options.order], limits))
        streams.show(count_lines(counts))
        for (method, _, _), nodes, unique in counts:
            fields = {"algorithm": method.algorithm, "strict": method.strict}
            streams.emit({**fields, "nodes": nodes, "unique": unique})
    else:
        trace = options.new_trace(tree, limits)
        trace.record()
        _print_search(trace.end, args, streams)
    return OK


def _check_outputs(args: Namespace) -> None:
    if args.dot + args.html + (args.json or args.compare) > 1:
        raise UnreadableError(
            "--dot and --html are each an output of their own: leave out the others"
        )
    if args.worksheet + args.key + (args.json or args.compare) > 1:
        raise UnreadableError(
            "--worksheet and --key are each an output of their own: give just one"
        )
    if (args.worksheet or args.key or args.html) and args.levels is not None and not args.dot:
        raise UnreadableError(
            "--levels is for the outline and for --dot", "--depth N gives a smaller worksheet"
        )


def _print_search(end: Moment, args: Namespace, streams: Streams) -> None:
    is_homework = args.worksheet or args.key
    if args.json:
        streams.emit(_summary(end))
    elif args.dot:
        names = Worksheet(end, args.worksheet).names if is_homework else {}
        graph = DotGraph(end, inf if args.levels is None else args.levels, names, args.worksheet)
        streams.say("\n".join(graph.lines()))
    elif args.html:
        streams.say(worksheet_page(Worksheet(end, blank=not args.key, infinity="∞")))
    elif is_homework:
        streams.show(worksheet_lines(Worksheet(end, blank=args.worksheet), streams.is_ascii))
    else:
        _print_outline(end, args.levels, streams)


def _shape(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([1-9][0-9]?)[x×]([1-9][0-9]{0,2})", text.strip().lower())
    if not found or int(found[1]) > DEEPEST or int(found[2]) ** int(found[1]) > MOST_LEAVES:
        raise UnreadableError(
            f"{quoted(text)} is no tree: give levels and branches, as in 3x2, "
            f"for up to {MOST_LEAVES:,} leaves"
        )
    return int(found[1]), int(found[2])


def _tree(args: Namespace, options: SearchOptions) -> tuple[Tree | None, str]:
    """The tree, if the arguments say anything of one, and a note on how it was made."""
    given = (args.numbers is not None) + bool(args.random) + bool(args.position or args.moves)
    if given > 1:
        raise UnreadableError("give just one of a position, --numbers and --random")
    if args.cuts is not None and not args.random:
        raise UnreadableError("--cuts goes with a random tree, as in --random 3x2 --cuts 2")
    is_piped = args.position == "-" or (not given and has_input())
    piped = _text_of("-").rstrip("\n") if is_piped else ""
    if args.numbers is not None or (piped and not given and _holds_a_tree(piped, args)):
        written = read_numbers(piped or _text_of(args.numbers), args.branching)
        tree = NumberTree(written.lists, args.root != "min", written.names)
        return tree, _ONE_LEVEL if written.is_flat and not args.branching else ""
    if args.branching:
        raise UnreadableError('--branching goes with a flat list, as in --numbers "3 5 2 9"')
    if args.random:
        return _random_tree(args, options)
    if args.root == "min":
        raise UnreadableError("--root is for a tree of numbers: on a board, max is who is to move")
    text = piped or args.position
    position = read_game(text, args.moves or "", reader_options(args)).position
    return BoardTree(position) if text or position != Position() else None, ""


def _holds_a_tree(text: str, args: Namespace) -> bool:
    """Whether a text is a tree rather than a board. Raises `UnreadableError` if it may be both."""
    try:
        read_game(text, "", reader_options(args))
    except InputError:
        return bool(re.search(r"\d", text))
    if not re.search(r"(?i)[xo|]", text):
        raise UnreadableError(
            "this may be a board or a tree", "'tree -' or 'tree --numbers -' says which"
        )
    return False


def _random_tree(args: Namespace, options: SearchOptions) -> tuple[Tree, str]:
    seed = random.randrange(10_000) if args.seed is None else args.seed
    # A quiz needs a cut, but a seed alone always gives the same tree.
    needs_a_cut = args.quiz and args.seed is None and min(*args.random, args.depth) > 1
    cuts = int(needs_a_cut) if args.cuts is None else args.cuts
    tree = random_tree(args.random, random.Random(seed), cuts, options, args.root != "min")
    again = f"--seed {seed} --cuts {cuts}" if cuts else f"--seed {seed}"
    return tree, f"{again} gives this tree again" if args.seed is None else ""


def _text_of(source: str) -> str:
    """What a file or standard input holds, as far as a tree may go, or else the argument."""
    if not names_a_file(source):
        if re.fullmatch(r"[\w./\\~:-]+\.[a-z]+", source):
            raise UnreadableError(f"{quoted_path(source)} is neither a file nor a tree")
        return source
    text = ""
    for line in lines_in(source):
        text += f"{line}\n"
        if len(text) > MOST_CHARACTERS:
            break
    return text


def _explore(explorer: Explorer, note: str, args: Namespace, streams: Streams) -> int:
    if args.quiz:
        explorer.start_quiz()
    with terminal.open_workspace(args, streams, "search") as workspace:
        workspace.explorer = explorer
        workspace.notice = note
        return terminal.fill_the_screen(args, workspace)


def _summary(end: Moment) -> JsonObject:
    tree = end.tree
    value = end.trace.value or 0
    fields: JsonObject = {
        "algorithm": end.trace.method.algorithm,
        "value": int(value) if value == int(value) else value,
        "nodes": end.trace.nodes,
        "best": [tree.move(tree.root, view.node) for view in end.best_line()[1:2]],
    }
    if leaves := tree.given_leaves():
        seen = {view.node for view in end.descendants(end.root) if view.state is NodeState.DONE}
        fields["skipped"] = [number for number, leaf in enumerate(leaves, 1) if leaf not in seen]
    return fields


def _print_outline(end: Moment, asked: int | None, streams: Streams) -> None:
    levels, whole = _levels_that_fit(end) if asked is None else (asked, True)
    streams.show(
        outline(end, lambda view: len(view.path) < levels and view.state is NodeState.DONE)
    )
    cut_short = "" if whole else f" The outline shows {counted(levels, 'level')}: see --levels."
    value = end.tree.value_words(end.trace.value or 0)
    nodes = counted(end.trace.nodes, "node")
    streams.say(f"\n{end.trace.method.title}: value {value}, {nodes}.{cut_short}")


def _levels_that_fit(end: Moment) -> tuple[int, bool]:
    """How many levels make an outline of a readable length, and whether that is all of them."""
    level = [end.root]
    levels = 0
    lines = 1
    while level := [
        c for view in level if view.state is NodeState.DONE for c in end.children(view)
    ]:
        lines += len(level)
        if lines > _MOST_LINES and levels:
            return levels, False
        levels += 1
    return levels, True
