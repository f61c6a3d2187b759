"""The explorer and its quiz, with no screen."""

import random
from math import inf

import pytest

from tests.explorer.trees import LESSON, SMALL, uneven_lists
from tests.reference import position
from ttt_tui.engine.solver import never
from ttt_tui.explorer.methods import (
    ALPHABETA,
    BACKWARD_INDUCTION,
    METHODS,
    MINIMAX,
    count_cuts,
    recorded,
)
from ttt_tui.explorer.model import FIRST_TREE, Explorer, ExplorerMode
from ttt_tui.explorer.moment import QuestionKind
from ttt_tui.explorer.quiz import every_question
from ttt_tui.explorer.solution import SizeLimits
from ttt_tui.explorer.trace import SearchOptions
from ttt_tui.explorer.trees import BoardTree, NumberTree
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules
from ttt_tui.text.spans import text_of


def explorer_on(tree=FIRST_TREE, method=ALPHABETA, seed=1, **more):
    explorer = Explorer(tree, SearchOptions(method), dice=random.Random(seed), **more)
    explorer.record(explorer.trace)
    return explorer


def said(explorer):
    title, lines = explorer.words()
    return f"{title}: {' '.join(map(text_of, lines))}"


def test_steps_and_skips_stay_within_the_trace():
    explorer = explorer_on(SMALL)
    explorer.go(-1)
    explorer.go(1)
    explorer.skip(1)
    assert said(explorer).startswith("Node 4 of 6 · minimax needs 7: This node is worth 3, the")
    explorer.go_to_end()
    explorer.go(1)
    assert explorer.moment.is_last
    explorer.skip(-1)
    assert explorer.step == 0


def test_a_run_stops_at_the_end_and_then_begins_again():
    explorer = explorer_on(SMALL)
    explorer.run_or_pause()
    while explorer.is_running:
        explorer.tick()
    assert explorer.moment.is_last
    explorer.run_or_pause()
    assert (explorer.step, explorer.is_running) == (0, True)


def test_a_jump_waits_for_the_recording():
    explorer = Explorer(LESSON)
    explorer.go_to_end()
    assert said(explorer).startswith("Searching…")
    explorer.record(explorer.trace, stop=lambda: False)
    explorer.catch_up()
    assert explorer.moment.is_last


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.title)
def test_too_large_a_search_says_what_would_work_until_that_is_done(method):
    explorer = explorer_on(BoardTree(Position()), method, limits=SizeLimits(500, 500))
    explorer.go_to_end()
    assert "more than 500 nodes: try a smaller depth" in said(explorer)
    explorer.change(explorer.options._replace(depth=2))
    explorer.record(explorer.trace)
    assert said(explorer).startswith(("Node 1 of", "Entry 1 of"))


def test_the_failure_of_a_search_that_was_left_is_not_shown():
    explorer = Explorer(BoardTree(Position()), limits=SizeLimits(500, 500))
    left = explorer.trace
    explorer.change(explorer.options._replace(depth=2))
    explorer.record(left)
    assert explorer.needs_recording


def test_a_games_position_is_opened_once_and_a_large_one_to_a_depth():
    explorer = explorer_on()
    large = Position(Rules(5, 5, 4))
    assert "stops at depth 4" in explorer.open(large)
    explorer.open_random_tree()
    assert explorer.open(large) == ""
    assert isinstance(explorer.trace.tree, NumberTree)
    assert explorer.options.depth == inf


def test_every_tree_that_was_opened_can_be_chosen_again():
    explorer = explorer_on(SMALL)
    explorer.open(position("XO./.../..."))
    explorer.open_random_tree()
    assert list(explorer.trees)[3:] == ["your own", "your game", "random"]
    assert explorer.trees["endgame"].root == LESSON.root
    explorer.open_tree(explorer.trees["your own"])
    assert explorer.trace.tree is SMALL


def test_the_depth_goes_through_those_that_make_a_difference():
    explorer = explorer_on(LESSON)
    depths = []
    for direction in (1, -1, -1, -1, 1):
        explorer.deepen(direction)
        depths.append(explorer.options.depth)
    assert depths == [inf, 2, 1, 1, 2]


