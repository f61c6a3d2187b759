"""The four approximate methods."""

import random
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import ttt_tui
from ttt_tui.approximations import approximation, heuristic, mcts, net, td
from ttt_tui.approximations.measure import TrainingPlan, measure
from ttt_tui.engine.judgement import right_moves
from ttt_tui.game.position import Position


def wrong_moves(opinion, every=1):
    some = list(right_moves().items())[::every]
    return sum(opinion((at.mine, at.theirs)).move not in right for at, right in some)


def after(budget, models):
    return next(islice(models, budget - 1, None))


def test_the_quick_rules_are_the_games_rules():
    for position in right_moves():
        children = {cell: position.play(cell) for cell in position.moves}
        states = approximation.moves((position.mine, position.theirs))
        assert states == {cell: (child.mine, child.theirs) for cell, child in children.items()}
        for cell, child in children.items():
            assert approximation.result(states[cell]) == -bool(child.winner)


def test_the_heuristic_likes_the_centre_and_is_exact_at_full_depth():
    estimates = heuristic.opinion(approximation.START, 1).estimates
    assert [estimates[cell] for cell in (4, 0, 1)] == [0.4, 0.3, 0.2]
    assert wrong_moves(after(9, heuristic.improve(None)).opinion) == 0


def test_more_playouts_make_fewer_mistakes():
    few, many = (after(n, mcts.improve(random.Random(1))).opinion for n in (5, 200))
    assert wrong_moves(few, every=20) > 5 * wrong_moves(many, every=20)


def test_the_self_taught_table_draws_against_itself_and_is_still_often_wrong():
    learnt, position = after(10_000, td.improve(random.Random(1))), Position()
    while not position.finished:
        position = position.play(learnt.opinion((position.mine, position.theirs)).move)
    assert position.winner is None
    assert 300 < wrong_moves(learnt.opinion) < 0.85 * wrong_moves(td.ValueTable().opinion)


def test_the_nets_gradients_are_the_slopes_of_its_error():
    rng = np.random.default_rng(1)
    small, x, target = net.Net(3, rng), rng.random((5, net.INPUTS)), rng.random(5)

    def error():
        return np.mean((small.forward(x)[1] - target) ** 2) / 2

    for weight, gradient in zip(small.weights, small.gradients(x, target), strict=True):
        before = error()
        weight.flat[0] += 1e-7
        assert (error() - before) / 1e-7 == pytest.approx(gradient.flat[0], abs=1e-5)


def test_a_wider_net_is_a_better_copy():
    narrow, wide = (after(600, net.improve(random.Random(1), width)) for width in (4, 64))
    assert wrong_moves(narrow.opinion, every=5) > 3 * wrong_moves(wide.opinion, every=5)


@pytest.mark.parametrize(
    "module", [heuristic, mcts, td, approximation], ids=lambda each: each.__name__
)
def test_only_the_net_sees_the_table(module):
    source = Path(module.__file__).read_text("utf-8")
    assert "ttt_tui.engine" not in source
    assert "ttt_tui.checker" not in source


def test_a_checkpoint_is_judged_as_a_bot_is():
    [checkpoint] = filter(None, measure(TrainingPlan("heuristic", 1)))
    moves = {str(position): opinion.move for position, opinion in checkpoint.opinions.items()}
    grade = ttt_tui.grade(lambda position: moves[str(position)])
    assert grade.wrong == len(checkpoint.judgement.wrong) > 0
    assert grade.shortest_loss == checkpoint.judgement.loss_names
