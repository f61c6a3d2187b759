"""Each challenge can be met, and what its text says is so."""

from dataclasses import replace

import pytest

from tests.reference import brute_force, cell, position
from ttt_tui.engine.engine import Engine
from ttt_tui.engine.opponents import Level, opponent_move
from ttt_tui.engine.solver import never
from ttt_tui.game.position import Player, Position
from ttt_tui.game.threats import forks, threats
from ttt_tui.play.ladder import CHALLENGES, begin_challenge, challenge_met
from ttt_tui.play.match import Match


def wins(start, player, engine):
    if start.finished:
        return start.winner is player
    return engine.wins_within(start, player, start.empty.bit_count(), never)


def meets(key, start, engine):
    """Whether the person can meet a challenge from here, whatever the other side does."""
    me = CHALLENGES[key].start.turn
    return wins(start, me, engine) if CHALLENGES[key].score else not wins(start, me.other, engine)


def good_moves(key, names=None):
    start = CHALLENGES[key].start
    engine = Engine()
    moves = [move for move in start.moves if not names or start.rules.name(move) in names]
    return {start.rules.name(move) for move in moves if meets(key, start.play(move), engine)}


def played_out(match, choose):
    while not match.position.finished:
        reply = match.engine_to_move and match.engines_choice(60, Engine())
        match = match.play(reply.cell if reply else choose(match))
    return match


def can_be_met(match):
    """By trying every way to play against the opponent that the match's seed makes."""
    if match.position.finished:
        return challenge_met(match)
    if match.engine_to_move:
        return can_be_met(match.play(*match.engines_choice(60, Engine())))
    return any(can_be_met(match.play(move)) for move in match.position.moves)


@pytest.mark.parametrize("key", [k for k, c in CHALLENGES.items() if c.level is Level.PERFECT])
def test_a_challenge_against_perfect_can_be_met_against_every_defence(key):
    assert meets(key, CHALLENGES[key].start, Engine())


@pytest.mark.parametrize("key", [k for k, c in CHALLENGES.items() if c.level is not Level.PERFECT])
def test_a_beatable_level_can_be_beaten_from_a_corner_in_most_games(key):
    matches = [begin_challenge(Match(seed=seed), CHALLENGES[key]).play(0) for seed in range(20)]
    assert sum(map(can_be_met, matches)) >= 15


def test_easy_takes_a_win_but_blocks_only_by_chance_and_hard_blocks_and_stops_forks():
    def choices(level, text):
        return {opponent_move(level, position(text), Engine(), seed).cell for seed in range(60)}

    assert choices(Level.EASY, "XX./OO./X..") == {cell("c2")}
    assert choices(Level.EASY, "XX./.O./...") == set(position("XX./.O./...").moves)
    assert choices(Level.HARD, "XX./.O./...") == {cell("c1")}
    assert choices(Level.HARD, "X../.O./..X") == {1, 3, 5, 7}
    # Every answer to a corner but the centre loses to a threat and then a fork.
    assert choices(Level.HARD, "X../.../...") == set(range(1, 9))
    assert set(brute_force(position("X../.../...")).values()) == {0, -6}


def test_the_replies_that_hold_each_opening():
    start = Position()
    assert [sum(line >> at & 1 for line in start.rules.lines) for at in (4, 0, 1)] == [4, 3, 2]
    assert good_moves("centre") == {"a1", "c1", "a3", "c3"}
    assert good_moves("corner") == {"b2"}
    assert good_moves("edge") == {"a1", "c1", "b2", "b3"}  # These are the lines through b1.


def test_two_forks_are_met_by_a_threat_whose_block_gives_no_fork():
    start = position("X../.O./..X")
    assert len(forks(start, Player.X)) == 2
    for move, plies in brute_force(start).items():
        [block] = threats(start.play(move), Player.O)
        assert (plies == 0) == (len(threats(start.play(move).play(block), Player.X)) < 2)


def test_the_centre_and_then_the_opposite_cell_never_loses_at_misere():
    def winners(start):
        if start.finished:
            return {start.winner}
        replies = [(start.play(move), 8 - move) for move in start.moves]
        return set().union(*(winners(p if p.finished else p.play(m)) for p, m in replies))

    assert winners(CHALLENGES["misere"].start.play(4)) == {None, Player.X}


@pytest.mark.parametrize(
    ("text", "k"), [(".XX./..../O...", 3), (".XXX./...../O..../...../O....", 4)]
)
def test_a_run_with_both_ends_free_cannot_be_stopped(text, k):
    start = position(text, k)
    assert (len(threats(start, Player.X)), wins(start, Player.X, Engine())) == (2, True)


def test_only_the_cells_diagonally_next_to_the_centre_hold_5x5():
    assert good_moves("hold-5x5") == {"b2", "d2", "b4", "d4"}


def test_6x5_is_won_from_the_middle_and_one_slow_move_gives_it_away():
    assert good_moves("grand", {"c3", "d3", "b3", "a1"}) == {"c3", "d3"}


def test_a_challenge_counts_only_when_it_is_met_without_help():
    match = begin_challenge(Match(), CHALLENGES["wide"])
    won = played_out(match, lambda match: Engine().choose(match.position).cell)
    assert challenge_met(won)
    assert challenge_met(won.with_help())  # Help after the end is the review.
    assert not challenge_met(won.undo().redo())
    assert not challenge_met(replace(won, assisted=True))
    assert not challenge_met(played_out(match, lambda match: match.position.moves[0]))
    assert (won.rematch().challenge, won.rematch().assisted) == ("wide", False)
