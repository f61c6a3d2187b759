"""The Learn tab's explorer."""

import random

from tests.explorer.trees import LESSON, SMALL
from tests.reference import position
from tests.ui.driving import LOST, playing, running
from ttt_tui.engine.engine import Engine
from ttt_tui.explorer.methods import ALPHABETA, BACKWARD_INDUCTION, MINIMAX
from ttt_tui.explorer.model import FIRST_TREE, Explorer
from ttt_tui.explorer.trace import SearchOptions
from ttt_tui.explorer.trees import BoardTree
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules
from ttt_tui.ui.thinker import Thinker

LARGE = BoardTree(Position(Rules(4, 4, 4)))
TO_THE_CUT = "right down right right right"


def exploring(tree, method=ALPHABETA, **options):
    explorer = Explorer(tree, SearchOptions(method), dice=random.Random(1))
    return running(tab="search", prepare=lambda it: setattr(it, "explorer", explorer), **options)


async def test_stepping_forwards_and_back_shows_the_cut_and_its_line_of_code():
    async with exploring(SMALL) as user:
        start = user.text
        await user.press(TO_THE_CUT)
        assert "So max never comes here" in user.words_in("#words")
        assert "▸ if alpha >= beta: # 3 >= 2 break" in user.words_in("#code")
        assert "branch 2 min best so far 2" in user.words_in("#calls")
        assert all(words in user.words_in("#tree") for words in ("╳", "α 3 │ β +∞", "β 2"))
        await user.press("end up")
        assert user.text == start
        await user.press("space")
        await user.sees("The search is over")


async def test_from_a_game_it_opens_there_and_a_chosen_node_goes_to_analyze():
    async with playing(**LOST) as user:
        await user.press("t t")
        assert str(user.screen.model.trace.tree.root) == "X../.../..."
        assert "Tree: your game" in user.text
        await user.press("enter down right v")
        assert (user.app.current_mode, user.board) == ("analyze", "X.O/.../...")


async def test_the_settings_work_by_the_mouse_and_by_keys(check):
    async with exploring(LESSON) as user:
        await user.press(TO_THE_CUT)
        await user.click("Hide code")
        check(user, "whole")
        await user.click("Order")
        await user.click("worst first")
        assert "Node 1 of 14" in user.text
        await user.press("tab enter down enter end")
        assert "Entry 12 of 12" in user.text
        await user.click("Counts")
        check(user, "counts")
        await user.press("-")
        assert "Minimax 10" in user.words_in("#tree")
        await user.press("escape")
        assert "Entry 1 of 10" in user.text


async def test_a_quiz_says_what_each_key_does_and_ends_with_a_score(check):
    async with exploring(FIRST_TREE) as user:
        await user.click("Quiz")
        assert "←→ choose  enter answer  esc back" in user.lines[-1]
        await user.click("[ ")
        check(user)
        await user.click("[next]")
        await user.press("enter enter escape")
        assert "of 2 right." in user.words_in("#words")
        await user.press("enter")
        assert "Question 1 of 10" in user.text
        await user.press("escape escape")
        assert "Node 1 of 11" in user.text


async def test_help_has_only_the_signs_of_the_method():
    async with exploring(SMALL, MINIMAX) as user:
        await user.press("?")
        assert "no value yet" in user.text
        assert not set("α╳") & set(user.text)


async def test_looks(check):
    async with exploring(FIRST_TREE) as user:
        await user.press("right down right right right right right right right")
        for width, height in [(80, 24), (160, 45), (40, 12)]:
            await user.pilot.resize_terminal(width, height)
            await user.settle()
            check(user, f"{width}x{height}")


async def test_a_guests_search_pauses_says_so_and_goes_on_at_a_key():
    tree = BoardTree(position("X../.../..."))
    async with exploring(tree, MINIMAX, thinker=Thinker(Engine(), 0.03)) as user:
        assert "Paused at a guest's limit" in user.text
        while user.screen.model.needs_recording:
            await user.press(".")
        assert user.screen.model.trace.nodes == 59_705


async def test_keys_work_while_a_search_is_recorded_and_do_not_begin_it_again():
    async with exploring(LARGE, MINIMAX, settle=False) as user:
        await user.sees("starts at the root")
        trace = user.screen.model.trace
        await user.press_at_once("right")
        await user.sees("Max tries X a1")
        assert user.screen.model.needs_recording
        assert user.screen.model.trace is trace


async def test_a_tree_that_fits_a_large_window_is_drawn_whole():
    async with exploring(BoardTree(position("XOX/OO./.X.")), MINIMAX) as user:
        await user.pilot.resize_terminal(120, 36)
        await user.press("end")
        diagram = user.screen.query_one("#tree")
        assert len({span.target for line in diagram.lines for span in line} - {None}) == 14


async def test_a_table_is_skipped_by_layers():
    async with exploring(FIRST_TREE, BACKWARD_INDUCTION) as user:
        for key, entry in ("down", 8), ("down", 12), ("up", 8):
            await user.press(key)
            assert f"Entry {entry} of 15" in user.text
