"""Every job can be done by the mouse alone."""

import re

from textual import events

from tests.ui.driving import LOST, playing
from ttt_tui.engine.engine import Engine
from ttt_tui.game.rules import Rules
from ttt_tui.ui.puzzles.screen import PuzzleScreen
from ttt_tui.ui.tabs import TABS
from ttt_tui.ui.thinker import Thinker
from ttt_tui.ui.widgets.cell import CellView


async def test_cells_the_score_list_and_the_footer():
    async with playing(side="both") as user:
        await user.click_at(*user.screen.query(CellView)[8].region.offset, times=2)
        assert (user.board, "is taken" in user.text) == (".../.../..X", False)
        await user.click("a1 −1")
        assert (user.board, user.cursor) == (".../.../..X", 0)
        await user.click("a1 −1")
        assert user.board == "O../.../..X"
        await user.click("u undo", times=2)
        assert user.board == ".../.../..."


async def test_the_tabs():
    async with playing(**LOST) as user:
        for tab in ("Analyze", "Puzzles", "Games", "Learn", "Play"):
            await user.click(tab)
            assert TABS[user.app.current_mode].title == tab


async def test_a_click_in_the_dialog_chooses_what_it_lands_on():
    async with playing(thinker=Thinker(Engine(), limit=0.01)) as user:
        await user.click("n new")
        await user.click("Custom")
        for question, answer in (("In a row", "4"), ("Width", "5"), ("Height", "5")):
            [y] = [y for y, line in enumerate(user.lines) if question in line]
            await user.click_at(user.lines[y].index(f"○ {answer}"), y)
            assert re.findall("● (.)", user.lines[y]) == [answer]
        assert re.findall("● (.)", user.words_in("#k")) == ["4"]
        await user.click("Start")
        assert user.position.rules == Rules(5, 5, 4)


async def test_the_log_leads_to_its_moves():
    async with playing(**LOST) as user:
        await user.click("X a3")
        assert user.board == "XO./.X./X.O"


async def test_a_double_click_on_a_theme_answers_no_puzzle():
    async with playing() as user:
        await user.press("p")
        await user.click("Next puzzle", times=2)
        assert isinstance(user.screen, PuzzleScreen)
        assert user.screen.solving.attempt.game.moves == ()


async def test_the_wheel_scrolls_a_list():
    async with playing(rules={"size": (6, 6), "k": 6}) as user:
        panel = user.screen.query_one("ScorePanel")
        before = panel.scroll_y
        x, y = panel.content_region.offset
        await user.send(events.MouseScrollDown(None, x, y, 0, 0, 0, False, False, False))
        await user.until(lambda: panel.scroll_y > before)
