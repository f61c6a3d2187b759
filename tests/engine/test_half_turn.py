import random
from functools import cache

import pytest

from tests.reference import brute_force, cell, random_position
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.half_turn import half_turn_moves, holds_by_half_turn
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import SIDES, Rules

BOARDS = [
    Rules(width, height, k, misere=True)
    for width in SIDES
    for height in SIDES
    for k in range(3, max(width, height) + 1)
]


@cache
def copying_can_lose(start):
    """Tries every move against a player who answers with its image."""
    for move in start.moves:
        if not (after := start.play(move)).finished:
            answered = after.play(start.rules.size - 1 - move)
            if answered.winner is start.turn or copying_can_lose(answered):
                return True
    return False


@pytest.mark.parametrize("rules", [r for r in BOARDS if r.size <= 15], ids=str)
def test_the_proof_holds_just_where_copying_from_the_start_never_loses(rules):
    start = Position(rules).play(rules.size // 2) if rules.size % 2 else Position(rules)
    assert holds_by_half_turn(start) != copying_can_lose(start)


def test_the_centre_of_5x5_is_safe_unless_k_is_3():
    safe = {k: half_turn_moves(Position(Rules(5, 5, k, misere=True))) for k in (3, 4, 5)}
    assert safe == {3: [], 4: [12], 5: [12]}
    game = Position(Rules(5, 5, 3, misere=True))
    for name in ("c3", "a3", "e3", "b3", "d3"):
        game = game.play(cell(name, 5))
    assert game.winner is Player.O


def test_a_move_that_the_proof_allows_never_loses():
    rng = random.Random(1)
    allowed = 0
    for _ in range(400):
        rules = rng.choice([r for r in BOARDS if r.size <= 16])
        start = random_position(rng, rules, rng.choice([3, 5]))
        for move in half_turn_moves(start):
            assert brute_force(start)[move] >= 0, start
            allowed += 1
    assert allowed > 10


def test_it_proves_nothing_in_ordinary_play():
    assert not holds_by_half_turn(Position(Rules(4, 4, 3)))


@pytest.mark.parametrize("rules", [r for r in BOARDS if r.size % 2 == 0 or r.k > 3], ids=str)
def test_with_no_time_to_think_perfect_never_loses(rules):
    rng = random.Random(str(rules))
    engine = Engine()
    game = Position(rules)
    perfect = Player.X if rules.size % 2 else Player.O
    while not game.finished:
        if game.turn is perfect:
            game = game.play(engine.choose(game, lambda: True).cell)
        else:
            children = [game.play(move) for move in game.moves]
            game = rng.choice([child for child in children if not child.winner] or children)
    assert game.winner is not perfect.other


def test_the_search_needs_no_time_to_prove_that_the_first_player_has_no_win():
    start = Position(Rules(6, 6, 4, misere=True))
    assert not Engine().wins_within(start, Player.X, 36, lambda: True)


def test_perfect_prefers_a_proven_win_to_copying():
    rng = random.Random(2)
    preferred = 0
    for _ in range(600):
        start = random_position(rng, Rules(4, 3, 3, misere=True), rng.choice([5, 7]))
        for move in half_turn_moves(start):
            truth = brute_force(start)
            if truth[move] == 0 < max(truth.values()):
                assert truth[Engine().choose(start).cell] > 0
                preferred += 1
    assert preferred
