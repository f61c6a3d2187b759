import pytest

from tests.ui.driving import playing, running
from ttt_tui.course.in_progress import Phase
from ttt_tui.course.lesson import LESSONS
from ttt_tui.store.store import Store


def learning(number=None, **options):
    lesson = LESSONS[number - 1] if number else None
    return running(tab="lessons", prepare=lambda it: lesson and it.course.begin(lesson), **options)


async def test_a_lesson_by_keys_is_ticked_and_stays_so_after_a_restart(tmp_path):
    async with playing(store=Store(tmp_path)) as user:
        await user.press("t enter enter")
        assert "First choose an answer" in user.text
        await user.press("down enter")
        assert "No. It is O, not X." in user.words_in("#turn")
        await user.press_at_once("enter down enter enter up up enter enter up enter enter")
        await user.press_at_once("up enter enter down enter enter down down enter enter")
        await user.sees("Lesson 1 is done")
        await user.press("enter")
        assert "· Max and min" in user.text
        await user.press("5 escape")
        assert "It goes on at step 2 of 8." in user.text
    async with learning(store=Store(tmp_path)) as user:
        assert "✓ 1. Who won?" in user.text
        await user.press("enter")
        assert "The other player is called min" in user.words_in("#said")


async def test_by_mouse_and_across_tabs():
    store = Store(None)
    store.save_lesson("who-won", 4)
    async with learning(store=store) as user:
        await user.click("Who won?  4 of 6")
        await user.click("−1    ")
        await user.click("Go on", times=2)
        assert "Play the best move" in user.text
        await user.click("Games")
        await user.click("Learn")
        await user.press("1")
        assert "Choose a free cell" in user.text
        await user.click_at(*user.screen.query("CellView").last().region.offset)
        assert "After c3, O plays b3 and wins" in user.words_in("#turn")


async def test_the_keys_reach_a_board_that_follows_a_tree():
    store = Store(None)
    store.save_lesson("max-and-min", 6)
    async with learning(2, store=store) as user:
        await user.press("0 enter down right right enter")
        assert "Right. After c2" in user.words_in("#turn")


async def test_from_a_game_the_search_still_opens_at_its_position():
    async with playing(moves="a1 b1") as user:
        await user.press("t")
        assert "Press t again" in user.text
        await user.press("t")
        assert "X O ·" in user.text


async def test_the_parts_of_learn_can_be_reached_in_a_narrower_window():
    async with learning(size=(70, 24)) as user:
        assert "Games" in user.lines[0]
        assert "Approximations" in user.lines[0]
        [search] = (c for c in user.app.get_system_commands(user.screen) if c[0] == "Learn: Search")
        user.app.call_later(search.callback)
        await user.sees("Alpha-beta")


async def test_help_has_the_words_so_far():
    async with learning(2) as user:
        await user.press("?")
        assert "node: a position" in user.text
        assert "minimax" not in user.text


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
async def test_every_step_fits_80_by_24(lesson):
    """The words, the hint, the explanation and the button are all on the screen."""
    async with learning(lesson.number) as user:
        taking = user.screen.taking

        async def shows(change, *texts):
            user.screen.change(change)
            await user.settle()
            shown = f"{user.words_in('#said')} {user.words_in('#turn')}"
            assert all(text in shown for text in texts), user.text

        for step in lesson.steps:
            while taking.phase is Phase.WATCHING:
                taking.go_on()
            form = step.forms[0]
            exercise = form.exercise
            last = "click a cell." if exercise.is_on_the_board else exercise.choices[-1]
            await shows(lambda: None, form.say, exercise.question, last)
            await shows(taking.ask_for_a_hint, form.hint, exercise.question, last)
            longest = max(exercise.choices, key=lambda c: len(exercise.feedback[c].explanation))
            explanation = exercise.feedback[longest].explanation
            await shows(lambda: taking.answer(longest), explanation, " ]")  # noqa: B023
            taking.go_back()
            taking.answer(exercise.answers[0])
            taking.go_on()
        await shows(lambda: None, *lesson.ending, " ]")


@pytest.mark.parametrize(
    ("number", "keys", "size"),
    [
        (None, "down", (80, 24)),
        (1, "down enter", (80, 24)),
        (3, "5 enter 4 enter enter enter enter", (80, 24)),
        (4, "left enter", (160, 45)),
    ],
    ids=["list", "board", "code", "large"],
)
async def test_looks(check, number, keys, size):
    async with learning(number, size=size) as user:
        await user.press(keys)
        check(user)
