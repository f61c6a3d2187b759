"""The textbook searches, and what their traces say."""

import random
from math import inf

import pytest

from tests.explorer.trees import SMALL, moments, uneven_lists
from ttt_tui.explorer import textbook
from ttt_tui.explorer.methods import (
    ALPHABETA,
    METHODS,
    STRICT_ALPHABETA,
    count_cuts,
    random_tree,
    recorded,
)
from ttt_tui.explorer.moment import NodeState
from ttt_tui.explorer.solution import Order
from ttt_tui.explorer.trees import NumberTree

LISTS = textbook.Rulebook(lambda node: node if isinstance(node, list) else [], lambda node: node)


def true_value(lists, sign, path=()):
    if path:
        return true_value(lists[path[0]], -sign, path[1:])
    if isinstance(lists, int):
        return lists
    return sign * max(sign * true_value(each, -sign) for each in lists)


def test_the_functions_run_by_themselves_on_any_game():
    lists = [[3, 5], [2, 9]]
    assert textbook.minimax(LISTS, lists, inf, True) == 3
    assert textbook.alphabeta(LISTS, lists, inf, -inf, inf, False) == 5


@pytest.mark.parametrize("seed", range(20))
def test_every_value_and_bound_that_is_shown_at_any_step_is_true(seed):
    lists = uneven_lists(random.Random(seed))
    sign = 1 if seed % 2 else -1
    for method in METHODS:
        trace = recorded(NumberTree(lists, sign > 0), method, order=list(Order)[seed % 3])
        assert trace.value == true_value(lists, sign)
        for moment in moments(trace):
            for view in moment.path:
                truth = true_value(lists, sign, view.node)
                if (bound := moment.bound(view)) is not None:
                    gap = truth - view.value
                    assert {"": gap == 0, "≥": gap >= 0, "≤": gap <= 0}[bound]
        best_line = trace.end.best_line()
        assert {true_value(lists, sign, view.node) for view in best_line} == {trace.value}


def test_with_the_best_move_first_alpha_beta_looks_at_the_fewest_leaves_possible():
    """Knuth and Moore's count for 4 levels of 3 branches is 3² + 3² − 1."""
    leaves = random.Random(1).sample(range(81), 81)
    while len(leaves) > 3:
        leaves = [leaves[start : start + 3] for start in range(0, len(leaves), 3)]
    end = recorded(NumberTree(leaves), order=Order.BEST).end
    views = end.descendants(end.root)
    assert sum(len(view.path) == 4 and view.state is NodeState.DONE for view in views) == 17


def test_each_step_says_why_without_greek():
    story = [moment.narration() for moment in moments(recorded(SMALL))]
    assert story[5] == "This leaf is worth 5. That is no lower than 3, so min keeps 3."
    assert story[9] == (
        "Max already has 3 elsewhere, and this node is worth 2 or less. "
        "So max never comes here, and min skips its other branch."
    )
    assert not set("αβ") & set("".join(story))


@pytest.mark.parametrize(
    ("method", "reason"), [(ALPHABETA, "gains nothing"), (STRICT_ALPHABETA, "a tie is not enough")]
)
def test_a_tie_is_explained_under_each_rule(method, reason):
    moment = recorded(NumberTree([[3, 5], [3, 9]]), method).moment(9)
    assert reason in moment.questions()[2].explanation


def test_a_random_tree_has_the_cuts_that_are_asked_for():
    for seed in range(12):
        assert count_cuts(recorded(random_tree((3, 2), random.Random(seed), cuts=2))) >= 2
