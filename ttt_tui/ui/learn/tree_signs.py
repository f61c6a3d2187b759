"""What the signs in the drawing of a search mean."""

from ttt_tui.explorer.depth_first import DepthFirstTrace
from ttt_tui.explorer.diagram import Viewing
from ttt_tui.explorer.trace import Trace
from ttt_tui.text.spans import Role
from ttt_tui.ui.drawing.legend import Sign

_SIDES = (
    Sign("max", "wants the highest value", Role.FAINT),
    Sign("min", "wants the lowest value", Role.FAINT),
)
_CUTS = (
    Sign("α", "what max is sure of", Role.FAINT),
    Sign("β", "what min is sure of", Role.FAINT),
    Sign("╳", "a cut: never searched", Role.LOSS),
)
_BOUNDS = (Sign("≥", "worth this or more"), Sign("≤", "worth this or less"))
_RESULTS = (Sign("+1", "max wins", Role.WIN), Sign("−1", "min wins", Role.LOSS))
_NO_VALUE = Sign("○", "no value yet", Role.FAINT)
_MARKS = (
    Sign("▸", "the node in question"),
    Sign("‹", "more nodes to the left", Role.FAINT),
    Sign("›", "more nodes to the right", Role.FAINT),
)


def tree_signs(trace: Trace, viewing: Viewing) -> list[Sign]:
    """The signs that this search can show, with the most useful first."""
    signs = [*_CUTS, *_SIDES] if trace.method.cuts else [*_SIDES]
    if isinstance(trace, DepthFirstTrace):
        signs += _BOUNDS
    signs += _RESULTS if trace.tree.position(trace.tree.root) else [_NO_VALUE]
    return [sign._replace(text=viewing.spelled(sign.text).rjust(3)) for sign in (*signs, *_MARKS)]


def value_note(trace: Trace) -> str:
    """Whom the values are for, which differs from the scores in the other tabs."""
    position = trace.tree.position(trace.tree.root)
    who = f" Here max is {position.turn}, and 0 is a draw." if position else ""
    return f"Every value is for max, whoever moves at that node.{who}"
