"""Wins by an unbroken run of threats. Each has one reply, so such a run is quick to find."""

from ttt_tui.engine.search.needs import LineMasks, LineSet, Needs
from ttt_tui.engine.search.proof import Win
from ttt_tui.game import Mask

_ALL_LINES: LineSet = -1


def forcing_win(
    masks: LineMasks,
    empty: Mask,
    attacker: Needs,
    defender: Needs,
    moves: int,
    lines: LineSet = _ALL_LINES,
) -> Win | None:
    """Look for such a win within so many of the attacker's moves. The attacker has no threat yet.

    The first threat lies on one of the `lines`, and each later one builds on the one before. So
    every fork is found, but a longer run may be missed, and is then left to the full search.

    The zone holds the cells that the run uses, and those that would give the defender a threat
    during it.
    """
    step = masks.step
    every = masks.every
    two_short = attacker >> step & every
    if moves < 2 or not two_short:
        return None
    cover = masks.cover
    through = masks.through
    if defender & every:  # The move has to block as well, on whichever line that is.
        block = cover(defender & every) & empty
        candidates = cover(two_short) & block if block.bit_count() == 1 else 0
    else:
        candidates = cover(two_short & lines) & empty

    exchanges = []
    while candidates:
        cell = candidates.bit_length() - 1
        used = cover(two_short & through[cell]) & empty
        if used.bit_count() > 2:  # The cell itself and two threats make a fork.
            return Win(2, used | cover(defender >> step & every))
        candidates ^= 1 << cell
        exchanges.append((cell, used))
    if moves == 2:
        return None

    for cell, used in exchanges:
        move = through[cell]
        reply = through[(used ^ 1 << cell).bit_length() - 1]
        attacking = (attacker | attacker >> step & move) & ~reply
        if lines := attacking >> step & every & move:
            defending = (defender | defender >> step & reply) & ~move
            if win := forcing_win(masks, empty ^ used, attacking, defending, moves - 1, lines):
                return Win(win.moves + 1, win.zone | used | cover(defender >> step & every))
    return None
