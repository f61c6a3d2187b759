"""Which move to try first. That changes no answer, but it decides the time.

A cell gets points for each open line through it. The weights were tuned on random openings of 5x5,
6x5 and 6x6, with four in a row.
"""

from typing import NamedTuple

from ttt_tui.engine.search.needs import LineMasks, Needs
from ttt_tui.game.cells import Cell, Mask, cells_of


class Weights(NamedTuple):
    """The points for a line. They add up: a line that needs two marks also needs three at most."""

    open_line: int
    """The line is open for either side."""
    my_three_short: int
    """The mover's line needs three marks at most, so a mark in it prepares a threat."""
    my_two_short: int
    """The mover's line needs two marks at most, so a mark in it makes a threat."""
    their_two_short: int
    """The other side's line needs two marks at most, so a mark in it prevents a threat."""


ATTACK = Weights(open_line=4, my_three_short=6, my_two_short=5, their_two_short=5)

DEFEND = Weights(open_line=7, my_three_short=3, my_two_short=19, their_two_short=6)
"""A threat leaves the attacker one move to try, and not twenty."""

DELAY = Weights(open_line=1, my_three_short=9, my_two_short=100, their_two_short=4)
"""For a defender who only has to outlast a limit. Each threat uses up a move of the attacker's."""


def ranked(
    masks: LineMasks, cells: Mask, mine: Needs, theirs: Needs, weights: Weights
) -> list[Cell]:
    """Some cells, the most promising first. Those that lie on no open line are left out."""
    open_lines = (mine | theirs) >> masks.top
    my_three_short = masks.short_by(mine, 3)
    my_two_short = masks.short_by(mine, 2)
    their_two_short = masks.short_by(theirs, 2)
    points = {}
    for cell in cells_of(cells):
        if lines := open_lines & masks.through[cell]:
            points[cell] = (
                weights.open_line * lines.bit_count()
                + weights.my_three_short * (lines & my_three_short).bit_count()
                + weights.my_two_short * (lines & my_two_short).bit_count()
                + weights.their_two_short * (lines & their_two_short).bit_count()
            )
    return sorted(points, key=points.__getitem__, reverse=True)
