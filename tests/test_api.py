import doctest
from functools import cache, reduce

import numpy as np
import pytest

import ttt_tui


def test_analyze():
    analysis = ttt_tui.analyze("XXO/OX./O..")
    assert (analysis.score, analysis.best) == (1, ("b3", "c3"))
    moves = [(move.cell, move.score, move.plies) for move in analysis.moves]
    assert moves == [("c2", 1, 3), ("b3", 1, 1), ("c3", 1, 1)]


def test_options_and_other_spellings():
    assert ttt_tui.analyze(".........", misere=True).best == ("b2",)
    assert ttt_tui.analyze("X../.O./...", first="o").turn == "O"
    assert ttt_tui.analyze("." * 12, size="4x3", k=3).plies == 7
    assert (
        ttt_tui.analyze([[2, 0, 0], [0, 0, 0], [0, 0, 0]], marks="2,1,0").position == "X../.../..."
    )


@pytest.mark.parametrize(
    ("position", "options", "error"),
    [
        ("nachos", {}, ttt_tui.UnreadableError),
        (None, {}, ttt_tui.UnreadableError),
        (".........\nX........", {}, ttt_tui.UnreadableError),
        (".........", {"k": 4}, ttt_tui.UnreadableError),
        (".........", {"k": "3"}, ttt_tui.UnreadableError),
        (".........", {"first": "y"}, ttt_tui.UnreadableError),
        ("XX./.../...", {}, ttt_tui.ImpossibleError),
    ],
)
def test_bad_input_raises_a_value_error(position, options, error):
    with pytest.raises(error) as raised:
        ttt_tui.analyze(position, **options)
    assert isinstance(raised.value, ValueError)


def test_a_position_is_an_immutable_value():
    position = ttt_tui.position("XXO/OX./O..")
    assert (position.turn, position.moves) == ("X", ("c2", "b3", "c3"))
    assert position.cells == ("X", "X", "O", "O", "X", None, "O", None, None)
    won = position.play("c3")
    assert (won.winner, won.finished, won.moves) == ("X", True, ())
    assert (position.winner, position.finished) == (None, False)
    assert len({position, ttt_tui.position("xxo ox. o.."), won}) == 2
    with pytest.raises(AttributeError):
        position.turn = "O"


@pytest.mark.parametrize("move", ["c1", "C1", 2, (0, 2), [0, 2], np.int64(2)], ids=repr)
def test_a_move_is_a_name_an_index_or_a_pair(move):
    assert str(ttt_tui.position().play(move)) == "..X/.../..."


@pytest.mark.parametrize("move", ["5", "d1", "a1", 9, -1, True, 1.0, (3, 0), (-1, 0), None, ""])
def test_a_doubtful_or_illegal_move_is_refused(move):
    with pytest.raises(ttt_tui.InputError):
        ttt_tui.position("X../.../...").play(move)


def test_a_position_keeps_its_rules():
    position = ttt_tui.position(size="4x3", misere=True, first="o").play((2, 3))
    assert eval(repr(position)) == ttt_tui.position(position) == position
    assert ttt_tui.analyze(ttt_tui.position(misere=True)).best == ("b2",)


def test_optimal_has_the_slower_wins_too():
    assert ttt_tui.analyze("XXO/OX./O..").optimal == ("c2", "b3", "c3")
    assert ttt_tui.analyze("X../.../...").optimal == ("b2",)


def test_a_bot_written_with_positions_alone_can_pass():
    @cache
    def score(position):
        moves = [-score(position.play(move)) for move in position.moves]
        return max(moves, default=-1 if position.winner else 0)

    grade = ttt_tui.grade(lambda at: min(at.moves, key=lambda move: score(at.play(move))))
    assert (grade.passed, grade.positions, grade.wrong, grade.errors) == (True, 4520, 0, 0)
    assert grade.shortest_loss is None


def test_the_shortest_loss_is_a_game_that_ends_in_a_win():
    grade = ttt_tui.grade(lambda position: position.moves[0], side="o")
    assert (grade.passed, grade.positions) == (False, 2097)
    assert reduce(ttt_tui.Position.play, grade.shortest_loss, ttt_tui.position()).winner == "X"


@pytest.mark.parametrize(
    ("bot", "cause"), [(lambda _: 1 / 0, "ZeroDivisionError"), (lambda _: None, "is no move")]
)
def test_a_crash_or_an_illegal_answer_is_an_error(bot, cause):
    grade = ttt_tui.grade(bot)
    assert (grade.passed, grade.wrong, grade.errors) == (False, 0, 4520)
    assert cause in grade.first_error


def test_the_bot_in_the_docstring():
    [example] = doctest.DocTestFinder().find(ttt_tui.grade, globs={})
    results = doctest.DocTestRunner().run(example)
    assert results.attempted > 0
    assert results.failed == 0
