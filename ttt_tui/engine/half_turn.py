"""A proof without search that a player never loses at misère: the half-turn strategy.

The player answers each move with its image, the cell that it goes to when the board is turned half
round. That is always possible if the empty cells come in such pairs. The player then gets one cell
of each pair, just after the other side got the other. So a line that holds both cells of a pair is
never completed. Nor is a line whose image is open for the other side, who would complete that
image one move earlier.

This covers the second player on every empty board with an even number of cells. On the others, the
first player takes the centre, whose lines have closed images. The proof holds if each of those
lines has a cell on both sides of the centre: on 5x5, for k of 4 or 5 but not 3.
"""

from ttt_tui.game import Cell, Mask, Position, Rules, cells_of


def half_turn(rules: Rules, cells: Mask) -> Mask:
    """The image of some cells. A half turn reverses the reading order."""
    return int(f"{cells:0{rules.size}b}"[::-1], 2)


def holds_by_half_turn(position: Position) -> bool:
    """Whether the strategy keeps the player who has just moved from losing an unfinished game."""
    rules = position.rules
    empty = position.empty
    if not rules.misere or empty.bit_count() % 2 or half_turn(rules, empty) != empty:
        return False
    return not position.finished and all(
        line & position.mine
        or line & empty & half_turn(rules, line)
        or not half_turn(rules, line) & position.theirs
        for line in rules.lines
    )


def half_turn_moves(position: Position) -> list[Cell]:
    """The move, if there is one, after which the strategy keeps the mover from losing."""
    rules = position.rules
    empty = position.empty
    # Such a move takes the one cell that has no partner, or else the centre.
    unpaired = cells_of(empty & ~half_turn(rules, empty))
    cell = unpaired[0] if unpaired else rules.size // 2
    return [cell] if cell in position.moves and holds_by_half_turn(position.play(cell)) else []
