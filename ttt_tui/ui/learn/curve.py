"""A training's progress: a bar for the wrong moves at each checkpoint."""

from collections.abc import Mapping, Sequence
from math import ceil

from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Line, Role

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_PITCH = 20
_NARROW_PITCH = 3
"""Where the bars are this close, only the powers of ten have their budget shown."""


def curve_lines(
    budgets: Sequence[int], wrong: Mapping[int, int], unit: str, width: int, height: int
) -> list[Line]:
    """Each bar has its count above it and its budget below, where those fit.

    A checkpoint that is still to come is a dot.
    """
    sheet = Sheet(width, height)
    pitch = max(1, min(_WIDEST_PITCH, (width + 1) // len(budgets)))
    room = max(1, pitch - 1)
    bar_width = room - 2 * (room // 5)
    floor = height - 2
    most = max([1, *wrong.values()])
    title = f"wrong moves, by {unit}"
    sheet.put(width - len(title), 0, title, Role.FAINT)
    free_from = 0
    for place, budget in enumerate(budgets):
        x = place * pitch
        label = (str(budget) if budget % 1000 else f"{budget // 1000}k").center(room)
        left = min(x, width - len(label))
        if left >= free_from and (pitch > _NARROW_PITCH or str(budget).rstrip("0") == "1"):
            sheet.put(left, height - 1, label, Role.FAINT)
            free_from = left + len(label) + 1
        if budget not in wrong:
            sheet.put(x, floor, "·".center(room), Role.GRID)
            continue
        eighths = ceil(8 * (height - 3) * wrong[budget] / most)
        rows = ceil(eighths / 8)
        for row in range(rows):
            block = _EIGHTHS[min(8, eighths - 8 * row)]
            sheet.put(x, floor - row, (block * bar_width).center(room), Role.ESTIMATE)
        count = str(wrong[budget])
        if len(str(most)) <= room or budget in (min(wrong), max(wrong)):
            sheet.put(min(x, width - len(count)), floor - rows, count.center(room))
    return sheet.lines()
