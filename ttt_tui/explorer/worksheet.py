"""A search as homework: the tree with named nodes and a table to fill in, or the answers."""

from collections.abc import Mapping
from itertools import islice

from ttt_tui.explorer.diagram import Diagram, Viewing
from ttt_tui.explorer.moment import Moment, NodeView, Path, State
from ttt_tui.explorer.names import node_names, value_span, window_words
from ttt_tui.explorer.outline import outline
from ttt_tui.game.errors import UnreadableError
from ttt_tui.text.spans import Line, Role, Span

_MOST_NODES = 1500
_PAGE_WIDTH = 100


def worksheet_names(end: Moment) -> dict[Path, str]:
    if next(islice(end.descendants(end.root), _MOST_NODES, None), None):
        raise UnreadableError(
            f"a worksheet has up to {_MOST_NODES:,} nodes",
            "give --depth 2, say, or a later position",
        )
    return node_names(end)


def worksheet_lines(end: Moment, blank: bool) -> list[Line]:
    names, cuts = worksheet_names(end), end.trace.CUTS
    views = list(end.descendants(end.root))
    viewing = Viewing(opened={view.path for view in views}, blank=blank, names=names)
    diagram = Diagram(end, viewing, _PAGE_WIDTH, 0)

    def label(moment: Moment, view: NodeView) -> Line:
        if view.path in names:
            given, answer = f"{names[view.path]} ({view.side})", value_span(moment, view).text
        else:
            given, answer = moment.tree.value_words(moment.tree.value(view.node)), ""
        answer = "cut off" if view.state is State.CUT else answer
        return [Span(f"  {given}  {'' if blank else answer}")]

    drawing = diagram.lines() if diagram.is_whole else list(outline(end, lambda _: True, label))
    rule = "α > β" if end.trace.search.strict else "α ≥ β"
    task = ["Give each node's value, working from left to right."]
    task += [f"Cut when {rule}, and give α and β as they stand when the node is left."] * cuts
    columns = ["Node", "Value", *(["α", "β", "Cuts"] if cuts else [])]
    rows = [_row(end, view, names, blank)[: len(columns)] for view in views if view.path in names]
    best = end.chosen_line()[1:2]
    move = end.tree.move_words(end.tree.root, best[0].node) if best else "none"
    return [
        [Span(end.trace.title + ("" if blank else ": the answers"), Role.STRONG)],
        *([Span(words)] for words in task),
        [],
        *drawing,
        [],
        *([Span("".join(f"{field:<10}" for field in row))] for row in (columns, *rows)),
        [],
        [Span(f"Best move at the root: {'______' if blank else move}")],
        [Span(f"Nodes visited, the root included: {'______' if blank else end.trace.nodes}")],
    ]


def _row(end: Moment, view: NodeView, names: Mapping[Path, str], blank: bool) -> list[str]:
    name = f"{names[view.path]} ({view.side})"
    if blank:
        return [name, *["______"] * 4]
    if view.state is State.CUT:
        return [name, "cut off"]
    window = [words[2:].replace("∞", "inf") for words in window_words(end, view)]
    cut = [child for child in end.children(view) if child.state is State.CUT]
    skipped = (names.get(c.path) or end.tree.move_words(view.node, c.node) for c in cut)
    return [name, value_span(end, view).text, *window, ", ".join(skipped) or "none"]
