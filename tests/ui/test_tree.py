"""The Learn tab's explorer."""

import random

from tests.explorer.trees import LESSON, SMALL  # noqa: F401
from tests.reference import position
from tests.ui.driving import LOST, playing, running
from ttt_tui.engine.engine import Engine
from ttt_tui.explorer.methods import ALPHABETA, MINIMAX
from ttt_tui.explorer.model import Explorer
from ttt_tui.explorer.trace import SearchOptions
from ttt_tui.explorer.trees import BoardTree
from ttt_tui.game.position import Position
from ttt_tui.game.rules import Rules
from ttt_tui.ui.screens.explorer import ExplorerScreen
from ttt_tui.ui.thinker import Thinker

LARGE = BoardTree(Position(Rules(4, 4, 4)))


def exploring(tree, method=ALPHABETA, **options):
    explorer = Explorer(tree, SearchOptions(method), dice=random.Random(1))
    return running(tab="search", screen=lambda: ExplorerScreen(explorer), **options)


async def test_stepping_forwards_and_back_shows_the_cut_and_its_line_of_code():
    async with exploring(SMALL) as user:
        start = user.text
        await user.press("right down right right right")
        assert "So max never comes here" in user.words_in("#words")
        assert "▸ if alpha >= beta: 3 >= 2 break" in user.words_in("#code")
        assert "branch 2 min best so far 2" in user.words_in("#calls")
        assert all(words in user.words_in("#tree") for words in ("╳", "α 3 │ β +∞", "β 2"))
        await user.press("end up")
        assert user.text == start
        await user.press("space")
        await user.sees("The search is over")


async def test_t_on_a_finished_game_opens_the_position_before_the_deciding_move():
    async with playing(**LOST) as user:
        await user.press("t")
        assert str(user.screen.explorer.trace.tree.start) == "X../.../..."


async def test_a_guests_search_pauses_says_so_and_goes_on_at_a_key():
    tree = BoardTree(position("X../.../..."))
    async with exploring(tree, MINIMAX, thinker=Thinker(Engine(), 0.03)) as user:
        assert "Paused at a guest's limit" in user.text
        while user.screen.explorer.needs_recording:
            await user.press(".")
        assert user.screen.explorer.trace.nodes == 59_705


async def test_keys_work_while_a_search_is_recorded():
    async with exploring(LARGE, MINIMAX, settle=False) as user:
        await user.sees("starts at the root")
        await user.press_at_once("right")
        await user.sees("Max tries X a1")
        assert user.screen.explorer.needs_recording
