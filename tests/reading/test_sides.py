"""A stated side to move is honoured, or refused where its meaning is unsure."""

import pytest

from tests.reading.test_reader import B, readings
from ttt_tui.game.errors import ImpossibleError
from ttt_tui.reading.positions import TurnError

GRID = "X . .\n. O .\n. . ."


def turns(text):
    return [type(each.error) if each.error else each.position.turn for each in readings(text)]


def with_fields(fields):
    return f'{{"board": "{B}", {fields}}}'


@pytest.mark.parametrize(
    "text",
    [f"{title}\n{GRID}" for title in ("O to move:", "Turn: O", "# O's turn", "Noughts to play")]
    + [with_fields(f'"{name}": "O"') for name in ("next", "currentPlayer", "to_move")]
    + [with_fields('"xIsNext": false'), with_fields('"meta": {"turn": "O"}')]
    + [f"O to move: {B}", f"board,turn\n{B},O", '{"board": [1,0,0,0,-1,0,0,0,0], "next": -1}'],
)
def test_a_sure_side_is_honoured(text):
    assert turns(text) == ["O"]


@pytest.mark.parametrize(
    "text",
    [f"{title}\n{GRID}" for title in ("Player O", "Your move, O", "Player 2 to move")]
    + [with_fields('"player": "O"'), with_fields('"currentPlayer": "Ann"'), f"board,player\n{B},O"],
)
def test_an_unsure_side_is_refused(text):
    assert turns(text) == [TurnError]


@pytest.mark.parametrize(
    "text",
    [f"X against O\n{GRID}", with_fields('"turn": 3'), with_fields('"winner": "O"')]
    + [with_fields('"player": "X"'), with_fields('"next": [0, 2]')],
)
def test_other_words_leave_the_turn_with_x(text):
    assert turns(text) == ["X"]


def test_an_unsure_side_does_not_matter_where_the_marks_show_the_turn():
    assert turns("board,player\nX../.../...,X\nO../.../...,O") == ["O", "X"]


def test_a_sure_side_that_the_marks_deny_is_impossible():
    assert turns("X to move\nX../.../...") == [ImpossibleError]


def test_a_side_is_sure_for_one_board_alone():
    assert turns(f"O to move\n{B}\n{B}\nX to move\n{B}") == ["O", TurnError, "X"]
    assert turns('{"xIsNext": false, "boards": ["XO./.../O..", "X../.../..."]}') == ["X", "O"]
