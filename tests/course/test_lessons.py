"""The lessons' own content: its answers, its figures and its words."""

import random
import re
from math import inf

import pytest

from tests.reference import brute_force, cell
from ttt_tui.course import minimax
from ttt_tui.course.exercises.estimates import trained
from ttt_tui.course.lesson import LESSONS
from ttt_tui.course.pictures import BoardPicture
from ttt_tui.engine.engine import table_for
from ttt_tui.explorer.methods import MINIMAX, recorded
from ttt_tui.explorer.solution import USUAL_LIMITS, Solution
from ttt_tui.explorer.trees import BoardTree, NumberTree, random_numbers
from ttt_tui.game.position import Position
from ttt_tui.game.rules import CLASSIC

STEPS = [step for lesson in LESSONS for step in lesson.steps]
lessons = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)

ANSWERS = {
    "who-won": ["O", "a draw", "not over", "+1", "−1", "a3"],
    "max-and-min": ["5", "4", "3", "2", "3", "−1", "0", "c2"],
    "the-recursion": ["5", "4", "3", "2", "5", "3", "7"],
    "skipping": ["skip", "look", "skip", "3", "2", "skip", "8", "10"],
    "solving-it-once": ["X c3, O b2, X a1", "4", "−1", "+1", "c1 b2 a3", "a2 b2 a3 c3"],
    "too-large": ["3", "b2", "c1", "c3", "b3", "c1"],
    "write-your-own": ["O", "(1, 0)", "b3", "True", "-1", "0", "(2, 1)"],
}
"""The answers to each step's first form, worked out apart from the exercises."""


@lessons
def test_the_engine_gives_the_known_answers(lesson):
    answers = [" ".join(step.forms[0].exercise.answers) for step in lesson.steps]
    assert answers == ANSWERS[lesson.key]


@lessons
def test_every_form_can_be_answered_rightly_and_wrongly(lesson):
    for step in lesson.steps:
        assert len(step.forms) > 1
        for form in step.forms:
            assert 0 < len(form.exercise.answers) < len(form.exercise.choices), form.say


@lessons
def test_a_board_that_is_played_on_has_x_to_move_if_it_shows_scores(lesson):
    """Values in the course are for X, and a score is for whoever moves."""
    for form in (form for step in lesson.steps for form in step.forms):
        for feedback in form.exercise.feedback.values():
            if isinstance(feedback.picture, BoardPicture) and feedback.picture.scores:
                assert feedback.picture.position.turn == "X"


def texts_of(step):
    for form in step.forms:
        yield from (form.say, form.hint, form.exercise.question)
        yield from (frame.moment.narration() for frame in form.exercise.frames)
        yield from (feedback.explanation for feedback in form.exercise.feedback.values())


def test_no_step_uses_a_word_before_it_is_explained():
    for index, step in enumerate(STEPS):
        said = step.forms[0].say
        for term in step.terms:
            pattern = {"leaf": "lea(f|ves)", "ply": "pl(y|ies)"}.get(term, re.escape(term))
            pattern = rf"(?i)(?<![a-z-]){pattern}(s|es|ren)?(?![a-z-])"
            assert re.search(pattern, said), f"{term!r} is not in its own step"
            for text in (text for earlier in STEPS[:index] for text in texts_of(earlier)):
                assert not re.search(pattern, text), f"{term!r} comes too soon, in: {text}"


def test_the_figures_in_the_text_are_the_engine_s():
    tree = BoardTree(Position())
    figures = {
        Solution(tree, inf, USUAL_LIMITS).size(tree.root),
        recorded(tree).nodes,
        len(list(table_for(CLASSIC).positions())),
        trained("net", 500).stored,
    }
    texts = [step.forms[0].say for step in STEPS]
    texts += [paragraph for lesson in LESSONS for paragraph in lesson.ending]
    written = re.findall(r"\d[\d,]+\d", " ".join(texts))
    assert {int(figure.replace(",", "")) for figure in written} == figures


def test_the_short_search_and_the_net_each_miss_a_win_as_their_steps_say():
    steps = LESSONS[5].steps
    for form in steps[1].forms:
        assert all("is a best move" in each.explanation for each in form.exercise.feedback.values())
    for form in (*steps[2].forms, *steps[5].forms):
        assert all("not the best" in each.explanation for each in form.exercise.feedback.values())


def test_the_code_that_is_shown_makes_the_calls_that_were_recorded(monkeypatch):
    visited = []
    is_leaf = minimax.is_leaf
    monkeypatch.setattr(minimax, "is_leaf", lambda node: visited.append(node) or is_leaf(node))
    dice = random.Random(1)
    for _ in range(30):
        visited.clear()
        lists = random_numbers(3, 3, dice)
        value = minimax.minimax(lists, True)
        trace = recorded(NumberTree(lists), MINIMAX)
        assert (value, len(visited)) == (trace.value, trace.nodes)


def test_what_is_said_of_each_move_agrees_with_a_brute_force():
    claims = {"X has won": [1], "X wins whatever": [3, 5, 7], "ends in a draw": [0]}
    claims |= {"and wins": [-2], "can then force": [-4, -6]}
    checked = 0
    for form in (form for step in STEPS for form in step.forms):
        for feedback in form.exercise.feedback.values():
            for cells, outcome in re.findall(
                r"After ([^X]*?), ([^.]*is worth)", feedback.explanation
            ):
                plies = brute_force(form.exercise.picture.position)
                [allowed] = (each for claim, each in claims.items() if claim in outcome)
                assert all(plies[cell(name)] in allowed for name in re.findall(r"[abc]\d", cells))
                checked += 1
    assert checked > 50
