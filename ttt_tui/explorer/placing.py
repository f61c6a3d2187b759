"""Where the nodes of a drawing go. A node's column is that of its middle."""

from collections.abc import Callable, Sequence

from ttt_tui.explorer.moment import Moment, NodeView

Columns = dict[NodeView, int]
Below = Callable[[NodeView], list[NodeView] | None]
"""Gives those of a node's children that are drawn."""
Reach = tuple[int, int]
"""How many columns a node needs to the left of its middle, and from its middle on."""

Extent = Callable[[NodeView], Reach]

_ROOM_FOR_A_COUNT = 4
"""The columns at one end of a row, for the number of siblings that are left out there."""


def place_whole(
    top: NodeView, below: Below, extent: Extent, gap: int, room: int, levels: int
) -> Columns:
    """Leaves side by side, and each parent over its children, or nothing if that does not fit.

    `gap` is added after each family of leaves.
    """
    columns: Columns = {}
    width = 0

    def place(view: NodeView, at_least: Reach) -> bool:
        nonlocal width
        left, right = map(max, extent(view), at_least)
        if children := below(view):
            # The children make room for their parent between them.
            share = (left // len(children), right // len(children))
            if not all(place(child, share) for child in children):
                return False
            columns[view] = (columns[children[0]] + columns[children[-1]]) // 2
            width += 0 if below(children[-1]) else gap
        else:
            columns[view] = width + left
            width += left + right
        return width - gap <= room and len(view.path) - len(top.path) < levels

    if not place(top, (0, 0)):
        return {}
    margin = (room - width + gap) // 2
    return {view: margin + column for view, column in columns.items()}


def place_along(
    moment: Moment, way: Sequence[NodeView], levels: int, extent: Extent, room: int, is_asked: bool
) -> Columns:
    """The nodes on the way to one node, each among its siblings, and that node's children.

    With too few levels for all that, the top stays, and then whatever is nearest to the node. If
    a question `is_asked` about the node, its children come before those.
    """
    last = len(way) - 1
    below = [last + 1] if way[-1].has_children else []
    above = range(last - 2, 0, -1)
    rest = [*above, *below] if len(way) <= levels else [*below, *above]
    by_importance = [last, *(below if is_asked else []), 0, last - 1, *rest]
    depths = sorted([depth for depth in dict.fromkeys(by_importance) if depth >= 0][:levels])
    columns: Columns = {}
    for depth in depths:
        family = moment.children(way[depth - 1]) if depth else [way[0]]
        middle = columns.get(way[depth - 1], room // 2)
        kept = family.index(way[depth]) if depth <= last else 0
        columns |= _place_family(family, kept, middle, extent, room)
    return columns


def _place_family(
    family: list[NodeView], kept: int, middle: int, extent: Extent, room: int
) -> Columns:
    """As many siblings around the one at `kept` as fit, as near to `middle` as they can be."""
    extents = list(map(extent, family))
    widths = list(map(sum, extents))

    def counts_room(start: int, end: int) -> Reach:
        return _ROOM_FOR_A_COUNT * (start > 0), _ROOM_FOR_A_COUNT * (end < len(family))

    def fits(start: int, end: int) -> bool:
        return sum(widths[start:end]) + sum(counts_room(start, end)) <= room

    start, end = (0, len(family)) if fits(0, len(family)) else (kept, kept + 1)
    for _ in family:
        if start > 0 and fits(start - 1, end):
            start -= 1
        if end < len(family) and fits(start, end + 1):
            end += 1
    before, after = counts_room(start, end)
    width = sum(widths[start:end])
    first_to_last = width - extents[start][0] - extents[end - 1][1]
    x = max(before, min(middle - first_to_last // 2 - extents[start][0], room - after - width))
    columns = {}
    for index in range(start, end):
        columns[family[index]] = x + extents[index][0]
        x += widths[index]
    return columns
