"""A few boards worth knowing by name, with their published results. No search reads these."""

from typing import NamedTuple

from ttt_tui.game.rules import Rules


class NamedBoard(NamedTuple):
    name: str
    score: int
    """For the player who begins."""


NAMED_BOARDS = {
    Rules(3, 3, 3): NamedBoard("Classic", 0),
    Rules(3, 3, 3, misere=True): NamedBoard("Misère", 0),
    Rules(4, 3, 3): NamedBoard("Wide", 1),
    Rules(4, 4, 4): NamedBoard("Four square", 0),
    Rules(5, 5, 4): NamedBoard("Roomy", 0),
    Rules(6, 5, 4): NamedBoard("Grand", 1),
}
