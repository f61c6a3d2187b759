"""The rules of a game in progress, with no screen."""

import random
from contextlib import suppress

import pytest

from tests.play.playing import (
    ENGINE,
    LOSING_MOVES,
    answer,
    begun,
    findings_of,
    moves_of,
    play,
    play_perfectly,
    restarted,
)
from tests.reference import cell
from ttt_tui.engine.opponents import Level
from ttt_tui.game.errors import ImpossibleError, RefusedError
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import Rules
from ttt_tui.play.findings import Findings
from ttt_tui.play.in_progress import GameInProgress
from ttt_tui.play.ladder import CHALLENGES, challenge_met
from ttt_tui.play.match import Seats, Side
from ttt_tui.play.settings import Setup
from ttt_tui.play.status import call_words, game_status, kind_of_game, versus, welcome_lines
from ttt_tui.text.spans import text_of

WAYS_TO_HELP = [
    GameInProgress.ask_for_a_hint,
    GameInProgress.switch_scores,
    GameInProgress.switch_coach,
    GameInProgress.undo,
]


def status(game):
    return text_of(game_status(game, findings_of(game.match.game)))


def call(game):
    return call_words(game.call)


def in_a_challenge(**settings):
    game = begun(**settings)
    game.take_on(CHALLENGES["centre"])
    return play(game, "a1")


def practising(game):
    """Try the last move of a game again, as Enter on a mistake in Analyze does."""
    tree = game.match.tree
    game.begin(game.match.practise(tree.with_main(tree.main.until(4)), Level.PERFECT, coached=True))
    return game


# Moves.


def test_a_taken_cell_costs_no_turn_and_is_no_help():
    game = begun("a1 b2")
    before = game.match
    with pytest.raises(ImpossibleError, match="a1 is taken by X"):
        game.play(cell("a1"))
    assert game.match == before


def test_nobody_moves_for_the_engine_or_after_the_end():
    with pytest.raises(RefusedError, match="not your move"):
        begun("a1").play(cell("b2"))
    with pytest.raises(RefusedError, match="game is over"):
        play(begun(), LOSING_MOVES).play(cell("c3"))


def test_undo_goes_back_to_your_turn_and_loses_nothing():
    game = play(begun(), "a1 b1")
    game.undo()
    assert moves_of(game) == "a1 b2"
    game.undo()
    with pytest.raises(RefusedError, match="nothing to undo"):
        game.undo()
    game.redo()
    game.redo()
    assert moves_of(game) == "a1 b2 b1 c1"
    game.undo()
    play(game, "c3")
    assert game.match.tree.variations == ((0, 4, 1, 2),)
    assert game.refusal("redo") == "There is nothing to redo."


def test_a_dead_position_can_be_ended_as_a_draw_and_no_other():
    game = begun(position="XOX/.../OXO")
    assert status(game) == "Your move. Nobody can win any more. = ends the game."
    game.end_as_a_draw()
    assert game.match.tally == {None: 1}
    with pytest.raises(RefusedError):
        begun("a1 b2").end_as_a_draw()


def test_an_undo_while_watching_pauses_the_game():
    game = answer(answer(begun(side="none")))
    game.undo()
    assert len(answer(game).match.game.moves) == 1
    assert "Paused, with O to move." in status(game)
    game.switch_pause()
    assert len(answer(game).match.game.moves) == 2


# The tally.


def test_the_tally_goes_on_through_rematches():
    game = play(begun(), LOSING_MOVES)
    game.rematch()
    play_perfectly(game).rematch()
    names = {Player.X: "You", Player.O: "Perfect"}
    assert text_of(versus(names, game.match.tally)) == "You (X) 0 – 1 Perfect (O), 1 draw"


def test_a_result_that_is_undone_leaves_the_tally():
    game = play(begun(), LOSING_MOVES)
    assert game.match.tally == {Player.O: 1}
    game.undo()
    assert game.match.tally == {}


@pytest.mark.parametrize(
    ("setup", "losses"),
    [
        (Setup(), 1),
        (Setup(seats=Seats(Side.X, Level.EASY)), 0),
        (Setup(Position(Rules(misere=True))), 0),
    ],
)
def test_the_tally_goes_on_only_with_the_same_seats_and_rules(setup, losses):
    game = play(begun(), LOSING_MOVES)
    game.new_game(setup)
    assert game.match.tally.get(Player.O, 0) == losses


# Hints and the coach.


def test_a_hint_gives_the_idea_and_then_the_move():
    game = begun(position="XO./.X./..O", scores=False)
    findings = findings_of(game.match.game)
    assert game.hint(findings) is None
    game.ask_for_a_hint()
    assert game.hint(findings) == ("Hint: You can make two threats at once.", None)
    assert game.explained_move(findings) is None
    game.ask_for_a_hint()
    assert game.hint(findings) == ("Hint: a2 wins in 2.", cell("a2"))
    assert game.explained_move(findings).last_move == cell("a2")
    assert game.match.assisted
    assert play(game, "a2").hint(findings) is None


def test_the_coach_speaks_only_after_a_mistake_and_before_the_reply():
    game = play(begun("a1", side="o", coach=True), "b1")
    assert (call(game), moves_of(game)) == ("Careful: b1 throws away the draw.", "a1 b1")
    assert not game.shows_scores
    with pytest.raises(RefusedError, match="Take your move back"):
        game.play(cell("c3"))
    game.undo()
    assert len(play(game, "b2").match.game.moves) == 3


