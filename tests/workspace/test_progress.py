"""Levels, counts and days follow from the attempts in the file, whichever window made them."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest

from tests.puzzles.test_solving import miss, solve
from tests.store.saving import change
from tests.workspace.windows import TWO_PEOPLE
from ttt_tui.engine.solver import never
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules
from ttt_tui.puzzles.daily import DAILY_START
from ttt_tui.puzzles.maker import Maker, NoPuzzleError
from ttt_tui.puzzles.solving import BY_LEVEL, DAILY, OWN_MISTAKES, Source
from ttt_tui.puzzles.themes import DEEP
from ttt_tui.puzzles.words import solving_lines
from ttt_tui.store.database import FILE_NAME
from ttt_tui.text.spans import plain_text


def at_level_5(window):
    for _ in range(4):
        solve(window.begin(BY_LEVEL))
    assert window.row(BY_LEVEL) == "level 5"
    return window


def test_a_miss_in_one_window_costs_one_level_of_what_another_has_solved(window):
    a = at_level_5(window())
    b = window(resume=False)
    open_in_b = b.begin(BY_LEVEL)
    solved = {solve(a.begin(BY_LEVEL)).attempt.puzzle.key for _ in range(4)}
    reached = a.puzzles.practice.level
    assert reached >= 7
    miss(open_in_b)
    for each in (a.catch_up(), b, window(resume=False)):
        assert each.row(BY_LEVEL) == f"level {reached}"
        assert solved <= each.puzzles.practice.progress.solved.keys()
        assert solved.isdisjoint(each.puzzles.practice.progress.missed)


def test_progress_shows_when_a_busy_file_gives_it_and_is_not_overwritten(window, home, request):
    at_level_5(window()).close()
    request.getfixturevalue("impatient")
    with closing(sqlite3.connect(home / FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        late = window()
        late.open_tab("puzzles")
        assert late.store.puzzle_progress is None
        solving = late.puzzles.begin(BY_LEVEL)
        solving.begin(solving.find(never))
        solve(solving)
    assert late.catch_up().row(BY_LEVEL) == "level 6"


def test_a_daily_puzzle_that_was_previewed_before_midnight_is_the_new_days(
    window, today, monkeypatch
):
    menu = window().go("puzzles").puzzles
    menu.find_preview(DAILY, never)
    assert menu.preview(DAILY) == Maker.daily(DAILY_START, today).make()
    tomorrow = today + timedelta(days=1)
    monkeypatch.setattr("ttt_tui.puzzles.daily.date", SimpleNamespace(today=lambda: tomorrow))
    assert menu.preview(DAILY) is None
    solving = menu.begin(DAILY)
    assert solving.attempt is None
    solving.begin(solving.find(never))
    assert solve(solving).attempt.puzzle == Maker.daily(DAILY_START, tomorrow).make()
    assert menu.practice.progress.days == {tomorrow: "solved"}


@pytest.mark.parametrize("way_out", ["none", "the lists", "a restart"])
def test_a_daily_puzzle_solved_with_hints_is_nowhere_a_miss(window, way_out):
    user = window()
    user.must(user.puzzles.use_board, DAILY_START)
    solving = user.begin(DAILY)
    card = plain_text(solving_lines(solving, solving.attempt))
    assert 'One hint for each move is free. A second makes it "solved with help".' in card
    solving.ask_for_a_hint()
    solving.ask_for_a_hint()
    assert user.row(DAILY) == "answer seen"
    user = user.restart() if way_out == "a restart" else user
    solve(solving if way_out == "none" else user.begin(DAILY))
    assert (user.row(DAILY), user.row(Source.of(DEEP))) == ("solved with help", "0 solved")
    user = user.restart()
    assert (user.row(DAILY), user.row(Source.of(DEEP))) == ("solved with help", "0 solved")


def test_a_mistake_is_back_when_it_is_made_again_after_it_was_solved(window):
    user = window()
    for _ in range(2):
        user.go("play").must(user.game.rematch).play("a1 b1 a2")
        solving = user.begin(OWN_MISTAKES)
        assert str(solving.attempt.puzzle.position) == "XXO/.O./..."
        solve(solving)
        with pytest.raises(NoPuzzleError):
            user.begin(OWN_MISTAKES)


def test_the_time_of_an_unfinished_game_changes_only_with_a_move(window, home):
    user = window()
    user.must(user.new_game, TWO_PEOPLE).play("b2 a1").close()
    change(home, "UPDATE games SET saved = 1000")
    user = window()
    user.must(user.game.ask_for_a_hint).must(user.game.switch_coach).must(user.game.switch_coach)
    user.go("analyze").must(user.analysis.vary, 8).must(user.new_game, TWO_PEOPLE)
    user.must(user.resume, user.listed()[0].match)
    assert [saved.time for saved in user.listed()] == [1000]
    assert user.go("play").play("c3").listed()[0].time > 1000


def test_the_board_is_the_chosen_one_or_else_the_latest_with_a_level(window):
    wide = Position(Rules(4, 3, 3))
    user = window()
    assert user.go("puzzles").puzzles.practice.start == Position()
    user.puzzles.board_for_this_run = wide
    solve(user.begin(BY_LEVEL))
    user = user.restart().go("puzzles")
    assert user.puzzles.practice.start == wide
    user = user.must(user.puzzles.use_board, DAILY_START).restart().go("puzzles")
    assert user.puzzles.practice.start == DAILY_START
    assert user.row(Source.of(DEEP)) == "0 solved"
