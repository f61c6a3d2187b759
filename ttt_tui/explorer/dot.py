"""A finished search in Graphviz's language."""

from collections.abc import Iterator, Mapping

from ttt_tui.explorer.moment import Moment, NodeState, NodeView
from ttt_tui.explorer.trees import Path
from ttt_tui.game import UnreadableError

MOST_DRAWN = 2000

# Entities keep the file in ASCII, whatever the terminal's encoding.
_ENTITIES = str.maketrans(
    {"−": "-", "≥": "&ge;", "≤": "&le;", "α": "&alpha;", "β": "&beta;", "∞": "&infin;"}
)
_COLOURS = {"solid": "", "bold": ", color=blue3", "dashed": ", color=gray45, fontcolor=gray45"}


class DotGraph:
    """Max's nodes are boxes and min's are rounded. A cut is dashed, and the best line is bold."""

    def __init__(
        self, end: Moment, levels: float, names: Mapping[Path, str], blank: bool = False
    ) -> None:
        """With `names` it is a worksheet or its key, which has the branches that were cut too."""
        self._end = end
        self._levels = levels
        self._names = names
        self._blank = blank
        self._best = set() if blank else {view.visit for view in end.best_line()}
        self._numbers: dict[int | Path, int] = {}

    def lines(self) -> list[str]:
        return [
            "digraph search {",
            '  ordering=out; node [shape=box, fontname="monospace"]; edge [fontname="monospace"];',
            *self._draw(self._end.root, 0),
            "}",
        ]

    def _draw(self, view: NodeView, number: int) -> Iterator[str]:
        if number >= MOST_DRAWN:
            raise UnreadableError(
                f"more than {MOST_DRAWN:,} nodes are too many to draw",
                "give --levels 2, say, or a later position",
            )
        stroke = self._stroke(view)
        style = stroke if view.maximizing else f"rounded,{stroke}"
        yield f'  n{number} [label="{self._label(view)}", style="{style}"{_COLOURS[stroke]}];'
        opens = len(view.path) < self._levels and (view.state is not NodeState.CUT or self._names)
        for child in self._end.children(view) if opens else []:
            # A table visits a position once, however many ways lead to it.
            key = child.path if child.visit is None else child.visit
            is_new = key not in self._numbers
            target = self._numbers.setdefault(key, len(self._numbers) + 1)
            move = f" {child.move} " if view.position else ""
            stroke = self._stroke(view, child)
            yield f'  n{number} -> n{target} [label="{move}", style={stroke}{_COLOURS[stroke]}];'
            if is_new:
                yield from self._draw(child, target)

    def _stroke(self, *ends: NodeView) -> str:
        """The style of one node, or of the branch between two."""
        if all(view.visit in self._best for view in ends):
            return "bold"
        return "dashed" if ends[-1].state is NodeState.CUT and not self._blank else "solid"

    def _label(self, view: NodeView) -> str:
        trace = view.trace
        window = "  ".join(view.window_words)
        value = self._end.value_span(view).text or "cut off"
        if self._blank:
            value = "____"
            window = "α ___  β ___" if trace.method.cuts else ""
        elif len(view.path) == self._levels:  # What lies below is not drawn, so give the truth.
            value = trace.tree.value_words(trace.solution.value(view.node))
        if view.has_children and value != "cut off":
            value = f"{view.side} {value}\\n{window}".removesuffix("\\n")
        name = self._names.get(view.path) or view.name
        name = f"{_escaped(name)}: " if name else ""
        board = view.position.rows if view.position else []
        return "\\n".join([*board, name + (view.given or value)]).translate(_ENTITIES)


def _escaped(name: str) -> str:
    """A node's name as Graphviz reads it, in ASCII and with nothing that it would obey."""
    name = name.replace("\\", "\\\\").replace("&", "&amp;").replace('"', '\\"')
    return name.encode("ascii", "xmlcharrefreplace").decode()
