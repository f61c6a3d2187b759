"""Which move to try first. That changes no answer, but it decides the time.

A cell gets points for each open line through it. `natural_order` is for a position that someone has
asked about, and `ranked` for those inside a search. Its weights were tuned on random openings of
5x5, 6x5 and 6x6, with four in a row.
"""

from collections import Counter
from typing import NamedTuple

from ttt_tui.engine.half_turn import half_turn_moves
from ttt_tui.engine.search.needs import LineMasks, Needs
from ttt_tui.game import Cell, Mask, Player, Position, cells_of
from ttt_tui.game.threats import attacks, open_lines, threats


def natural_order(position: Position, attacking: bool = False) -> list[Cell]:
    """The moves of an unfinished game, in the order in which a person would look at them.

    A win comes first, then a block, and then a threat if the mover is `attacking`. Otherwise a cell
    counts for more the fuller the open lines through it are, whoever's they are. Misère play turns
    that round, and begins with the move of the half-turn strategy.
    """
    points: Counter[Cell] = Counter()
    for player in Player:
        for line in open_lines(position, player):
            weight = 4 ** (line & position.marks(player)).bit_count()
            for cell in cells_of(line):
                points[cell] += weight
    completing = threats(position, position.turn)
    if position.rules.misere:
        copying = half_turn_moves(position)
        return sorted(position.moves, key=lambda c: (c not in copying, c in completing, points[c]))
    threatening = attacks(position, position.turn) if attacking else {}
    others = sorted(position.moves, key=lambda cell: (cell not in threatening, -points[cell]))
    return list(dict.fromkeys([*completing, *threats(position, position.turn.other), *others]))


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
