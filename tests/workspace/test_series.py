"""Seats, the tally and an interrupted game last through whatever comes between."""

import subprocess
import sys

import pytest

from tests.workspace.windows import TWO_PEOPLE, WON
from ttt_tui.engine.opponents import Level
from ttt_tui.game.position import Player
from ttt_tui.play.match import Seats, Side
from ttt_tui.play.settings import Setup

ONE_ALL = {Player.X: 1, Player.O: 1}


def at_one_all(user):
    return user.must(user.play_a_friend, TWO_PEOPLE).play(WON).must(user.game.rematch).play(WON)


@pytest.mark.parametrize("after_a_rematch", [False, True])
def test_two_people_keep_their_seats_and_tally_and_take_turns_to_begin(window, after_a_rematch):
    user = at_one_all(window())
    if after_a_rematch:
        user.must(user.game.rematch)
    for _ in range(2):
        user = user.restart()
        assert (user.match.seats.side, user.match.tally) == (Side.BOTH, ONE_ALL)
        assert (user.match.game.moves, user.match.position.turn) == ((), Player.X)
    assert len(user.listed()) == 2


@pytest.mark.parametrize("after_a_rematch", [False, True])
def test_so_does_a_series_against_the_engine(window, after_a_rematch):
    user = window()
    user.play("a1 b1 a2")
    if after_a_rematch:
        user.must(user.game.rematch)
    assert user.restart().match.tally == {Player.O: 1}


def test_a_series_is_stored_before_its_first_move(window):
    user = window()
    user.must(user.play_a_friend, TWO_PEOPLE)
    user = user.restart()
    assert (user.match.seats.side, user.listed()) == (Side.BOTH, [])


@pytest.mark.parametrize("interrupted", ["a game", "a result", "a rematch"])
@pytest.mark.parametrize(
    "between",
    ["", "finish", "finish rematch", "restart", "finish restart", "finish rematch restart"],
)
def test_practice_always_leads_back(window, interrupted, between):
    user = at_one_all(window())
    tree = user.match.tree.with_main(user.match.game.until(2))
    if interrupted != "a result":
        user.must(user.game.rematch).play("b2" if interrupted == "a game" else "")
    left = user.match
    user.must(user.practise, tree)
    while "finish" in between and not user.match.over:
        user.must(user.game.play, user.best_move())
    if "rematch" in between:
        user.must(user.game.rematch)
    if "restart" in between:
        user = user.restart()
    assert user.match.practice
    user.must(user.leave_practice)
    assert (user.match.id, user.match.game, user.match.tally) == (left.id, left.game, ONE_ALL)


def test_redo_works_after_a_restart(window):
    user = window()
    user.must(user.new_game, TWO_PEOPLE).play("b2 a1 c3")
    user = user.must(user.game.undo).must(user.game.undo).restart()
    assert user.must(user.game.redo).must(user.game.redo).match.game.moves == (4, 0, 8)


def test_a_game_that_another_window_finishes_counts_in_the_tally(window):
    a = window()
    a.must(a.new_game, TWO_PEOPLE).play("a1 a2 b1 b2").must(a.new_game, TWO_PEOPLE)
    b = window(resume=False)
    b.must(b.resume, b.listed()[0].match).play("c1")
    assert a.catch_up().match.tally == {Player.X: 1}


HOLD_THE_LATEST_GAME = """
import pathlib, sys
from ttt_tui.store.store import Store
store = Store(pathlib.Path(sys.argv[1]))
match = store.recall(resume=True).result().latest
print("holding", flush=True)
sys.stdin.read()
store.save(match.play(8))
store.close(60)
"""


@pytest.mark.parametrize("begins_another", [False, True])
def test_a_game_that_a_leaving_copy_holds_is_picked_up_when_it_is_free(
    window, home, request, begins_another
):
    first = window()
    first.must(first.new_game, Setup(seats=Seats(Side.X, Level.EASY))).play("a1")
    first.must(first.new_game, Setup(seats=Seats(Side.O))).must(first.play_a_friend, TWO_PEOPLE)
    first.play("b2").close()
    request.getfixturevalue("impatient")
    command = [sys.executable, "-c", HOLD_THE_LATEST_GAME, home]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as copy:
        assert copy.stdout.readline().strip() == b"holding"
        user = window().catch_up().catch_up()
        assert user.match.game.moves == ()  # No older game stands in for it.
        user.go("play")  # The engine begins the new game, which does not count as using it.
        user.play("a2" if begins_another else "")
    user.catch_up().catch_up()
    assert (user.match.game.moves == (4, 8)) != begins_another
    assert len(user.listed()) == 3 + begins_another
