"""Wins by an unbroken run of threats. Each has one reply, so such a run is quick to find."""

from ttt_tui.engine.search.needs import Grid, Needs
from ttt_tui.game.cells import Mask


def forcing_win(grid: Grid, empty: Mask, attacker: Needs, defender: Needs, moves: int) -> Mask:
    """Look for such a win within so many of the attacker's moves. The attacker has no threat yet.

    Returns 0 if there is none, or else the cells at which one more mark of the defender's could
    spoil it: those that the run uses, and those that would give the defender a threat during it.
    """
    step, every, through, cover = grid.step, grid.every, grid.through, grid.cover
    two_short = attacker >> step & every
    if moves < 2 or not two_short:
        return 0
    candidates = cover(two_short) & empty
    if defender & every:
        block = cover(defender & every) & empty
        candidates &= 0 if block & block - 1 else block
    runs = []
    while candidates:
        cell = candidates.bit_length() - 1
        bit = 1 << cell
        candidates ^= bit
        threats = cover(two_short & through[cell]) & empty ^ bit
        if threats & threats - 1:
            return bit | threats | cover(defender >> step & every) & empty
        runs.append((bit | threats, through[cell], through[threats.bit_length() - 1]))
    if moves > 2:
        for used, move, reply in runs:
            attacking = (attacker | attacker >> step & move) & ~reply
            rest = attacking >> step & every  # A fork needs two lines, or time to make them.
            if rest & rest - 1 or (rest and moves > 3):
                defending = (defender | defender >> step & reply) & ~move
                if spoilers := forcing_win(grid, empty ^ used, attacking, defending, moves - 1):
                    return spoilers | used | cover(defender >> step & every) & empty
    return 0
