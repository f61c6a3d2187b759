"""Double presses, keys in a hurry, and clicks on whatever shows a key."""

import pytest

from tests.command import PATIENCE
from tests.ui.driving import LOST, playing, running
from ttt_tui.play.settings import Settings
from ttt_tui.ui.analyze.screen import AnalyzeScreen


async def test_a_row_of_answers_has_one_lit_however_quickly_it_is_changed():
    async with playing() as user:
        await user.press("n down down down")
        await user.press_at_once("right right right right")
        await user.settle()
        assert user.words_in("#board").count("●") == 1
        assert "● Roomy" in user.text
        await user.click("Wide")
        assert user.words_in("#board").count("●") == 1
        assert "● Wide" in user.text


@pytest.mark.usefixtures("today")
async def test_a_double_enter_after_a_puzzle_plays_no_move_in_the_next():
    async with playing() as user:
        await user.press("p enter")
        solving = user.screen.solving
        first = solving.attempt.puzzle
        [cell] = [each for each in first.answers if first.position.play(each).finished]
        await user.press(str(cell + 1))
        assert solving.attempt.over
        user.app.DOUBLE_PRESS_SECONDS = PATIENCE
        await user.press("enter enter")
        assert solving.attempt.puzzle != first
        assert solving.attempt.game.moves == ()


async def test_a_double_click_on_rematch_does_nothing_else():
    async with playing(**LOST) as user:
        lost = user.match
        await user.click("rematch", times=2)
        assert user.match.id != lost.id
        assert user.workspace.game.shows_scores
        assert not user.match.assisted


async def test_a_repeated_enter_still_steps_on_where_its_meaning_stays():
    async with playing(side="both") as user:
        user.app.DOUBLE_PRESS_SECONDS = PATIENCE
        await user.press_at_once("enter left enter up enter")
        await user.settle()
        assert user.board == "X../OX./..."


async def test_a_column_letter_does_not_wait_across_another_key():
    async with playing(moves="a1 b1", side="both") as user:
        await user.press_at_once("b u 5")
        await user.settle()
        assert user.board == "X../.O./..."


@pytest.mark.parametrize(
    ("words", "tab"), [("Learn minimax", "lessons"), ("Puzzles, and", "puzzles")]
)
async def test_the_rows_of_the_welcome_take_a_click(words, tab):
    async with running(settings=Settings()) as user:
        await user.click(words)
        assert user.workspace.tab == tab


@pytest.mark.parametrize(("words", "moves"), [("Take back", 1), ("Play on", 3)])
async def test_the_coachs_choices_take_a_click(words, moves):
    async with playing(moves="a1", side="o") as user:
        await user.press("! 2")
        await user.click(words)
        assert len(user.match.game.moves) == moves


async def test_the_better_move_in_the_status_takes_a_click():
    async with playing(**LOST) as user:
        await user.press("v")
        await user.click("b2 is better: try it")
        assert isinstance(user.screen, AnalyzeScreen)
        assert user.board == "X../.O./..."
