"""Wins by an unbroken run of threats. Each has one reply, so such a run is quick to find."""

from typing import NamedTuple

from ttt_tui.engine.search.needs import LineMasks, Lines, Needs
from ttt_tui.game.cells import Mask

_ALL_LINES: Lines = -1


class ForcingWin(NamedTuple):
    moves: int
    """The attacker's moves, with the one that completes a line."""
    spoilers: Mask
    """The cells at which one more mark of the defender's could spoil the run.

    They are those that it uses, and those that would give the defender a threat during it.
    """


def forcing_win(
    masks: LineMasks,
    empty: Mask,
    attacker: Needs,
    defender: Needs,
    moves: int,
    lines: Lines = _ALL_LINES,
) -> ForcingWin | None:
    """Look for such a win within so many of the attacker's moves. The attacker has no threat yet.

    The first threat lies on one of the `lines`, and each later one builds on the one before. So
    every fork is found, but a longer run may be missed, and is then left to the full search.
    """
    step, every, through, cover = masks.step, masks.every, masks.through, masks.cover
    two_short = attacker >> step & every
    if moves < 2 or not two_short:
        return None
    if defender & every:  # The move has to block as well, so the lines wait for the next one.
        block = cover(defender & every) & empty
        candidates, waiting = cover(two_short) & block if block.bit_count() == 1 else 0, lines
    else:
        candidates, waiting = cover(two_short & lines) & empty, 0
    exchanges = []
    while candidates:
        cell = candidates.bit_length() - 1
        bit = 1 << cell
        candidates ^= bit
        threats = cover(two_short & through[cell]) & (empty ^ bit)
        if threats.bit_count() > 1:
            return ForcingWin(2, bit | threats | cover(masks.two_short(defender)) & empty)
        exchanges.append((bit | threats, through[cell], through[threats.bit_length() - 1]))
    if moves > 2:
        for used, move, reply in exchanges:
            attacking = (attacker | attacker >> step & move) & ~reply
            if lines := attacking >> step & every & (move | waiting):
                defending = (defender | defender >> step & reply) & ~move
                if run := forcing_win(masks, empty ^ used, attacking, defending, moves - 1, lines):
                    counters = cover(masks.two_short(defender)) & empty
                    return ForcingWin(run.moves + 1, run.spoilers | used | counters)
    return None
