import random
from functools import cache

import pytest

from tests.reference import cell, position, random_position
from ttt_tui.game.errors import ImpossibleError, UnreadableError
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import Rules, make_rules
from ttt_tui.game.symmetry import canonical, move_mask, symmetries


@cache
def reachable(start):
    return frozenset([start]).union(*(reachable(start.play(move)) for move in start.moves))


@cache
def games(start):
    return sum(games(start.play(move)) for move in start.moves) or 1


def test_the_published_counts():
    positions = reachable(Position())
    assert len(positions) == 5478
    assert sum(each.finished for each in positions) == 958
    assert len({canonical(each) for each in positions}) == 765
    assert games(Position()) == 255_168


@pytest.mark.parametrize(
    ("rules", "count"),
    [(Rules(), 8), (Rules(4, 3, 3), 14), (Rules(4, 3, 4), 3), (Rules(6, 6, 4), 54)],
)
def test_lines_are_counted_and_kept_by_every_symmetry(rules, count):
    assert len(set(rules.lines)) == len(rules.lines) == count
    for symmetry in symmetries(rules):
        assert {move_mask(line, symmetry) for line in rules.lines} == set(rules.lines)


def test_a_win_on_the_last_cell_is_no_tie():
    assert position("XOO/XOX/.XO").play(cell("a3")).winner is Player.X


def test_a_line_loses_in_misere_play():
    assert position("XXX/OO./...", misere=True).winner is Player.O


@pytest.mark.parametrize(
    ("text", "move", "cause"),
    [
        ("X../.../...", 0, "a1 is taken by X"),
        ("XXX/OO./...", 8, "the game is over"),
        (".../.../...", 9, "not on the board"),
        (".../.../...", -1, "not on the board"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(text, move, cause):
    with pytest.raises(ImpossibleError, match=cause):
        position(text).play(move)


def test_dead_means_that_no_way_of_playing_on_makes_a_line():
    rng = random.Random(1)
    larger = [random_position(rng, Rules(4, 4, 4), empty=5) for _ in range(40)]
    for each in [*reachable(Position()), *larger]:
        assert each.dead == all(later.winner is None for later in reachable(each))
    assert position("XOX/.../OXO").dead


@pytest.mark.parametrize(
    "text", ["X../.O./...", "X../.O./... O", "O../.../... X", "X.../..../...."]
)
def test_the_turn_is_written_only_when_o_began(text):
    assert str(position(text)) == text


@pytest.mark.parametrize(
    ("choices", "limits"),
    [
        ((2, 3), "from 3 to 6"),
        ((3, 7), "from 3 to 6"),
        ((3, 3, 4), "it is 3"),
        ((5, 4, 2), "3 to 5"),
    ],
)
def test_impossible_rules_state_the_limits(choices, limits):
    with pytest.raises(UnreadableError, match=limits):
        make_rules(*choices)


def test_k_defaults_to_the_smallest_of_the_sides_and_four():
    assert [make_rules(*size).k for size in [(3, 3), (6, 3), (4, 4), (6, 6)]] == [3, 3, 4, 4]
