"""Trees for the explorer's tests."""

from tests.reference import position
from ttt_tui.explorer.trees import BoardTree, NumberTree

SMALL = NumberTree([[3, 5], [2, 9]])
LESSON = BoardTree(position("XOX/OO./.X."))


def uneven_lists(dice, depth=4):
    if depth == 0 or (depth < 4 and dice.random() < 0.2):
        return dice.randint(-4, 4)
    return [uneven_lists(dice, depth - 1) for _ in range(dice.randint(1, 3))]


def moments(trace):
    return map(trace.moment, range(trace.steps))
