"""How many nodes each search visits, as a table and as bars."""

from collections.abc import Iterable, Sequence

from ttt_tui.explorer.methods import EVERY_SEARCH, NodeCount
from ttt_tui.explorer.solution import Order
from ttt_tui.explorer.trace import SearchOptions
from ttt_tui.text.layout import meter, width_of
from ttt_tui.text.spans import Line, Lines, Role, Span, faint, strong
from ttt_tui.text.words import PENDING

COUNTS_TITLE = "Nodes visited, the root included"
_UNIQUE = "up to symmetry"
_LABELS = 20
_NUMBERS = 9
"""These are the widths of two of the columns."""
_WIDTH_FOR_BARS = 55


def count_lines(counts: Iterable[NodeCount]) -> Lines:
    """A row for each count."""
    lines = [[faint(COUNTS_TITLE)]]
    for options, nodes, unique in counts:
        lines.append([Span(options.method.title.ljust(_LABELS)), _number(nodes)])
        if unique:
            lines.append([Span(f"  {_UNIQUE}".ljust(_LABELS)), _number(unique)])
    return lines


def count_bars(
    counts: Sequence[NodeCount], chosen: SearchOptions, width: int, height: int
) -> Lines:
    """A bar for every method in every order. `counts` has those that are known so far."""
    shown = list(counts)
    shown += [NodeCount(options, 0) for options in EVERY_SEARCH[len(shown) :]]
    most = max(count.nodes or 0 for count in shown)
    orders = 15 if width >= _WIDTH_FOR_BARS else 8

    def row(label: str, detail: str, nodes: int | None, role: Role) -> Line:
        line = [strong(f" {label:<{_LABELS}}"), Span(detail[: orders - 1].ljust(orders))]
        line += [_number(nodes), Span(" ")]
        return line + meter(nodes or 0, most, width - width_of(line) - 1, role)[:1]

    lines: Lines = []
    for options, nodes, unique in shown:
        method, _, order = options
        is_chosen = method is chosen.method and (order is chosen.order or not method.cuts)
        label = method.title if order is Order.READING else ""
        detail = order.words if method.cuts else ""
        lines += [[]] if label else []
        lines.append(row(label, detail, nodes, Role.ACCENT if is_chosen else Role.FAINT))
        if unique:
            lines.append(row("", _UNIQUE, unique, Role.FAINT))
    return lines if len(lines) <= height else list(filter(None, lines))


def _number(nodes: int | None) -> Span:
    """A search that is yet to be counted has 0 nodes."""
    words = "too many" if nodes is None else f"{nodes:,}" if nodes else PENDING
    return strong(words.rjust(_NUMBERS))
