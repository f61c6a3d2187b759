"""What to call a search's nodes, values and counts."""

from itertools import count, product
from string import ascii_uppercase

from ttt_tui.explorer.comparison import Count, searches
from ttt_tui.explorer.methods import METHODS
from ttt_tui.explorer.moment import Moment, NodeView, Path, State
from ttt_tui.explorer.solution import Order
from ttt_tui.explorer.trace import Search
from ttt_tui.text.spans import Line, Role, Span, score_role
from ttt_tui.text.words import PENDING, sentence

ORDER_WORDS = {Order.READING: "reading order", Order.BEST: "best first", Order.WORST: "worst first"}


def search_words(search: Search) -> str:
    method = METHODS[search.method]
    return method.TITLE + (", strict" if search.strict and method.CUTS else "")


def value_span(moment: Moment, view: NodeView) -> Span:
    """A node's value with its bound, as in `≥3`, or nothing if it has none yet."""
    if view.value is None:
        return Span("")
    role = score_role(int(view.value)) if moment.tree.highest == 1 else Role.STRONG
    text = moment.bound(view) + moment.tree.value_words(view.value)
    return Span(text, Role.ACCENT if view.state is State.OPEN else role)


def window_words(moment: Moment, view: NodeView) -> list[str]:
    window = moment.window(view) or ()
    return [f"{sign} {moment.tree.value_words(b)}" for sign, b in zip("αβ", window, strict=False)]


def node_names(end: Moment) -> dict[Path, str]:
    """A, B, C and so on for the nodes that have children, level by level from the left.

    A board that two paths lead to has two names, since its bounds and cuts may differ.
    """
    letters = ("".join(name) for n in count(1) for name in product(ascii_uppercase, repeat=n))
    paths = (view.path for view in end.descendants(end.root) if end.has_children(view))
    return dict(zip(paths, letters, strict=False))


def node_sentence(moment: Moment, view: NodeView) -> str:
    """What is known of a node that someone has chosen."""
    if view.state is State.DONE:
        known = moment.finding(view)
    elif view.state is State.OPEN:
        known = f"{view.side} is still searching here"
    else:
        known = (
            "this was cut off" if view.state is State.CUT else "the search has not come here yet"
        )
    window = " and ".join(words.replace(" ", " = ") for words in window_words(moment, view))
    return sentence(f"{known}, with {window}" if window else known)


def comparison_lines(counts: list[Count], depth: float, orders: list[Order]) -> list[Line]:
    """A column for each order of the moves. One order alone needs no heading."""
    found = {each.search: each for each in counts}
    lines = [[Span("Nodes visited, the root included", Role.FAINT)]]
    if orders[1:]:
        lines.append([Span(" " * 19 + "".join(f"{order:>9}" for order in orders), Role.FAINT)])
    for search in searches(depth):
        line = [Span(f"{search_words(search):<{19 if orders[1:] else 20}}")]
        for order in orders:
            each = found.get(
                search._replace(order=order) if METHODS[search.method].CUTS else search
            )
            nodes = PENDING if each is None else f"{each.nodes:,}" if each.nodes else "too many"
            line.append(Span(f"{nodes:>9}", Role.STRONG))
        lines.append(line)
        if search in found and (unique := found[search].unique):
            label = "  up to symmetry".ljust(len(line[0].text))
            lines.append([Span(label), Span(f"{unique:>9,}" * len(orders), Role.STRONG)])
    return lines
