import pytest

from tests.reference import brute_force, position, score_file
from ttt_tui.engine.engine import Engine, table_for
from ttt_tui.game.game import Game
from ttt_tui.game.rules import CLASSIC
from ttt_tui.play.review import Turn, review_game


def sign(plies):
    return (plies > 0) - (plies < 0)


def brute_force_of_all():
    return ((start, brute_force(start)) for start in table_for(CLASSIC).positions() if start.moves)


@pytest.mark.parametrize(
    "source",
    [brute_force_of_all, pytest.param(lambda: score_file("3x3k3"), marks=pytest.mark.slow)],
    ids=["own", "shared"],
)
def test_every_distinct_move_is_marked_as_the_scores_say(source):
    count = 0
    for start, moves in source():
        analysis = table_for(CLASSIC).look_up(start)
        top = max(map(sign, moves.values()))
        for move, plies in moves.items():
            turn = Turn(1, move, analysis)
            count += 1
            assert (turn.before, turn.after) == (top, sign(plies))
            assert turn.better == tuple(
                other for other in moves if sign(moves[other]) > sign(plies)
            )
            assert turn.mistake == (sign(plies) < top)
            assert bool(turn.faster) == any(0 < other < plies for other in moves.values())
    assert count == 16_167


def test_a_review_that_was_stopped_blames_no_move_without_a_proof():
    game = Game(position("/".join(["......"] * 6), misere=True), (0, 1))
    *_, review = review_game(game, Engine(), lambda: True)
    assert review.decisive is None
    assert [(turn.before, turn.mistake) for turn in review.turns] == [(None, False)] * 2
