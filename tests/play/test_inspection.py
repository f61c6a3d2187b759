"""Stepping through a fallible player's mistakes, playing against it, and watching it lose."""

import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from ttt_tui.engine.faults import Fault, FaultKind
from ttt_tui.engine.judgement import judge, right_moves
from ttt_tui.game.errors import ImpossibleError
from ttt_tui.game.game import Game
from ttt_tui.game.position import Player, Position
from ttt_tui.play.inspection import Activity, Inspection
from ttt_tui.text.spans import text_of

A1, B1, C1, A2, B2, C2, A3, B3, C3 = range(9)


class Answers(NamedTuple):
    moves: dict
    judgement: object


def answering(answers):
    moves = {at: answer for at, answer in answers.items() if not isinstance(answer, Fault)}
    return Answers(moves, judge(answers))


@cache
def first_free():
    return answering({position: position.moves[0] for position in right_moves()})


@cache
def perfect():
    return answering({position: min(right) for position, right in right_moves().items()})


def inspecting(player):
    inspection = Inspection()
    inspection.update(player)
    return inspection


def test_the_mistakes_come_simplest_first_and_wrap_round():
    inspection = inspecting(first_free())
    wrong = list(first_free().judgement.wrong)
    seen = []
    for steps in (1, 1, -1, -1, 1):
        inspection.step(steps)
        seen.append(inspection.game.position)
    assert seen == [wrong[0], wrong[1], wrong[0], wrong[-1], wrong[0]]
    assert inspection.title == f"Mistake 1 of {len(wrong):,}"
    assert wrong[0].empty.bit_count() == 2


@pytest.mark.parametrize("side", Player)
def test_undo_after_beating_it_gives_your_own_turn_before_the_last_move(side):
    inspection = inspecting(first_free())
    inspection.play_against(side)
    for cell in (C3, B3, A3) if side is Player.X else (B2, C1, A3):
        before = inspection.game
        inspection.play(cell)
    assert inspection.game.position.winner is side
    inspection.undo()
    assert inspection.game == before
    assert inspection.game.position.turn is side


def test_playing_on_from_a_mistake_lets_it_make_that_mistake():
    inspection = inspecting(first_free())
    inspection.step()
    position = inspection.mistake
    inspection.play_from_here()
    assert inspection.game == Game(position, position.moves[:1]) == inspection.wrong_move.game
    assert inspection.refusal("undo")
    inspection.rematch()
    assert inspection.game.start == Position()
    assert inspection.its_side is position.turn.other


def test_its_opening_move_cannot_be_undone():
    inspection = inspecting(first_free())
    inspection.play_against(Player.O)
    assert inspection.refusal("undo")
    inspection.undo()
    assert inspection.game.moves == (A1,)


def test_its_mistake_in_a_game_is_named_and_can_be_visited():
    inspection = inspecting(first_free())
    inspection.play_against(Player.X)
    inspection.play(C3)
    named = "Your move. It made a mistake: a1 loses in 3, but b2 draws."
    assert text_of(inspection.status) == named
    inspection.step()
    assert inspection.game.position == Position().play(C3)
    assert text_of(inspection.status) == "O to move. It plays a1, which loses in 3; b2 draws."


def test_watching_plays_out_its_shortest_loss_and_undo_takes_the_game_over():
    inspection = inspecting(first_free())
    inspection.watch()
    while inspection.can_advance:
        inspection.advance()
    assert inspection.game.moves == first_free().judgement.shortest_loss
    assert inspection.game.position.winner is inspection.its_side.other
    assert "made a mistake" in text_of(inspection.status)
    inspection.undo()
    assert inspection.activity is Activity.PLAYING
    assert inspection.game.position.turn is inspection.its_side.other


def test_a_perfect_player_has_nothing_to_step_through_or_watch():
    inspection = inspecting(perfect())
    inspection.step()
    inspection.watch()
    assert inspection.refusal("step")
    assert inspection.refusal("watch")
    assert inspection.activity is Activity.BROWSING
    assert text_of(inspection.status) == "X to move. It plays a1, which is right."


def test_a_game_goes_on_with_the_player_that_began_it():
    inspection = inspecting(first_free())
    inspection.play_against(Player.X)
    inspection.update(perfect())
    inspection.play(C3)
    assert inspection.game.moves == (C3, A1)
    inspection.play_against(Player.X)
    inspection.play(C3)
    assert inspection.game.moves == (C3, B2)


def test_a_game_waits_for_an_answer_that_has_not_come():
    inspection = inspecting(answering({}))
    inspection.play_against(Player.X)
    inspection.play(C3)
    assert "no answer here yet" in text_of(inspection.status)
    with pytest.raises(ImpossibleError, match="not your turn"):
        inspection.play(A1)
    inspection.update(perfect())
    assert inspection.game.moves == (C3, B2)


def test_a_failure_to_move_is_a_mistake_too():
    crash = Fault(FaultKind.EXCEPTION, "KeyError: 4", Path("engine.py"), 9)
    inspection = inspecting(answering(perfect().moves | {Position().play(B2): crash}))
    inspection.play_against(Player.X)
    inspection.play(B2)
    assert inspection.mistakes == [inspection.mistake] == [inspection.game.position]
    assert text_of(inspection.status) == "O to move. It fails to give a move."
    inspection.undo()
    assert inspection.game.moves == ()


def test_whatever_is_done_the_player_makes_its_own_moves_and_no_others():
    dice = random.Random(1)
    inspection = inspecting(first_free())

    def move():
        if inspection.game.position.moves and inspection.game.position.turn != inspection.its_side:
            inspection.play(dice.choice(inspection.game.position.moves))

    def new_game():
        inspection.play_against(dice.choice(list(Player)))

    actions = [move] * 5 + [inspection.advance, inspection.undo, inspection.watch, new_game]
    for _ in range(500):
        dice.choice(actions)()
        game = inspection.game
        for position, cell in zip(game.positions, game.moves, strict=False):
            assert position.turn is not inspection.its_side or cell == position.moves[0]
        if inspection.activity is Activity.PLAYING and not game.position.finished:
            assert game.position.turn is not inspection.its_side
