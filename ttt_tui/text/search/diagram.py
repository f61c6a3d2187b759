"""A tree of numbers, drawn from the top down."""

from typing import NamedTuple

from ttt_tui.engine.textbook.moment import Moment, Spot, State
from ttt_tui.text.layout import Sheet
from ttt_tui.text.search.names import number_words
from ttt_tui.text.spans import Line, Role

_MARGIN = 4


class _Placed(NamedTuple):
    spot: Spot
    x: int
    child_xs: list[int]


def diagram(moment: Moment, width: int, height: int) -> list[Line]:
    """As much of the tree as fits, around the present node."""
    placed, span = _place(moment)
    levels = max(each.spot.depth for each in placed) + 1
    pitch = 3 if 3 * levels - 2 <= height else 2
    focus = next(each for each in placed if each.spot.node == moment.present.node)
    room = width - _MARGIN
    left = (span - room) // 2 if span <= room else max(0, min(focus.x - room // 2, span - room))
    top = max(0, min(focus.spot.depth * pitch - height // 2, (levels - 1) * pitch + 1 - height))
    sheet = Sheet(width, height)
    for spot, x, child_xs in placed:
        x, y = x - left + _MARGIN, spot.depth * pitch - top
        text, role = _label(moment, spot, bool(child_xs))
        if spot.node == moment.present.node:
            text, role = f"[{text}]", Role.ACCENT
        sheet.put(x - len(text) // 2, y, text, role)
        _draw_branches(sheet, x, y, [each - left + _MARGIN for each in child_xs], pitch)
    for y in range(height):
        depth, between = divmod(y + top, pitch)
        side = "" if between or depth >= levels - 1 else ("max", "min")[depth % 2]
        sheet.put(0, y, f"{side:<{_MARGIN}}", Role.FAINT)
    return sheet.lines()


def _place(moment: Moment) -> tuple[list[_Placed], int]:
    """Leaves side by side, and each parent over the middle of its children."""
    tree, placed = moment.trace.tree, []
    numbers = [tree.root]
    for node in numbers:
        numbers += tree.children(node)
    slot = max(len(number_words(tree, tree.value(node))) for node in numbers) + 4
    span = 0

    def place(spot: Spot) -> int:
        nonlocal span
        child_xs = [place(child) for child in moment.children(spot)]
        x = (child_xs[0] + child_xs[-1]) // 2 if child_xs else span + slot // 2
        span += 0 if child_xs else slot
        placed.append(_Placed(spot, x, child_xs))
        return x

    place(moment.root)
    return placed, span


def _label(moment: Moment, spot: Spot, has_children: bool) -> tuple[str, Role]:
    tree = moment.trace.tree
    given = "?" if has_children else number_words(tree, tree.value(spot.node))
    if spot.state is State.CUT:
        return f"({given})", Role.LOSS
    if spot.value is None:
        return given, Role.FAINT
    done = spot.state is State.DONE
    return moment.bound(spot) + number_words(tree, spot.value), Role.STRONG if done else Role.PLAIN


def _draw_branches(sheet: Sheet, x: int, y: int, child_xs: list[int], pitch: int) -> None:
    if len(child_xs) > 1:
        first, *middle, last = child_xs
        sheet.put(first, y + 1, f"┌{'─' * (last - first - 1)}┐", Role.GRID)
        for each in middle:
            sheet.put(each, y + 1, "┬", Role.GRID)
        sheet.put(x, y + 1, "┼" if x in middle else "┴", Role.GRID)
    for each in child_xs:
        for row in range(y + 1 + (len(child_xs) > 1), y + pitch):
            sheet.put(each, row, "│", Role.GRID)