def test_playing_on_lets_the_mistake_stand():
    game = play(begun("a1", side="o", coach=True), "b1")
    game.play_on()
    assert len(answer(game).match.game.moves) == 3
    game.undo()
    game.redo()
    assert answer(game).call is None


def test_the_coach_does_not_show_the_win_that_was_missed():
    game = play(begun("a1 b1", coach=True), "c1")
    assert call(game) == "Careful: c1 throws away a win."
    assert game.explained_move(findings_of(game.match.game)) is None


def test_a_call_stands_after_undo_and_redo_and_after_a_restart(home):
    game = play(begun("a1", side="o", coach=True), "b1")
    game.undo()
    game.redo()
    for each in (answer(game), restarted(game, home)):
        assert (each.call.cell, moves_of(each)) == (cell("b1"), "a1 b1")


@pytest.mark.parametrize("moves", ["a1 a2 b1 c2", "b2 a1 c3 b1 a3 c2"], ids=["lost", "drawn"])
def test_in_misere_completing_your_own_line_is_called_and_can_be_taken_back(home, moves):
    game = play(begun(moves, misere=True, coach=True), "c1")
    for each in (restarted(game, home), game):
        assert call(each) == "Careful: c1 completes your own line."
        assert (each.match.over, each.match.tally) == (False, {})
    game.undo()
    assert moves_of(game) == moves
    play(game, "c1").play_on()
    assert game.match.tally == {Player.O: 1}


def test_in_misere_a_line_that_cannot_be_avoided_is_not_called():
    game = play(begun(position="XX./OOX/XOO", misere=True, coach=True), "c1")
    assert (game.call, game.match.over) == (None, True)


def test_sending_the_coach_away_lets_its_call_go():
    game = play(begun("a1", side="o", coach=True), "b1")
    game.switch_coach()
    assert (game.call, game.engine_may_move, game.shows_scores) == (None, True, True)


# Help, and the ladder.


@pytest.mark.parametrize(
    ("settings", "is_help"),
    [({}, True), ({"scores": False}, False), ({"scores": False, "coach": True}, True)],
)
def test_a_move_with_the_scores_or_the_coach_has_had_help(settings, is_help):
    assert play(begun(**settings), "b2").match.assisted == is_help


@pytest.mark.parametrize("settings", [{}, {"coach": True}])
def test_a_challenge_begins_without_help_whatever_the_settings(home, settings):
    game = restarted(in_a_challenge(**settings), home)
    assert (game.shows_scores, game.coached) == (False, False)
    assert challenge_met(play_perfectly(game).match)


@pytest.mark.parametrize("ask", WAYS_TO_HELP, ids=lambda ask: ask.__name__)
def test_every_way_to_help_warns_first_and_then_the_challenge_does_not_count(home, ask):
    game = in_a_challenge()
    before = (game.match, game.settings)
    with pytest.raises(RefusedError, match="will not count for the ladder"):
        ask(game)
    assert (game.match, game.settings) == before
    ask(game)
    assert kind_of_game(restarted(game, home).match).text == "Challenge, not counted"
    assert not challenge_met(play_perfectly(restarted(game, home)).match)


def test_a_warning_holds_only_for_the_position_in_which_it_was_given():
    game = in_a_challenge()
    for names in ("", "b3"):
        with pytest.raises(RefusedError):
            play(game, names).ask_for_a_hint()
    assert not game.match.assisted


# Practice.


def test_practice_says_so_counts_for_nothing_and_has_a_way_back(home):
    game = play(begun(), "a1 b1 a3")
    live = game.match
    practising(game)
    for each in (restarted(game, home), game):
        assert (kind_of_game(each.match).text, each.coached) == ("Practice", True)
        assert play_perfectly(each).match.tally == {}
        assert (each.real_match.id, each.real_match.game) == (live.id, live.game)


def test_practice_within_practice_leads_back_to_the_first_game():
    game = play(begun(level="hard"), "a1 b1 a3")
    live = game.match
    practising(practising(game))
    assert game.next_setup.seats == live.seats
    assert game.real_match == live


# The first run.


def test_the_welcome_stays_until_the_first_move_and_never_comes_back(home):
    game = begun()
    assert game.shows_the_welcome
    game = restarted(play(game, "b2"), home)
    game.rematch()
    assert not game.shows_the_welcome


@pytest.mark.parametrize(
    ("options", "is_said"),
    [({}, True), ({"level": "hard"}, False), ({"position": "XO./.../..."}, False)],
)
def test_the_welcome_calls_the_opponent_unbeatable_only_where_it_is(options, is_said):
    sentence = text_of(welcome_lines(begun(**options).match)[0])
    assert ("can't be beaten" in sentence) == is_said


# Any order of requests.


@pytest.mark.parametrize("key", ["centre", "misere"])
def test_a_challenge_never_counts_once_anything_has_helped(key):
    dice = random.Random(key)
    requests = [*WAYS_TO_HELP, GameInProgress.redo, GameInProgress.end_as_a_draw]
    met = 0
    for _ in range(100):
        game = begun(scores=dice.random() < 0.5, coach=dice.random() < 0.5)
        game.take_on(CHALLENGES[key])
        was_helped = False
        while not game.match.over:
            with suppress(RefusedError):
                if game.call:
                    game.play_on()
                elif dice.random() < 0.5:
                    dice.choice(requests)(game)
                else:
                    game.play(ENGINE.choose(game.match.position).cell)
            answer(game)
            sees = game.shows_scores or game.coached or game.hint(Findings()) or game.match.undone
            was_helped |= bool(sees) and not game.match.over
        assert not (was_helped and challenge_met(game.match))
        met += challenge_met(game.match)
    assert 0 < met < 100
