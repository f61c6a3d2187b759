"""Every job can be done by the mouse alone."""

from textual import events

from tests.ui.driving import LOST, playing
from ttt_tui.game.rules import Rules
from ttt_tui.ui.screens.puzzle import PuzzleScreen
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
        for tab, words in [
            ("Analyze", "the deciding move"),
            ("Puzzles", "Ladder"),
            ("Games", "Your record"),
            ("Learn", "Alpha-beta"),
            ("Play", "You lose"),
        ]:
            await user.click(tab)
            assert words in user.text


async def test_a_click_in_the_dialog_chooses_what_it_lands_on():
    async with playing() as user:
        for words in ("n new", "Grand 6×5", "Both", "Wide 4×3"):
            await user.click(words)
            assert words == "n new" or f"● {words}" in user.text
        for words in ("Custom", "loses", "Start"):
            await user.click(words)
        assert (user.position.rules, user.match.seats.side) == (Rules(misere=True), "both")
        await user.click("? help")
        await user.click("Close")
        assert "Help" not in user.text


async def test_the_log_and_the_chart_lead_to_their_moves():
    async with playing(**LOST) as user:
        await user.click("O c3")
        assert user.board == "XO./.X./..O"
        chart = user.screen.query_one("Chart").content_region
        await user.click_at(chart.x + 8, chart.y)
        assert user.board == ".../.../..."


async def test_a_double_click_on_a_theme_answers_no_puzzle():
    async with playing() as user:
        await user.press("p")
        await user.click("Next puzzle", times=2)
        assert isinstance(user.screen, PuzzleScreen)
        assert user.screen.attempt.game.moves == ()


async def test_the_wheel_scrolls_a_list():
    async with playing(rules={"size": (6, 6), "k": 6}) as user:
        panel = user.screen.query_one("ScorePanel")
        before, (x, y) = panel.scroll_y, panel.content_region.offset
        await user.send(events.MouseScrollDown(None, x, y, 0, 0, 0, False, False, False))
        await user.until(lambda: panel.scroll_y > before)
