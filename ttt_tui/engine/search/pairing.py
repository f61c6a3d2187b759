"""A proof without search that a player will never complete a line.

Suppose that each of the player's open lines holds a pair of empty cells, and no two pairs overlap.
If the player never gets both cells of a pair, no line is ever completed. A line needs no pair if it
holds a *single*: a cell that the player will never get.
"""

from functools import cache
from itertools import combinations

from ttt_tui.engine.search.needs import LineMasks, Needs
from ttt_tui.game import Mask, cells_of

# A pairing seldom serves more lines than this, so no time is spent on looking for one.
_LINES_A_CELL = 0.7
_LINES_A_SINGLE = 3


class Pairing:
    """Looks for pairings on one board."""

    def __init__(self, masks: LineMasks) -> None:
        self._masks = masks
        self._best_pair = cache(self._best_pair_among)

    def find(self, needs: Needs, empty: Mask, singles: int = 0) -> Mask | None:
        """The cells of a pairing with at most so many singles.

        The search is greedy, so `None` proves nothing.
        """
        masks = self._masks
        open_lines = (needs >> masks.top).bit_count()
        if open_lines > _LINES_A_CELL * empty.bit_count() + _LINES_A_SINGLE * singles:
            return None
        step = masks.step
        every = masks.every
        free = empty
        # A cell that a pair has taken counts as marked, so a line's need is its free cells.
        while needs:
            tightest = masks.lines[((needs & -needs).bit_length() - 1) % step] & free
            if not needs & every:
                cells, served, weakened = self._best_pair(tightest)
                needs &= ~served
                needs |= needs >> step & weakened
                free ^= cells
            elif singles and tightest:
                needs = masks.block(needs, tightest.bit_length() - 1)
                free ^= tightest
                singles -= 1
            else:
                return None
        return empty ^ free

    def _best_pair_among(self, cells: Mask) -> tuple[Mask, Needs, Needs]:
        """Two cells, the many lines that hold both, and the few lines that hold just one."""
        through = self._masks.through
        pairs = [
            (1 << a | 1 << b, through[a] & through[b], through[a] ^ through[b])
            for a, b in combinations(cells_of(cells), 2)
        ]
        return min(pairs, key=lambda pair: pair[2].bit_count() - 2 * pair[1].bit_count())
