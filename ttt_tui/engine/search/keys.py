"""One key for a position in all of its orientations, since turning a board changes no answer."""

from ttt_tui.game.cells import Mask, cells_of
from ttt_tui.game.rules import Rules
from ttt_tui.game.symmetry import symmetries

Keys = list[int]
"""A position as a number, under each symmetry. The least of them is its key."""


class KeyMaker:
    """A move adds `attacker[cell]` or `defender[cell]` to the keys, item by item."""

    def __init__(self, rules: Rules) -> None:
        images = list(zip(*symmetries(rules), strict=True))
        self.attacker = [[1 << image for image in cell] for cell in images]
        self.defender = [[1 << image + rules.size for image in cell] for cell in images]

    def keys(self, attacker: Mask, defender: Mask) -> Keys:
        marks = [[0] * len(self.attacker[0])]
        marks += [self.attacker[cell] for cell in cells_of(attacker)]
        marks += [self.defender[cell] for cell in cells_of(defender)]
        return [sum(column) for column in zip(*marks, strict=True)]
