"""A search as an indented outline."""

from collections.abc import Callable, Iterator, Mapping

from ttt_tui.explorer.moment import Moment, NodeState, NodeView
from ttt_tui.explorer.trees import Path
from ttt_tui.text.spans import Line, Role, Span, bad, faint, player_role, strong


def outline(
    moment: Moment, opens: Callable[[NodeView], bool], names: Mapping[Path, str] = {}
) -> Iterator[Line]:
    """A line for the root, and one for each child of every node that `opens`.

    `names` are those that a worksheet has given.
    """

    def label(view: NodeView) -> Line:
        line = [Span(f"  {names[view.path]}")] if view.path in names and not view.name else []
        if view.state is NodeState.CUT:
            return [*line, bad("  cut off")]
        if view.has_children:
            return [*line, faint(f"  {view.side}  "), moment.value_span(view)]
        return [Span("  "), Span(view.worth, moment.value_span(view).role)]

    def below(parent: NodeView, indent: str) -> Iterator[Line]:
        children = moment.children(parent) if opens(parent) else []
        role = player_role(parent.position.turn) if parent.position else Role.PLAIN
        for child in children:
            last = child is children[-1]
            move = Span(child.move, Role.FAINT if child.state is NodeState.CUT else role)
            yield [Span(indent + "├└"[last], Role.GRID), move, *label(child)]
            yield from below(child, indent + "│ "[last] + " ")

    root = moment.root
    title = "/".join(root.position.rows) if root.position else root.name or "the root"
    yield [strong(title), *label(root)]
    yield from below(root, "")
