"""Buttons and choices: by the mouse, by Tab, and from the command palette."""

from tests.ui.driving import running
from ttt_tui.ui.frames.tab import TabScreen
from ttt_tui.ui.learn.setting import Setting
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.controls import Control, Controls


class Bench(TabScreen):
    AUTO_FOCUS = "Board"

    def __init__(self, session):
        super().__init__(None, session)
        self.depths = {"one": 1, "two": 2, "three": 3}
        self.depth = 2
        self.presses = 0
        self.setting = Setting("Depth")

    def compose_body(self):
        yield Controls(self.setting, Control("Count", "count"))
        yield Board()

    def show(self):
        self.setting.show(self.depths, self.depth)

    def refusal(self, action):
        return "Enough." if action == "count" and self.presses == 3 else None

    def on_setting_chosen(self, message):
        self.depth = message.value
        self.restart()

    def action_count(self):
        self.presses += 1
        self.restart()


def bench():
    return running(tab="bench", lone_screen=Bench)


async def test_a_click_uses_a_control_and_leaves_the_keys_to_the_board():
    async with bench() as user:
        for words in ("Count", "two", "three"):
            await user.click(words)
        await user.press("left")
        assert (user.screen.presses, user.screen.depth, user.cursor) == (1, 3, 3)


async def test_tab_reaches_the_controls_and_escape_leaves_them():
    async with bench() as user:
        assert "tab controls" in user.lines[-1]
        await user.press_at_once("tab enter up enter right enter escape left")
        await user.settle()
        assert (user.screen.presses, user.screen.depth, user.cursor) == (1, 1, 3)


async def test_a_control_that_is_refused_gives_up_the_focus_and_its_command():
    async with bench() as user:
        commands = {each.title: each for each in user.app.get_system_commands(user.screen)}
        commands["Depth: one"].callback()
        commands["Count"].callback()
        await user.settle()
        await user.press("tab tab enter enter left")
        assert (user.screen.presses, user.screen.depth, user.cursor) == (3, 1, 3)
        assert "Count" not in [each.title for each in user.app.get_system_commands(user.screen)]


async def test_a_setting_shows_new_words_in_the_same_place():
    async with bench() as user:
        for depths in ({"first": 2}, {"only": 2}):
            user.screen.depths = depths
            user.screen.update()
            await user.settle()
            assert f"Depth: {next(iter(depths))}" in user.words_in("Controls")
