"""A training's progress: a bar for the wrong moves at each checkpoint."""

from collections.abc import Mapping, Sequence
from math import ceil

from ttt_tui.text.layout import Sheet
from ttt_tui.text.spans import Line, Role

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_PITCH = 20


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
    for place, budget in enumerate(budgets):
        x = place * pitch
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
    _label_the_budgets(sheet, budgets, pitch)
    return sheet.lines()


def _label_the_budgets(sheet: Sheet, budgets: Sequence[int], pitch: int) -> None:
    """Where not all of them fit, only the powers of ten are shown, and only those with room."""
    all_fit = max(len(_short(budget)) for budget in budgets) < pitch
    free_from = 0
    for place, budget in enumerate(budgets):
        label = _short(budget).center(pitch - 1)
        x = min(place * pitch, sheet.width - len(label))
        if x >= free_from and (all_fit or str(budget).rstrip("0") == "1"):
            sheet.put(x, sheet.height - 1, label, Role.FAINT)
            free_from = x + len(label) + 1


def _short(budget: int) -> str:
    """As in "500", "20k" or "1M"."""
    if budget >= 10**6:
        return f"{budget / 10**6:.4g}M"
    return f"{budget / 1000:.4g}k" if budget >= 1000 else str(budget)
