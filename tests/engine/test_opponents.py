import random
from itertools import pairwise

import pytest

from tests.reference import brute_force, random_position, signed
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.opponents import Level, foresee, opponent_move
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import Rules


def game(x, o, seed):
    current = Position()
    moves = []
    while not current.finished:
        level = x if current.turn is Player.X else o
        moves.append(opponent_move(level, current, Engine(), seed).cell)
        current = current.play(moves[-1])
    return tuple(moves), current.winner


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(misere=True), Rules(4, 4, 3), Rules(4, 4, 3, True)]
)
def test_a_level_sees_exactly_what_is_within_its_sight(rules):
    rng = random.Random(5)
    for _ in range(25):
        start = random_position(rng, rules, rng.randint(2, 6))
        for move, plies in brute_force(start).items():
            for sight in filter(None, (level.sight for level in Level)):
                seen = foresee(start, move, sight, Engine())
                assert signed(seen) == (plies if abs(plies) <= sight else 0)


@pytest.mark.slow
def test_each_level_loses_less_than_the_one_below_and_only_perfect_never_does():
    losses = [
        sum(game(Level.PERFECT, level, seed)[1] is Player.X for seed in range(200))
        + sum(game(level, Level.PERFECT, seed)[1] is Player.O for seed in range(200))
        for level in Level
    ]
    assert all(weaker > stronger for weaker, stronger in pairwise(losses))
    assert losses[-1] == 0


def test_games_vary_and_a_seed_repeats_one():
    games = [game(Level.HARD, Level.EASY, seed) for seed in range(20)]
    assert len(set(games)) > 15
    assert games == [game(Level.HARD, Level.EASY, seed) for seed in range(20)]
