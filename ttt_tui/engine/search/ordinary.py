"""Answers the question for ordinary play, in which completing a line wins.

`_attack` and `_defend` call each other. Each returns a `Win` if the attacker wins within `moves`
of the attacker's own moves, and otherwise a zone in which the defender holds. Both are exact,
unless a breadth leaves moves out. A failure to win may then be `UNDECIDED`.

Most shortcuts rest on one fact: an extra mark never hurts its owner. So a cell on no open line is
never worth playing while there is another.
"""

from ttt_tui.engine.search.forcing import forcing_win
from ttt_tui.engine.search.keys import Keys
from ttt_tui.engine.search.needs import Needs
from ttt_tui.engine.search.ordering import ATTACK, DEFEND, DELAY, ranked
from ttt_tui.engine.search.proof import UNDECIDED, Proof, Win, Zone
from ttt_tui.engine.search.prover import EVERY_MOVE, Prover
from ttt_tui.engine.solver import StoppedError
from ttt_tui.game import Cell, Mask, Player, Position

_COUNTERATTACK = 9
"""How many moves ahead to look for a win of the defender's. Any such win holds, however late."""
_BLOCKS_TO_PAIR = 3
"""How many blocks to test for a pairing before any is searched. It matters most with k 5."""


class OrdinaryProver(Prover):
    """The state of a position is passed as four numbers, since making objects costs time."""

    _breadth = EVERY_MOVE
    """That of the present question."""

    def can_force(
        self, position: Position, attacker: Player, plies: int, breadth: int = EVERY_MOVE
    ) -> bool | None:
        self._breadth = breadth
        attacking = position.turn is attacker
        prove = self._attack if attacking else self._defend
        proof = prove(*self._state(position, attacker), (plies + attacking) // 2)
        return None if proof == UNDECIDED else isinstance(proof, Win)

    def _attack(
        self, empty: Mask, attacker: Needs, defender: Needs, keys: Keys, moves: int
    ) -> Proof:
        """It is the attacker's turn. The cheap proofs come first."""
        masks = self.masks
        if moves and attacker & masks.every:
            return Win(1, empty)
        if moves < 2:
            return self._out_of_moves(attacker, moves)
        if defender & masks.every:  # One threat must be blocked, and two can't be.
            block = masks.cover(defender & masks.every) & empty
            proof: Proof = 0
            if block.bit_count() == 1:
                cell = block.bit_length() - 1
                proof = self._attack_at(cell, empty, attacker, defender, keys, moves)
            if isinstance(proof, Win):
                return proof
            # With a threat of their own, the attacker would not have to block.
            return proof | block | masks.cover(masks.short_by(attacker, 2))
        if moves == 2:  # Only a fork wins so soon.
            fork = forcing_win(masks, empty, attacker, defender, moves)
            return fork or self._out_of_moves(attacker, moves)
        return self._search(True, empty, attacker, defender, keys, moves)

    def _try_attacks(
        self, empty: Mask, attacker: Needs, defender: Needs, keys: Keys, moves: int
    ) -> Proof:
        """The attacker needs one move that wins."""
        if win := forcing_win(self.masks, empty, attacker, defender, moves):
            return win
        if self.stop():
            raise StoppedError
        # If the defender would win by force were the attacker to pass, few moves can stop that.
        danger = forcing_win(self.masks, empty, defender, attacker, _COUNTERATTACK)
        worth_trying = danger.zone & empty if danger else empty
        failure = empty
        for rank, cell in enumerate(ranked(self.masks, worth_trying, attacker, defender, ATTACK)):
            if worth_trying >> cell & 1:
                if rank >= self._breadth:
                    return UNDECIDED
                proof = self._attack_at(cell, empty, attacker, defender, keys, moves)
                if isinstance(proof, Win):
                    return proof
                if proof == UNDECIDED:
                    failure = UNDECIDED
                worth_trying &= proof
        return failure

    def _defend(
        self, empty: Mask, attacker: Needs, defender: Needs, keys: Keys, moves: int
    ) -> Proof:
        """It is the defender's turn. The cheap proofs come first."""
        masks = self.masks
        if not moves or defender & masks.every:
            return empty
        if attacker & masks.every:  # One threat must be blocked, and two can't be.
            block = masks.cover(attacker & masks.every) & empty
            if block.bit_count() > 1:
                return Win(1, empty)
            return self._defend_at(block.bit_length() - 1, empty, attacker, defender, keys, moves)
        # Only a fork wins in two, and no move of the defender's gives the attacker one.
        if moves < 2 or (moves == 2 and not forcing_win(masks, empty, attacker, defender, moves)):
            return self._out_of_moves(attacker, moves)
        return self._search(False, empty, attacker, defender, keys, moves)

    def _try_defences(
        self, empty: Mask, attacker: Needs, defender: Needs, keys: Keys, moves: int
    ) -> Proof:
        """The defender needs one move that holds."""
        if counterattack := forcing_win(self.masks, empty, defender, attacker, _COUNTERATTACK):
            return counterattack.zone
        # If the attacker would win by force were the defender to pass, few moves can stop that.
        danger = forcing_win(self.masks, empty, attacker, defender, moves)
        worth_trying = danger.zone & empty if danger else empty
        slowest = danger.moves if danger else 0
        ends_early = moves < empty.bit_count() // 2
        weights = DELAY if ends_early else DEFEND
        order = ranked(self.masks, worth_trying, defender, attacker, weights)
        if not ends_early and not danger:
            # The greedy pairing may have chosen its single badly, so try the likeliest in turn.
            for cell in order[:_BLOCKS_TO_PAIR]:
                blocked = self.masks.block(attacker, cell)
                zone = self._hold_by_pairing(empty ^ 1 << cell, blocked, moves, singles=0)
                if zone is not None:
                    return zone | 1 << cell
        for cell in order:
            if worth_trying >> cell & 1:
                proof = self._defend_at(cell, empty, attacker, defender, keys, moves)
                if not isinstance(proof, Win):
                    return proof
                worth_trying &= proof.zone
                slowest = max(slowest, proof.moves)
        return Win(slowest, empty)

    def _search(
        self, attacking: bool, empty: Mask, attacker: Needs, defender: Needs, keys: Keys, moves: int
    ) -> Proof:
        """Try the moves of the side whose turn it is, unless a pairing or the table settles it."""
        singles = 0 if attacking else 1  # The defender's move is the pairing's single.
        if (zone := self._hold_by_pairing(empty, attacker, moves, singles)) is not None:
            return zone
        page = 2 * empty.bit_count() + attacking
        key = self._key_maker.key(keys)
        if (enough := self.transpositions.recall(page, key, moves)) is not None:
            # The table keeps no zones, so every empty cell is in the zone of what it recalls.
            return Win(enough, empty) if enough else empty
        try_moves = self._try_attacks if attacking else self._try_defences
        proof = try_moves(empty, attacker, defender, keys, moves)
        if isinstance(proof, Win):
            self.transpositions.keep(page, key, proof.moves, wins=True)
        elif proof != UNDECIDED:
            self.transpositions.keep(page, key, moves, wins=False)
        return proof

    def _out_of_moves(self, attacker: Needs, moves: int) -> Zone:
        """The zone where the limit alone stops the attacker.

        An extra mark matters only on a line that it brings within the limit.
        """
        return self.masks.cover(self.masks.short_by(attacker, moves + 1))

    def _hold_by_pairing(
        self, empty: Mask, attacker: Needs, moves: int, singles: int
    ) -> Zone | None:
        """The defender answers each move in a pair with the other cell of that pair."""
        in_reach = self.masks.within(attacker, moves)
        zone = self._pairing.find(in_reach, empty, singles)
        # Lines out of reach need no pair. But an extra mark may bring one in, so no cell is spare.
        return zone if zone is None or in_reach == attacker else empty

    def _attack_at(
        self, cell: Cell, empty: Mask, attacker: Needs, defender: Needs, keys: Keys, moves: int
    ) -> Proof:
        lines = self.masks.through[cell]
        attacker |= attacker >> self.masks.step & lines
        keys += self._key_maker.attacker[cell]
        proof = self._defend(empty ^ 1 << cell, attacker, defender & ~lines, keys, moves - 1)
        return Win(proof.moves + 1, empty) if isinstance(proof, Win) else proof

    def _defend_at(
        self, cell: Cell, empty: Mask, attacker: Needs, defender: Needs, keys: Keys, moves: int
    ) -> Proof:
        """A win's zone is that of the position after the move."""
        lines = self.masks.through[cell]
        defender |= defender >> self.masks.step & lines
        keys += self._key_maker.defender[cell]
        proof = self._attack(empty ^ 1 << cell, attacker & ~lines, defender, keys, moves)
        return proof if isinstance(proof, Win) else proof | 1 << cell
