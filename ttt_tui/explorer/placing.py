"""Where the nodes of a drawing go. A node's place is the column of its middle."""

from collections.abc import Callable
from typing import NamedTuple

from ttt_tui.explorer.moment import Moment, NodeView, Path

Extent = Callable[[NodeView], tuple[int, int]]
"""How many columns a node needs to the left of its middle, and from its middle on."""


class Placing(NamedTuple):
    columns: dict[Path, int]
    width: int


def place_whole(
    moment: Moment, opens: Callable[[NodeView], bool], extent: Extent, gap: int, room: int
) -> Placing | None:
    """Leaves side by side, and each parent over its children. `None` if that needs more room.

    `gap` is added after each family of leaves.
    """
    columns: dict[Path, int] = {}
    width = 0

    def place(view: NodeView) -> bool:
        nonlocal width
        children = moment.children(view) if opens(view) else []
        if not all(map(place, children)):
            return False
        if children:
            columns[view.path] = (columns[children[0].path] + columns[children[-1].path]) // 2
            width += gap * (not opens(children[-1]) or not moment.has_children(children[-1]))
        else:
            left, right = extent(view)
            columns[view.path], width = width + left, width + left + right
        return width - gap <= room

    return Placing(columns, width - gap) if place(moment.path[0]) else None


def place_by_levels(
    moment: Moment, opens: Callable[[NodeView], bool], extent: Extent, room: int
) -> Placing:
    """Each family under its parent, as near as the room and its neighbours allow."""
    top = moment.path[0]
    columns, width, level = {top.path: room // 2}, room, [top]
    while families := [(view, moment.children(view)) for view in level if opens(view)]:
        sizes = [sum(sum(extent(child)) for child in children) for _, children in families]
        x = 0
        for index, (parent, children) in enumerate(families):
            x = max(x, min(columns[parent.path] - sizes[index] // 2, room - sum(sizes[index:])))
            for child in children:
                left, right = extent(child)
                columns[child.path], x = x + left, x + left + right
        width = max(width, x)
        level = [child for _, children in families for child in children]
    return Placing(columns, width)
