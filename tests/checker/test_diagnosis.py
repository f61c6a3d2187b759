"""A usual mistake is named when the answers fit it, and not otherwise."""

import random
import runpy

import pytest

from tests.checker.checking import ENGINES, changed
from ttt_tui.checker.asking import Play
from ttt_tui.checker.diagnosis import diagnose as diagnose_play
from ttt_tui.checker.host.specification import board_of
from ttt_tui.engine.faults import Fault, FaultKind, legal
from ttt_tui.engine.judgement import judge, right_moves

sighted = runpy.run_path(str(ENGINES / "class" / "sighted.py"))["minimax"]
CRASH = Fault(FaultKind.EXCEPTION, "IndexError")


def diagnose(answers):
    return diagnose_play(Play(answers, judge(answers)))


def answers_of(minimax):
    pairs = {at: minimax(board_of(at)) for at in right_moves()}
    return {at: legal(at, 3 * row + column) for at, (row, column) in pairs.items()}


def right_except(where, answer):
    return {at: answer(at) if where(at) else min(right) for at, right in right_moves().items()}


def test_no_limit_on_depth_is_claimed_from_the_answers_alone():
    assert diagnose(answers_of(lambda board: sighted(board, 2))) is None


@pytest.mark.parametrize(
    ("bug", "start"),
    [
        (
            ("max if player(board) == X else min", "min if player(board) == X else max"),
            "It always picks",
        ),
        (("return choose(board)(sorted", "return max(sorted"), "It is always right for X"),
    ],
)
def test_minimising_in_place_of_maximising(bug, start):
    exec(changed(*bug), names := {})
    assert diagnose(answers_of(names["minimax"])).startswith(start)


@pytest.mark.parametrize("answer", [lambda at: at.moves[0], lambda at: CRASH])
def test_one_side_alone(answer):
    answers = right_except(lambda at: at.turn == "X", answer)
    assert diagnose(answers) == "It is always right for O, and errs only for X."


def test_row_and_column_swapped():
    answers = {at: divmod(min(right), 3) for at, right in right_moves().items()}
    swapped = {at: legal(at, 3 * column + row) for at, (row, column) in answers.items()}
    assert "read as (column, row)" in diagnose(swapped)


def test_answers_that_fit_nothing_get_no_cause():
    rng = random.Random(1)
    for where, answer in [
        (lambda at: True, lambda at: rng.choice(at.moves)),
        (lambda at: True, lambda at: at.moves[0]),
        (lambda at: rng.random() < 0.02, lambda at: rng.choice(at.moves)),
        (lambda at: len(at.moves) == 1, lambda at: CRASH),
        (lambda at: False, None),
    ]:
        assert diagnose(right_except(where, answer)) is None