def test_the_counts_take_the_place_of_the_trace_and_the_step_is_kept():
    explorer = explorer_on(LESSON)
    explorer.skip(1)
    before = said(explorer)
    explorer.show_counts()
    explorer.new_job()(never)
    explorer.show_counts()
    assert (len(explorer.counts), explorer.trace.nodes) == (8, 0)
    explorer.go_back()
    explorer.new_job()(never)
    assert explorer.new_job() is None
    assert said(explorer) == before


def test_the_arrows_choose_a_node_that_exists():
    explorer = explorer_on(LESSON)
    explorer.choose()
    for across, down in [(0, -1), (0, 1), (1, 0), (1, 0), (1, 0), (0, 1), (0, 1), (0, 1)]:
        explorer.choose_level(down) if down else explorer.choose_sibling(across)
    assert explorer.chosen == (2, 0)
    assert explorer.chosen_position() == position("XOX/OOO/.XX")
    assert said(explorer) == "This node: The search has not come here yet."


def test_all_the_questions_on_a_small_tree():
    asked = [question for _, question in every_question(recorded(SMALL))]
    plain = [each for each in asked if each.kind in (QuestionKind.CUT, QuestionKind.VALUE)]
    assert [(question.path, question.answer) for question in plain] == [
        ((0,), "look"),
        ((0,), "3"),
        ((), "look"),
        ((1,), "skip"),
        ((1,), "2"),
        ((), "3"),
    ]
    assert not set("αβ") & set("".join(each.text + each.explanation for each in plain))
    assert [each.answer for each in asked if each.path == (1,)][:2] == ["3", "2"]


@pytest.mark.parametrize("seed", range(6))
def test_every_question_offers_its_answer_and_another(seed):
    tree = NumberTree(uneven_lists(random.Random(seed)))
    for method in METHODS:
        for _, question in every_question(recorded(tree, method)):
            assert question.answer in question.choices
            assert 2 <= len(set(question.choices)) == len(question.choices) <= 5


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "tree", [FIRST_TREE, BoardTree(Position()), BoardTree(position("XOX/OXO/..."))]
)
def test_a_quiz_has_ten_questions_of_every_kind_on_a_tree_with_a_cut(tree, seed):
    explorer = Explorer(tree, dice=random.Random(seed))
    explorer.start_quiz()
    quiz = explorer.quiz
    assert count_cuts(quiz.trace)
    assert 8 <= len(quiz.items) <= 10
    assert {item.question.kind for item in quiz.items} == set(QuestionKind)
    assert "skip" in {item.question.answer for item in quiz.items}


@pytest.mark.parametrize("method", [MINIMAX, BACKWARD_INDUCTION], ids=lambda method: method.title)
def test_a_quiz_on_boards(method):
    explorer = explorer_on(LESSON, method)
    explorer.start_quiz()
    assert [item.question.answer for item in explorer.quiz.items] == ["0", "−1", "−1", "0"]


def test_feedback_stays_on_its_node_and_the_quiz_ends_with_a_score():
    explorer = explorer_on()
    explorer.start_quiz()
    quiz = explorer.quiz
    for number in range(1, 11):
        question = quiz.question
        step = explorer.moment.step
        wrong = next(choice for choice in question.choices if choice != question.answer)
        given = wrong if question.kind is QuestionKind.VALUE else question.answer
        quiz.pick(question.choices.index(given))
        quiz.highlight(1)
        quiz.answer()
        assert said(explorer).startswith(f"Question {number} of 10: ")
        assert question.explanation in said(explorer)
        assert (explorer.moment.step, explorer.viewing.question) == (step, question)
        quiz.go_on()
    assert said(explorer) == "Your score: 8 of 10 right."


def test_going_back_gives_the_score_and_then_the_search_as_it_was():
    explorer = explorer_on(BoardTree(position("XO./.../...")))
    explorer.skip(1)
    trace, step = explorer.trace, explorer.step
    explorer.start_quiz()
    explorer.choose()
    assert explorer.title() == "Alpha-beta, on a tree for the quiz"
    question = explorer.quiz.question
    explorer.quiz.pick(question.choices.index(question.answer))
    explorer.go_back()
    assert said(explorer) == "Your score: 1 of 1 right."
    explorer.go_back()
    assert (explorer.mode, explorer.trace, explorer.step) == (ExplorerMode.STEPPING, trace, step)
