"""A search as an indented outline."""

from collections.abc import Callable, Iterator

from ttt_tui.explorer.moment import Moment, NodeState, NodeView
from ttt_tui.text.spans import Line, Role, Span, player_role


def outline(
    moment: Moment,
    opens: Callable[[NodeView], bool],
    label: Callable[[Moment, NodeView], Line] | None = None,
) -> Iterator[Line]:
    """A line for the root, and one for each child of every node that `opens`."""
    tree = moment.tree
    describe = label or _state

    def below(parent: NodeView, indent: str) -> Iterator[Line]:
        children = moment.children(parent) if opens(parent) else []
        for child in children:
            last = child is children[-1]
            position = tree.position(parent.node)
            role = player_role(position.turn) if position else Role.PLAIN
            if child.state is NodeState.CUT and not label:
                role = Role.FAINT
            name = Span(tree.move_words(parent.node, child.node), role)
            yield [Span(indent + "├└"[last], Role.GRID), name, *describe(moment, child)]
            yield from below(child, indent + "│ "[last] + " ")

    yield [Span(tree.node_words(tree.root), Role.STRONG), *describe(moment, moment.root)]
    yield from below(moment.root, "")


def _state(moment: Moment, view: NodeView) -> Line:
    if view.state is NodeState.CUT:
        return [Span("  cut off", Role.LOSS)]
    side = [Span(f"  {view.side}", Role.FAINT)] if moment.has_children(view) else []
    return [*side, Span("  "), moment.value_span(view)]
