"""The Puzzles tab, with the ladder."""

import pytest

from tests.play.playing import ENGINE
from tests.ui.driving import playing, resumed, running
from ttt_tui.game.rules import Rules
from ttt_tui.play.ladder import CHALLENGES, begin_challenge
from ttt_tui.play.match import Match
from ttt_tui.store.store import Store
from ttt_tui.ui.analyze.screen import AnalyzeScreen

pytestmark = pytest.mark.usefixtures("today")


def attempt(user):
    return user.screen.solving.attempt


def preview(user):
    return [tile.mark for tile in user.screen.query_one("Board").shown.tiles]


async def play(user, cell):
    await user.press_at_once(" ".join([*user.position.rules.name(cell), "enter"]))
    await user.settle()


async def miss(user):
    await play(user, min(set(user.position.moves) - set(attempt(user).puzzle.answers)))


async def test_the_previewed_puzzle_begins_and_only_analyze_warns_of_a_cost():
    async with playing() as user:
        await user.press("p")
        previewed = preview(user)
        await user.press("enter")
        start = user.position
        assert any(previewed)
        assert preview(user) == previewed
        await user.click("Learn")
        assert user.workspace.position_for_learn is None
        await user.press("p v")
        assert "That shows the answer" in user.text
        await play(user, ENGINE.choose(start).cell)
        assert ("Solved." in user.text, "level 2" in user.lines[0]) == (True, True)
        await user.press("v")
        assert (type(user.screen), user.position) == (AnalyzeScreen, start)


async def test_todays_row_and_the_chosen_board_last(home):
    async with playing(store=Store(home)) as user:
        await user.press("p down enter")
        await miss(user)
        assert "lets the win slip" in user.text
        await user.press("enter")
        assert "Today's puzzle missed" in user.words_in("#source")
        await user.press("down down enter left left left enter")
    async with resumed(home) as user:
        await user.press("p")
        assert "Today's puzzle missed" in user.words_in("#source")
        await user.press("enter")
        assert user.position.rules == Rules(5, 5, 4)


async def test_ones_own_mistake_comes_back_until_it_is_solved():
    async with playing() as user:
        await user.press("1 2 4 p down down enter")
        assert user.board == "XXO/.O./..."
        await user.press("7 enter")
        assert "no mistake that is left" in user.text


async def test_a_challenge_that_is_met_is_ticked_and_leads_to_the_next(home):
    async with playing(store=Store(home)) as user:
        await user.press("p right down down enter")
        while not user.position.finished:
            await play(user, ENGINE.choose(user.position).cell)
        assert "Challenge met" in user.words_in("#card")
        await user.click("Take the next challenge")
        assert "Challenge 4 of 10" in user.lines[0]
    async with resumed(home) as user:
        await user.press("p")
        assert all(words in user.text for words in ("Ladder: 1 of 10", "✓  3."))


async def test_every_way_to_the_scores_warns_of_its_cost_to_a_challenge():
    challenge = begin_challenge(Match(), CHALLENGES["centre"])
    async with running(match=challenge) as user:
        for way in ("g enter", "p v"):
            await user.press("escape")
            await play(user, ENGINE.choose(user.position).cell)
            await user.press(way)
            assert "will not count for the ladder" in user.text
            assert ("−1" in user.text, user.match.assisted) == (False, False)
        await user.press("v")
        assert (type(user.screen), user.match.assisted) == (AnalyzeScreen, True)


async def test_the_search_warns_too():
    async with running(match=begin_challenge(Match(), CHALLENGES["centre"])) as user:
        await user.press("t t")
        assert "will not count for the ladder" in user.text
        assert not user.match.assisted


async def test_a_position_of_the_challenge_that_is_typed_in_shows_no_scores():
    async with running(match=begin_challenge(Match(), CHALLENGES["centre"])) as user:
        await user.press("o b 2 enter")
        assert "this position is in your challenge" in user.words_in("#card")
        await user.press("i")
        assert (user.board, "draw" in user.text, user.match.assisted) == (
            ".../.X./...",
            False,
            False,
        )


async def test_a_challenge_that_was_set_aside_warns_too(home):
    challenge = begin_challenge(Match(), CHALLENGES["centre"])
    async with running(match=challenge, store=Store(home)) as user:
        await user.press("1 n enter g enter")
        assert "will not count for the ladder" in user.text
        await user.press("enter g z")
        assert (user.match.id, user.match.assisted) == (challenge.id, True)
