"""How many marks each line still needs, for all lines at once.

A line is *open* for a player while the other has no mark in it. A set of lines is a number with
a bit for each. A player's `Needs` are k such sets side by side: the open lines that need one mark
at most, then two at most, and so on. A move then takes three operations on one number, however
many lines it touches.

Here and in the other files, `bits & -bits` is the lowest bit of a number.
"""

from functools import lru_cache

from ttt_tui.game import Cell, Mask, Rules, mask_of

LineSet = int
Needs = int

_REMEMBERED = 1 << 15


class LineMasks:
    """The lines of one board. In the inner loops, `mark` and `block` are written out."""

    def __init__(self, rules: Rules) -> None:
        self.lines = rules.lines
        self.step = len(self.lines)
        """Shifting needs down by this turns each set into that of one more mark."""
        self.every: LineSet = (1 << self.step) - 1
        self.top = self.step * (rules.k - 1)
        """Shifting needs down by this leaves the open lines."""
        self.repeat = mask_of(self.step * need for need in range(rules.k))
        """Multiplying by this puts some lines into every set."""
        self.through: list[Needs] = [
            self.repeat * mask_of(i for i, line in enumerate(self.lines) if line >> cell & 1)
            for cell in range(rules.size)
        ]
        """For each cell, its lines in every set."""
        self.cover = lru_cache(_REMEMBERED)(self._cover)
        """Every cell of some lines."""

    def mark(self, needs: Needs, cell: Cell) -> Needs:
        """A player's needs after a move of their own."""
        return needs | needs >> self.step & self.through[cell]

    def block(self, needs: Needs, cell: Cell) -> Needs:
        """A player's needs after a move by the other."""
        return needs & ~self.through[cell]

    def short_by(self, needs: Needs, marks: int) -> LineSet:
        """The open lines that need so many marks at most, from 1 to k."""
        return needs >> (marks - 1) * self.step & self.every

    def within(self, needs: Needs, marks: int) -> Needs:
        """The needs of just those lines that so many marks could complete."""
        if marks * self.step > self.top:
            return needs
        return needs & self.short_by(needs, marks) * self.repeat if marks else 0

    def _cover(self, lines: LineSet) -> Mask:
        cells = 0
        while lines:
            index = lines.bit_length() - 1
            cells |= self.lines[index]
            lines ^= 1 << index
        return cells
