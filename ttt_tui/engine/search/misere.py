"""Answers the question for misère play, in which completing a line loses.

An extra mark can hurt here, so nothing that rests on threats or zones carries over. The attacker
wins by leaving the defender only cells that complete a line. `moves` counts the defender's moves,
the losing one included. The answer is exact.

A pairing holds here too. The defender sets the cells that the limit leaves spare aside, as singles,
and pairs up all the others, which makes a pair for each move. A move in a pair is answered with its
partner. A move in a spare cell is answered in any pair, whose other cell becomes spare. So the
defender never gets a spare cell, nor both cells of a pair.
"""

from ttt_tui.engine.half_turn import half_turn_moves, holds_by_half_turn
from ttt_tui.engine.search.keys import Keys
from ttt_tui.engine.search.needs import Needs
from ttt_tui.engine.search.prover import EVERY_MOVE, Prover
from ttt_tui.engine.solver import StoppedError
from ttt_tui.game import Cell, Mask, Player, Position, cells_of


class MisereProver(Prover):
    """It always tries every move, whatever the breadth."""

    def can_force(
        self, position: Position, attacker: Player, plies: int, breadth: int = EVERY_MOVE
    ) -> bool:
        empty, attacking, defending, keys = self._state(position, attacker)
        if position.turn is attacker:
            return not holds_by_half_turn(position) and self._wins(
                True, empty, attacking, defending, keys, plies // 2
            )
        return not half_turn_moves(position) and self._wins(
            False, empty, defending, attacking, keys, (plies + 1) // 2
        )

    def _wins(
        self, attacking: bool, empty: Mask, mine: Needs, theirs: Needs, keys: Keys, moves: int
    ) -> bool:
        """Whether the attacker wins. The player to move is `attacking`, or else defending."""
        masks = self.masks
        in_reach = masks.within(theirs if attacking else mine, moves)
        if not in_reach:
            return False
        page = 2 * empty.bit_count() + attacking
        key = self._key_maker.key(keys)
        if (wins := self.transpositions.recall(page, key, moves)) is not None:
            return wins > 0
        if attacking:
            spare = empty.bit_count() - 2 * moves
            if self._pairing.find(in_reach, empty, singles=spare) is not None:
                return False
            if self.stop():
                raise StoppedError
        added = self._key_maker.attacker if attacking else self._key_maker.defender
        outcomes = (
            self._wins(
                not attacking,
                empty ^ 1 << cell,
                masks.block(theirs, cell),
                masks.mark(mine, cell),
                keys + added[cell],
                moves if attacking else moves - 1,
            )
            for cell in self._safe_moves(empty, mine, theirs)
        )
        wins = any(outcomes) if attacking else all(outcomes)
        self.transpositions.keep(page, key, moves, wins)
        return wins

    def _safe_moves(self, empty: Mask, mine: Needs, theirs: Needs) -> list[Cell]:
        """The moves that complete no line, those on the fewest open lines first."""
        masks = self.masks
        safe = empty & ~masks.cover(mine & masks.every)
        return sorted(
            cells_of(safe),
            key=lambda cell: (
                (mine & masks.through[cell]).bit_count()
                + (theirs & masks.through[cell]).bit_count()
            ),
        )
