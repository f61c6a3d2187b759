"""What is said of a wrong move must follow from the method's own data."""

import random
import re
from itertools import islice

import pytest

from ttt_tui.approximations import approximation, heuristic, td
from ttt_tui.approximations.explanations import estimate_words
from ttt_tui.approximations.measure import TrainingPlan, measure
from ttt_tui.approximations.training import Trainings
from ttt_tui.approximations.words import comparison_rows
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.solver import never
from ttt_tui.game.notation import parse_cell
from ttt_tui.game.rules import CLASSIC
from ttt_tui.text.spans import text_of
from ttt_tui.text.words import score_sign


def explanations(*plan):
    *_, checkpoint = filter(None, measure(TrainingPlan(*plan)))
    assert checkpoint.judgement.wrong
    for position in checkpoint.judgement.wrong:
        yield position, checkpoint.opinions[position], checkpoint.explain(position)


def cell(name):
    return parse_cell(name, CLASSIC)


def state_after(position, name):
    return approximation.moves((position.mine, position.theirs))[cell(name)]


@pytest.mark.parametrize(
    ("estimate", "words"), [(0, "≈0"), (-0.004, "≈0"), (0.006, "≈+0.01"), (-1, "≈−1.00")]
)
def test_an_estimate_near_zero_has_no_sign(estimate, words):
    assert estimate_words(estimate) == words


def test_the_cut_off_search_would_see_the_result_at_just_the_depth_that_is_named():
    for position, _, words in explanations("heuristic", 2):
        pattern = r"It looks only 2 plies ahead, and the (win|loss) \w+ (..) is (\d) plies away\."
        result, name, plies = re.fullmatch(pattern, words).groups()
        after = state_after(position, name)
        assert abs(heuristic.negamax(after, int(plies) - 2)) < 1
        assert heuristic.negamax(after, int(plies) - 1) == (-1 if result == "win" else 1)


def test_monte_carlos_playouts_add_up_and_are_told_as_they_were():
    kinds = set()
    for _, opinion, words in explanations("mcts", 6):
        assert sum(opinion.visits.values()) == 6
        move = cell(re.search(r"after (..)", words)[1])
        if "never met" in words:
            kinds.add("untried")
            assert move not in opinion.estimates
        else:
            kinds.add("mean")
            assert f"Of its 6 games, {opinion.visits[move]} reached" in words
            assert estimate_words(opinion.estimates[move]) in words
    assert kinds == {"untried", "mean"}


def test_a_position_that_self_play_never_met_is_not_in_its_table():
    learnt = next(islice(td.improve(random.Random(0)), 199, None)).opinion.__self__
    never_met = 0
    for position, _, words in explanations("td", 200):
        after = state_after(position, re.search(r"after (..)", words)[1])
        if "never met" in words:
            never_met += 1
            assert after not in learnt
            assert learnt[after] == 0
        else:
            assert learnt.visits[after] > 0
            assert estimate_words(learnt[after]) in words
    assert never_met > 100


def test_the_nets_estimate_is_set_beside_a_score_that_it_is_far_from():
    for position, opinion, words in explanations("net", 50):
        name, estimate, score = re.search(r"rates (..) (\S+), .* is (\S+)\.", words).groups()
        truth = table_for(CLASSIC).look_up(position).moves[cell(name)].score
        assert estimate == estimate_words(opinion.estimates[cell(name)])
        assert score == score_sign(truth)
        assert abs(opinion.estimates[cell(name)] - truth) >= 0.5


def test_a_figure_is_marked_until_its_training_is_done():
    trainings = Trainings([TrainingPlan("td", 20)], seed=0)
    checkpoints = trainings.advance(never)
    next(checkpoints)
    assert text_of(comparison_rows(trainings.latest)[3]).endswith("so far")
    next(checkpoints)
    assert text_of(comparison_rows(trainings.latest)[3]).endswith("yes, in 3 moves")
