"""How many nodes each search visits, as a table and as bars."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from ttt_tui.explorer.methods import NodeCount, counted_searches
from ttt_tui.explorer.solution import Order
from ttt_tui.explorer.trace import SearchOptions
from ttt_tui.text.layout import meter
from ttt_tui.text.spans import Line, Role, Span
from ttt_tui.text.words import PENDING

COUNTS_TITLE = "Nodes visited, the root included"
_HEIGHT_FOR_GAPS = 18
_UNIQUE = "up to symmetry"
_LABELS = 20
_ORDERS = 15
_NUMBERS = 9
_SHORTEST_BAR = 8
"""These are the widths of the columns."""


def count_lines(counts: Iterable[NodeCount]) -> list[Line]:
    """A row for each count."""
    lines = [[Span(COUNTS_TITLE, Role.FAINT)]]
    for count in counts:
        lines.append([Span(count.options.method.title.ljust(_LABELS)), _number(count)])
        if count.unique:
            unique = _number(count._replace(nodes=count.unique))
            lines.append([Span(f"  {_UNIQUE}".ljust(_LABELS)), unique])
    return lines


def count_bars(
    counts: Sequence[NodeCount], chosen: SearchOptions, width: int, height: int
) -> list[Line]:
    """A bar for every method in every order. `counts` has those that are known so far."""
    most = max((count.nodes or 0 for count in counts), default=0)
    room = width - _LABELS - _ORDERS - _NUMBERS - 3
    is_narrow = room < _SHORTEST_BAR

    def row(label: str, detail: str, count: NodeCount | None, role: Role) -> Line:
        if is_narrow:
            return [Span(f" {label[: _LABELS - 2]:<{_LABELS}}{detail:<8.7}"), _number(count)]
        bar = meter(count.nodes or 0, most, room, role)[:1] if count else []
        title = Span(f" {label:<{_LABELS}}", Role.STRONG)
        return [title, Span(f"{detail:<{_ORDERS}}"), _number(count), Span(" "), *bar]

    lines: list[Line] = []
    for options, count in zip_longest(counted_searches(list(Order)), counts):
        method = options.method
        is_chosen = method is chosen.method and (options.order is chosen.order or not method.cuts)
        label = method.title if options.order is Order.READING else ""
        detail = options.order.words if method.cuts else ""
        lines += [[]] if height >= _HEIGHT_FOR_GAPS or label else []
        lines.append(row(label, detail, count, Role.ACCENT if is_chosen else Role.FAINT))
        if count and count.unique:
            lines.append(row("", _UNIQUE, count._replace(nodes=count.unique), Role.FAINT))
    return lines if len(lines) <= height else list(filter(None, lines))


def _number(count: NodeCount | None) -> Span:
    words = PENDING
    if count:
        words = f"{count.nodes:,}" if count.nodes else "too many"
    return Span(words.rjust(_NUMBERS), Role.STRONG)
