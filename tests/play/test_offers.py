"""What the result offers after a game."""

from tests.play.playing import LOSING_MOVES, begun, findings_of, play, play_perfectly
from ttt_tui.engine.opponents import Level
from ttt_tui.play.ladder import CHALLENGES, LADDER
from ttt_tui.play.offers import offers_after


def offers(game):
    review = findings_of(game.match.game).review(game.match.game)
    return dict(offers_after(game.match, review))


def test_after_a_loss_come_the_review_and_an_opponent_that_can_be_beaten():
    found = offers(play(begun(), LOSING_MOVES))
    assert list(found) == ["See where it was lost", "Play Easy, who can lose", "Climb the ladder"]
    assert found["Play Easy, who can lose"].seats.level is Level.EASY


def test_after_a_draw_comes_a_board_on_which_you_can_win():
    game = play_perfectly(begun())
    game.new_game(offers(game)["Try 4×3, where you can win"])
    assert play_perfectly(game).match.position.winner is game.match.seats.lone_human


def test_after_a_win_comes_the_next_level():
    found = offers(play_perfectly(begun("a1 b1", level="easy")))
    assert next(iter(found)) == "Move up to Medium"


def test_a_missed_win_is_pointed_out():
    assert "See where a win was missed" in offers(play_perfectly(begun("a1 b1 c1 b2")))


def test_a_challenge_leads_to_the_next_once_it_is_met():
    game = begun()
    centre = CHALLENGES["centre"]
    game.take_on(centre)
    assert offers(play_perfectly(play(game, "b1")))["Try it again"] is centre
    game.rematch()
    assert offers(play_perfectly(game))["Take the next challenge"] is LADDER[centre.number]
