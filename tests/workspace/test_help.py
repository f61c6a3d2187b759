"""What counts as help, and where each way to a tab leads."""

import pytest

from tests.workspace.windows import TWO_PEOPLE
from ttt_tui.explorer.trees import BoardTree
from ttt_tui.game.position import Position
from ttt_tui.play.ladder import CHALLENGES, can_still_count
from ttt_tui.play.offers import offers_after
from ttt_tui.puzzles.solving import BY_LEVEL

WARNING = "your challenge will not count"


@pytest.fixture
def user(window):
    """It has an old game that began at a1, and has hidden the scores."""
    user = window().play("a1 b1 a2")
    return user.must(user.game.rematch).must(user.game.switch_scores)


def in_a_challenge(user):
    return user.must(user.take_on, CHALLENGES["centre"]).play("a1")


def open_the_old_game(user):
    user.must(user.saved_games.mark, len(user.listed()) - 1)
    return user.go("analyze").analyze_fully()


@pytest.mark.parametrize("begin", [lambda user: user.play("c3"), in_a_challenge])
def test_what_shows_no_position_of_the_game_costs_nothing(user, begin):
    open_the_old_game(begin(user)).must(user.analysis.step, -9)
    user.paste("X../..O/...")
    for tab in ("games", "lessons", "search", "approximations", "puzzles", "play"):
        user.go(tab)
    assert not user.match.assisted
    assert not user.restart().match.assisted


WAYS_TO_ITS_SCORES = {
    "analyze": lambda user: user.go("analyze"),
    "games": lambda user: user.go("games").go("analyze"),
    "paste": lambda user: user.paste(str(user.match.position)),
    "an old game": lambda user: open_the_old_game(user).must(user.analysis.go_to, (8, 4)),
    "search": lambda user: user.go("lessons").go("search"),
    "a whole tree": lambda user: user.must(user.open_tree, BoardTree(Position())),
    "approximations": lambda user: user.go("approximations").must(user.inspection.play, 8),
}


@pytest.mark.parametrize("way", WAYS_TO_ITS_SCORES)
def test_a_position_of_the_game_is_help_by_whichever_way(user, way):
    assert user.play("c3").match.game.moves == (8, 4)
    assert WAYS_TO_ITS_SCORES[way](user).match.assisted
    assert user.restart().match.assisted


def test_a_look_is_free_before_a_game_and_after_it(user):
    user.go("analyze").go("lessons").go("search").go("play").play("a1 b1 a2")
    assert not user.go("analyze").go("search").match.assisted


def test_a_challenge_that_is_met_by_chance_is_neither_shown_nor_spoiled(user):
    position = in_a_challenge(user).match.position
    assert user.paste(str(position)).withholds_scores
    tree = user.analysis.study.tree
    user.must(user.practise, tree, True)
    assert (user.game.shows_scores, user.game.coached) == (False, False)
    assert not user.ask(user.game.ask_for_a_hint)
    assert can_still_count(user.must(user.leave_practice).match)


def test_help_during_practice_counts_for_the_game_that_it_interrupted(user):
    user.play("c3").practise_the_first_move()
    assert user.restart().game.real_match.assisted


def test_a_warning_is_for_the_one_action_that_raised_it(user):
    in_a_challenge(user).go("lessons").go("games")
    assert not user.ask(user.open_tab, "analyze")
    assert WARNING in user.notice
    user.go("play").go("lessons")
    for request, *arguments in (
        (user.open_tab, "search"),
        (user.game.ask_for_a_hint,),
        (user.game.undo,),
        (user.open_tab, "search"),
    ):
        assert not user.ask(request, *arguments)
        assert WARNING in user.notice
    assert not user.go("games").go("lessons").ask(user.game.undo)
    assert not user.go("play").ask(user.game.undo)
    assert can_still_count(user.match)
    assert user.must(user.game.undo).match.assisted


def test_a_challenge_that_another_window_plays_is_not_studied_here(user, window):
    in_a_challenge(user)
    other = window(resume=False).go("games")
    for _ in range(3):
        assert not other.ask(other.open_tab, "analyze")
        assert "another window" in other.notice
    user.must(user.new_game, TWO_PEOPLE)
    assert [other.ask(other.open_tab, "analyze") for _ in range(2)] == [False, True]
    assert user.must(user.resume, user.listed()[0].match).match.assisted


def test_help_from_another_window_is_not_overwritten(user, window):
    user.play("c3")
    other = window(resume=False).go("games").go("analyze")
    other.must(other.analysis.vary, 1)
    [saved, _] = user.play("a1").listed()
    assert (saved.match.assisted, saved.match.tree.variations) == (True, ((8, 4, 1),))


def test_the_key_for_the_scores_leaves_the_coach_and_its_call_alone(user):
    user.must(user.game.switch_coach).play("a1 b1 a2")
    assert not user.ask(user.game.switch_scores)
    assert (user.game.call.cell, user.game.coached, user.match.is_held) == (3, True, True)


@pytest.mark.parametrize("words", ["Climb the ladder", "See the ladder"])
def test_the_ladder_opens_although_a_puzzle_was_left_open(user, words):
    user.begin(BY_LEVEL)
    user.go("play")
    if words == "See the ladder":
        user.must(user.take_on, CHALLENGES["centre"])
    while not user.match.over:
        user.must(user.game.play, user.best_move())
    offers = offers_after(user.match, user.findings.review(user.match.game))
    user.must(user.accept, next(offer for offer in offers if offer.words == words))
    assert (user.page, user.puzzles.is_on_the_ladder) == ("puzzles", True)


def test_a_copied_empty_board_opens_as_that_board_and_adds_no_game(user):
    listed = user.paste("b2 a1").listed()
    user.paste('ttt-tui analyze "...../...../...../...../....."')
    position = user.analysis.study.game.position
    assert (user.page, position.rules.size, position.moves[1:2]) == ("analyze", 25, (1,))
    assert user.listed() == listed
