import pytest

from tests.reference import brute_force, cell, position, score_file, signed_moves
from ttt_tui.engine.engine import table_for
from ttt_tui.engine.value import Value
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import CLASSIC, Rules

TABLE = table_for(CLASSIC)


@pytest.mark.parametrize("first", [Player.X, pytest.param(Player.O, marks=pytest.mark.slow)])
@pytest.mark.parametrize("misere", [False, True])
def test_every_move_agrees_with_brute_force(first, misere):
    table = table_for(Rules(misere=misere))
    unfinished = [each for each in table.positions(first) if not each.finished]
    assert len(unfinished) == 4520
    for each in unfinished:
        assert signed_moves(table.look_up(each)) == brute_force(each)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["3x3k3", "3x3k3-misere", "4x3k3"])
def test_every_move_agrees_with_the_reference_scores(name):
    for start, moves in score_file(name):
        assert signed_moves(table_for(start.rules).look_up(start)) == moves


@pytest.mark.parametrize("first", [Player.X, pytest.param(Player.O, marks=pytest.mark.slow)])
@pytest.mark.parametrize("side", Player)
def test_perfect_play_never_loses_and_never_misses_a_win(first, side):
    def ends(current, must_win):
        if current.finished:
            assert current.winner is side or (current.winner is None and not must_win)
            return 1
        if current.turn is side:
            winning = max(brute_force(current).values()) > 0
            return ends(current.play(TABLE.choose(current).cell), must_win or winning)
        return sum(ends(current.play(move), must_win) for move in current.moves)

    assert ends(Position(turn=first), must_win=False) > 50


def test_the_choice_is_the_fastest_win_the_slowest_loss_or_the_trickiest_draw():
    def traps(start, move):
        return sum(plies < 0 for plies in brute_force(start.play(move)).values())

    for each in [each for each in TABLE.positions() if not each.finished][::5]:
        moves = brute_force(each)
        chosen = TABLE.choose(each).cell
        if wins := [plies for plies in moves.values() if plies > 0]:
            assert moves[chosen] == min(wins)
        elif draws := [move for move, plies in moves.items() if plies == 0]:
            assert chosen in draws
            assert traps(each, chosen) == max(traps(each, move) for move in draws)
        else:
            assert moves[chosen] == min(moves.values())


@pytest.mark.parametrize(
    ("text", "best"),
    [("XXO/OX./O..", "b3 c3"), ("XO./.X./...", "c3"), (".../.OX/.X.", "c1 a3 c3")],
)
def test_positions_that_other_programs_got_wrong(text, best):
    cells = tuple(map(cell, best.split()))
    assert TABLE.look_up(position(text)).best == cells
    assert TABLE.choose(position(text)).cell in cells


@pytest.mark.parametrize("first", Player)
def test_the_engine_draws_against_itself(first):
    current = Position(turn=first)
    while not current.finished:
        current = current.play(TABLE.choose(current).cell)
    assert current.winner is None


def test_a_finished_position_is_scored_for_the_side_that_would_move():
    assert TABLE.look_up(position("XXX/OO./...")).value == Value(-1, 0)
    assert TABLE.look_up(position("XOX/XXO/OXO")).value == Value(0, None)
