"""What a proof in ordinary play tells beyond yes or no, so that it can serve more than once."""

from typing import NamedTuple

from ttt_tui.game import Mask

Zone = Mask
"""The cells that a proof depends on. It still stands if the side that fails is given one more mark
anywhere else. All the empty cells are always a zone, but a smaller one saves work.

Suppose that some move fails, and that a cell lies outside the zone of the proof. Then the move and
that cell together would fail too. An extra mark never hurts in ordinary play, so that cell alone
fails, and need not be tried.
"""


class Win(NamedTuple):
    """The attacker wins in so many of their own moves, which may be fewer than were allowed.

    Remembering this, and not the limit, saves proving the same win again for each lower limit.
    """

    moves: int
    zone: Zone


UNDECIDED: Zone = -1
"""A search that left out some of the attacker's moves found no win. That proves nothing.

Every bit is set, so it rules out no move, and it stays the same when cells are added to it.
"""

Proof = Win | Zone
"""Any other zone says that the defender holds: the attacker has no win within the limit."""
