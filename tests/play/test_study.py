"""The analysis board, with no screen."""

import pytest

from tests.play.playing import begun, findings_of
from tests.reference import cell
from ttt_tui.engine.ranking import ranked_moves
from ttt_tui.game.position import Player
from ttt_tui.play.findings import Findings
from ttt_tui.play.study import Study, study_note, study_status
from ttt_tui.text.spans import text_of

LOST_BY_O = "a1 b1 b2 c3 a3 a2 c1"


def at_the_deciding_move(moves):
    tree = begun(moves).match.tree
    findings = findings_of(tree.main)
    study = Study.at_the_end(tree)
    return study.go_to(study.deciding_moves(findings)), findings


@pytest.mark.parametrize(
    ("moves", "erred"), [(LOST_BY_O, Player.O), ("a1 b1 c1", Player.X), ("b2 b1", Player.O)]
)
def test_the_advice_names_the_first_move_of_the_list_for_the_side_that_erred(moves, erred):
    study, findings = at_the_deciding_move(moves)
    position = study.game.position
    best = ranked_moves(findings.analysis(position))[0]
    assert position.turn is erred
    assert f"{position.rules.name(best)} is better" in text_of(study_status(study, findings))
    tried = study.go_to(study.game.play(best).moves)
    assert not tried.last_turn(findings).mistake


def test_no_move_is_called_deciding_before_that_is_proven():
    study = Study.at_the_end(begun(LOST_BY_O).match.tree)
    assert study.deciding_moves(Findings()) is None
    assert study_note(study, Findings()).text == "0 of 7 positions proven"


def test_a_new_move_begins_a_variation_and_the_main_line_stays():
    study, findings = at_the_deciding_move(LOST_BY_O)
    assert study_note(study, findings).text == "the deciding move"
    varied = study.go_to((cell("a1"), cell("b2"), cell("c3")))
    assert study_note(varied, findings).text == "a variation"
    assert varied.tree.main == study.tree.main
    assert varied.step(-1).step(9).game == varied.game
    assert varied.go_to(varied.main_line_moves).step(9).game == study.tree.main


def test_trying_a_mistake_again_keeps_the_game_as_a_variation():
    study, findings = at_the_deciding_move(LOST_BY_O)
    for place in (study, study.step(1)):
        tree = place.before(place.mistake(findings))
        assert (tree.main.moves, tree.variations) == ((cell("a1"),), (study.tree.main.moves,))


def test_best_moves_lead_to_the_end_in_the_plies_that_were_proven():
    game = begun("a1 b1").match.game
    assert Findings().best_move(game.position) is None
    while (move := findings_of(game).best_move(game.position)) is not None:
        game = game.play(move)
    assert (game.position.winner, len(game.moves)) == (Player.X, 7)
