"""Where the nodes of a drawing go. A node's column is that of its middle."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ttt_tui.explorer.moment import Moment, NodeView
from ttt_tui.explorer.trees import Path

Extent = Callable[[NodeView], tuple[int, int]]
"""How many columns a node needs to the left of its middle, and from its middle on."""

_ROOM_FOR_A_COUNT = 4
"""The columns at one end of a row, for the number of siblings that are left out there."""


class Placing(NamedTuple):
    columns: dict[Path, int]
    depths: list[int]
    """The levels of the tree that are drawn, from the top."""


def place_whole(
    top: NodeView, below: Callable[[NodeView], list[NodeView]], extent: Extent, gap: int, room: int
) -> Placing | None:
    """Leaves side by side, and each parent over its children. `None` if that needs more room.

    `below` gives the children that are drawn. `gap` is added after each family of leaves.
    """
    columns: dict[Path, int] = {}
    width = 0

    def place(view: NodeView, at_least: tuple[int, int]) -> bool:
        nonlocal width
        children = below(view)
        left, right = map(max, extent(view), at_least)
        if not children:
            columns[view.path] = width + left
            width += left + right
            return width - gap <= room
        # An only child stands right below its parent, so it makes room for both.
        needed = (left, right) if len(children) == 1 else (0, 0)
        if not all(place(child, needed) for child in children):
            return False
        columns[view.path] = (columns[children[0].path] + columns[children[-1].path]) // 2
        if (*children[-1].path, 0) not in columns:
            width += gap
        return width - gap <= room

    if not place(top, (0, 0)) or width - gap * (len(columns) > 1) > room:
        return None
    margin = (room - width + gap) // 2
    depths = list(range(max(map(len, columns)) + 1))
    return Placing({path: margin + column for path, column in columns.items()}, depths)


def place_along(
    moment: Moment, way: Sequence[NodeView], levels: int, extent: Extent, room: int, is_asked: bool
) -> Placing:
    """The nodes on the way to one node, each among its siblings, and that node's children.

    With too few levels for all that, the top stays, and then whatever is nearest to the node. If
    a question `is_asked` about the node, its children come before those.
    """
    last = len(way) - 1
    below = [last + 1] if moment.has_children(way[-1]) else []
    above = range(last - 2, 0, -1)
    rest = [*above, *below] if len(way) <= levels else [*below, *above]
    by_importance = [last, *(below if is_asked else []), 0, last - 1, *rest]
    depths = sorted([depth for depth in dict.fromkeys(by_importance) if depth >= 0][:levels])
    columns: dict[Path, int] = {}
    for depth in depths:
        family = moment.children(way[depth - 1]) if depth else [way[0]]
        middle = columns.get(way[depth - 1].path, room // 2) if depth else room // 2
        kept = way[depth].path[-1] if 0 < depth <= last else 0
        columns |= _place_family(family, kept, middle, extent, room)
    return Placing(columns, depths)


def _place_family(
    family: list[NodeView], kept: int, middle: int, extent: Extent, room: int
) -> dict[Path, int]:
    """As many siblings around the one at `kept` as fit, as near to `middle` as they can be."""
    extents = [extent(view) for view in family]

    def counts_room(start: int, end: int) -> tuple[int, int]:
        return _ROOM_FOR_A_COUNT * (start > 0), _ROOM_FOR_A_COUNT * (end < len(family))

    def fits(start: int, end: int) -> bool:
        return sum(map(sum, extents[start:end])) + sum(counts_room(start, end)) <= room

    start = kept
    end = kept + 1
    if fits(0, len(family)):
        start = 0
        end = len(family)
    for _ in family:
        if start > 0 and fits(start - 1, end):
            start -= 1
        if end < len(family) and fits(start, end + 1):
            end += 1
    before, after = counts_room(start, end)
    width = sum(map(sum, extents[start:end]))
    first_to_last = width - extents[start][0] - extents[end - 1][1]
    x = max(before, min(middle - first_to_last // 2 - extents[start][0], room - after - width))
    columns = {}
    for view, (left, right) in zip(family[start:end], extents[start:end], strict=True):
        columns[view.path] = x + left
        x += left + right
    return columns
