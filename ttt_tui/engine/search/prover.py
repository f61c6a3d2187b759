"""What the provers for ordinary and misère play have in common."""

from abc import ABC, abstractmethod

from ttt_tui.engine.search.keys import KeyMaker, Keys
from ttt_tui.engine.search.needs import LineMasks, Needs
from ttt_tui.engine.search.pairing import Pairing
from ttt_tui.engine.search.transpositions import TranspositionTable
from ttt_tui.engine.solver import Stop, never
from ttt_tui.game import Mask, Player, Position, Rules, cells_of

EVERY_MOVE = 64
"""A breadth that leaves out no move on any board."""


class Prover(ABC):
    """Answers the search's one question for one set of rules, and remembers the answers."""

    def __init__(self, rules: Rules, megabytes: float) -> None:
        self.masks = LineMasks(rules)
        self.transpositions = TranspositionTable(rules.size, megabytes)
        self.stop: Stop = never
        self._key_maker = KeyMaker(rules)
        self._pairing = Pairing(self.masks)

    @abstractmethod
    def can_force(
        self, position: Position, attacker: Player, plies: int, breadth: int = EVERY_MOVE
    ) -> bool | None:
        """Whether the attacker can force a win within so many plies of an unfinished position.

        The plies must not be more than the empty cells.

        The prover may try just the `breadth` most promising moves at each of the attacker's turns.
        It returns `None` if those leave the question open.

        Raises `StoppedError` once `stop` fires. Only finished answers are ever kept, so the proof
        can be taken up again.
        """

    def _state(self, position: Position, attacker: Player) -> tuple[Mask, Needs, Needs, Keys]:
        """The empty cells, the attacker's and the defender's needs, and the keys."""
        masks = self.masks
        attacking = defending = masks.every << masks.top  # At first, every line needs k marks.
        keys = 0
        for cell in cells_of(position.marks(attacker)):
            attacking = masks.mark(attacking, cell)
            defending = masks.block(defending, cell)
            keys += self._key_maker.attacker[cell]
        for cell in cells_of(position.marks(attacker.other)):
            attacking = masks.block(attacking, cell)
            defending = masks.mark(defending, cell)
            keys += self._key_maker.defender[cell]
        return position.empty, attacking, defending, keys
