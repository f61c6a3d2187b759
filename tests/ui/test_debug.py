"""The screen of `ttt-tui debug`."""

import asyncio
import shutil
import time
from contextlib import asynccontextmanager
from functools import partial

from tests.checker.checking import ASSIGNMENT, ENGINES
from tests.command import PATIENCE
from tests.ui.driving import running
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.submissions import Submission
from ttt_tui.debugger.debugger import Debugger
from ttt_tui.debugger.starter import starter_text
from ttt_tui.ui.debug.screen import DebugScreen


@asynccontextmanager
async def debugging(file, source):
    file.write_text(source)
    with Debugger(Submission(file.name, file), CheckOptions()) as debugger:
        async with running(tab="debug", lone_screen=partial(DebugScreen, debugger)) as user:
            yield user


async def sees(user, words):
    """As `user.sees`, but it looks less often, since a check takes a while."""
    deadline = time.monotonic() + PATIENCE
    while words not in user.text:
        assert time.monotonic() < deadline, f"still waiting, at this screen:\n{user.text}"
        await asyncio.sleep(0.2)
    await user.settle()


async def test_the_first_wrong_call_its_source_and_a_game_that_it_loses(tmp_path, check):
    shutil.copy(ENGINES / "assignment.py", tmp_path)
    file = tmp_path / "tictactoe.py"
    async with debugging(file, (ENGINES / "starts_at_zero.py").read_text()) as user:
        inspection = user.screen.inspection
        await sees(user, "beatable")
        await sees(user, "first wrong")
        assert "It kept the 0 from line 22." in user.words_in("#advice")
        check(user)

        await user.press("down")
        assert "max_value() gave +1, which is right." in user.words_in("#advice")
        assert "▸ 15 return value" in user.words_in("SourceView")
        await user.click("X b2 min_value")
        await user.press("enter")
        assert "O a3 max_value" in user.text
        await user.press("right")
        assert "Mistake 2 of" in user.text

        await user.click("Full report")
        assert "The first wrong call: min_value()" in user.text
        await user.press("escape")
        await user.click("Watch it lose")
        assert inspection.game.position.winner is inspection.its_side.other
        assert "It made a mistake" in user.text
        await user.press("n o v t escape")
        assert isinstance(user.screen, DebugScreen)


async def test_other_sizes_and_a_save_that_makes_it_perfect(tmp_path, check):
    shutil.copy(ENGINES / "assignment.py", tmp_path)
    file = tmp_path / "tictactoe.py"
    async with debugging(file, (ENGINES / "starts_at_zero.py").read_text()) as user:
        await sees(user, "beatable")
        await sees(user, "first wrong")
        for size in (40, 12), (120, 35):
            await user.pilot.resize_terminal(*size)
            await user.settle()
            check(user, "{}x{}".format(*size))
        file.write_text(ASSIGNMENT)
        await sees(user, "Perfect!")
        check(user, "perfect")
        await user.press("z 1")
        assert user.screen.inspection.game.moves == (0, 4)


async def test_the_starter_and_a_syntax_error(tmp_path, check):
    file = tmp_path / "[b]mine.py"
    async with debugging(file, starter_text()) as user:
        await sees(user, "Step 1 of 8")
        await user.press("5 right z")
        assert not user.screen.inspection.game.moves
        check(user, "starter")
        file.write_text(starter_text().replace("def player(board):", "def player(board) [/b]"))
        await sees(user, "It does not run")
        assert "▸ 25 def player(board) [/b]" in user.words_in("SourceView")
        assert user.text.count("[b]mine.py") == 2


async def test_long_advice_and_the_source_scroll_and_a_click_checks_again(tmp_path):
    rows = "".join(f"print('row {number}')\n" for number in range(8))
    async with debugging(tmp_path / "tictactoe.py", starter_text() + rows) as user:
        await sees(user, ". more")
        assert "row 7" not in user.words_in("#said")
        await user.press(". .")
        await user.sees("row 7")
        await user.click("That is three rows")
        assert "▸ 22 raise" in user.words_in("SourceView")
        await user.press("pagedown")
        await user.sees("def player")
        checked = user.screen.model.progress
        await user.click("Check again")
        await user.until(lambda: user.screen.model.progress.blanks != checked.blanks)


async def test_nothing_in_a_guests_app_reads_or_runs_a_file(tmp_path):
    file = tmp_path / "engine.py"
    file.write_text("XO./.X./..O")
    async with running(guest=True) as user:
        commands = [command.title for command in user.app.get_system_commands(user.screen)]
        assert not [title for title in commands if "debug" in title.lower()]
        await user.press("o")
        await user.paste(str(file))
        await user.press("enter")
        assert type(user.screen).__name__ == "OpenDialog"
        assert user.workspace.analysis.subject is None
