"""The textbook searches, their traces and their drawings."""

import random
from math import inf

import pytest

from tests.reference import position
from ttt_tui.explorer.comparison import in_every_order, searches
from ttt_tui.explorer.diagram import Diagram, Viewing
from ttt_tui.explorer.methods import new_trace
from ttt_tui.explorer.moment import State
from ttt_tui.explorer.quiz import Quiz
from ttt_tui.explorer.solution import Order
from ttt_tui.explorer.source import source_lines
from ttt_tui.explorer.trace import Search
from ttt_tui.explorer.trees import BoardTree, NumberTree


def recorded(tree, search=Search()):
    trace = new_trace(tree, search)
    assert trace.record()
    return trace


def uneven_lists(dice, depth=4):
    if depth == 0 or (depth < 4 and dice.random() < 0.2):
        return dice.randint(-4, 4)
    return [uneven_lists(dice, depth - 1) for _ in range(dice.randint(1, 3))]


def true_value(lists, sign, path=()):
    if path:
        return true_value(lists[path[0]], -sign, path[1:])
    if isinstance(lists, int):
        return lists
    return sign * max(sign * true_value(each, -sign) for each in lists)


@pytest.mark.parametrize("seed", range(30))
def test_every_search_finds_the_value_and_shows_only_true_values_and_bounds(seed):
    lists, sign = uneven_lists(random.Random(seed)), 1 if seed % 2 else -1
    for search in in_every_order(inf):
        trace = recorded(NumberTree(lists, sign > 0), search)
        assert trace.value == true_value(lists, sign)
        end = trace.moment(trace.steps - 1)
        for view in end.descendants(end.root):
            if view.state is State.DONE:
                truth = true_value(lists, sign, view.node)
                holds = {
                    "": truth == view.value,
                    "≥": truth >= view.value,
                    "≤": truth <= view.value,
                }
                assert holds[end.bound(view)]
        assert {true_value(lists, sign, view.node) for view in end.chosen_line()} == {trace.value}


@pytest.mark.parametrize(
    "tree",
    [
        *(NumberTree(uneven_lists(random.Random(seed))) for seed in range(1, 5)),
        NumberTree(7),
        BoardTree(position("XOX/OX./..O")),
    ],
)
def test_every_step_has_a_sentence_a_line_of_code_and_a_drawing(tree):
    for search in searches(inf):
        trace = recorded(tree, search)
        for moment in map(trace.moment, range(trace.steps)):
            assert moment.narration()
            assert [line[0].text for line in source_lines(moment, 40, 3)].count("▸ ") == 1
            lines = Diagram(moment, Viewing(), 40 + 38 * (moment.step % 2), 14).lines()
            drawn = {span.target for line in lines for span in line}
            assert {view.path for view in moment.path} <= drawn


def test_a_long_line_of_code_is_wrapped_and_not_cut():
    lines = source_lines(recorded(NumberTree([3, 5]), Search()).moment(0), 50, 60)
    texts = ["".join(span.text for span in line).rstrip() for line in lines]
    assert max(map(len, texts)) <= 50
    assert "depth - 1, alpha, beta, not maximizing" in " ".join(" ".join(texts).split())


def test_with_the_best_move_first_alpha_beta_looks_at_the_fewest_leaves_possible():
    """Knuth and Moore's count for 4 levels of 3 branches is 3² + 3² − 1."""
    leaves = random.Random(1).sample(range(81), 81)
    while len(leaves) > 3:
        leaves = [leaves[start : start + 3] for start in range(0, len(leaves), 3)]
    trace = recorded(NumberTree(leaves), Search(order=Order.BEST))
    end = trace.moment(trace.steps - 1)
    assert sum(len(v.path) == 4 and v.state is State.DONE for v in end.descendants(end.root)) == 17


def test_an_unknown_method_is_an_error():
    with pytest.raises(KeyError):
        new_trace(NumberTree([1, 2]), Search("negascout"))


def asked(trace):
    quiz, questions = Quiz.begin(trace), []
    while quiz.question:
        assert quiz.question.answer in quiz.question.choices
        questions.append((quiz.question.path, quiz.question.answer))
        quiz = quiz.answer(quiz.question.answer)
    assert (quiz.right, quiz.wrong) == (len(questions), 0)
    return questions


def test_a_quiz_asks_for_each_value_and_each_cut():
    assert asked(recorded(NumberTree([[3, 5], [2, 9]]))) == [
        ((0,), "go on"),
        ((0,), "3"),
        ((), "go on"),
        ((1,), "cut"),
        ((1,), "2"),
        ((), "3"),
    ]


@pytest.mark.parametrize("method", ["minimax", "table"])
def test_a_quiz_on_boards(method):
    trace = recorded(BoardTree(position("XOX/OO./.X.")), Search(method))
    assert [answer for _, answer in asked(trace)] == ["0", "−1", "−1", "0"]
