"""The Play tab."""

import threading

import pytest

from tests.command import PATIENCE
from tests.reference import cell
from tests.ui.driving import LOST, playing, resumed
from ttt_tui.engine.engine import Engine
from ttt_tui.game.rules import Rules
from ttt_tui.play.settings import Settings
from ttt_tui.store.store import Store
from ttt_tui.ui.play.screen import PlayScreen
from ttt_tui.ui.thinker import Thinker
from ttt_tui.ui.widgets.cell import CellView


class HeldEngine(Engine):
    """Answers only when let go, and pays no heed to a stop."""

    def __init__(self):
        super().__init__()
        self.asked = threading.Event()
        self.go = threading.Event()

    def choose(self, position, stop):
        self.asked.set()
        self.go.wait(PATIENCE)
        return super().choose(position)


def view_of(user, index):
    return user.screen.query(CellView)[index]


async def test_every_way_to_play_a_cell():
    async with playing(side="both") as user:
        await user.press_at_once("up left enter j j l l l space 2 a 3 enter 2")
        await user.sees("b1 is taken by X")
        assert user.board == "XX./.../O.O"
        assert user.app.cursor_position in view_of(user, cell("b1")).region
        free = [view_of(user, index).region for index in user.position.moves]
        corners = [user.lines[region.y][region.x : region.right].strip() for region in free]
        assert corners == ["3", "4", "5", "6", "8"]


async def test_one_key_hides_every_score_and_a_hint_then_points_to_its_move():
    async with playing(moves="a1 b1") as user:
        shown = ("+1", "wins in 3", "force a win", "b1?", "forces O")
        assert all(words in user.text for words in shown)
        assert "s hide scores" in user.lines[-1]
        await user.press("s")
        assert not any(words in user.text for words in shown)
        assert "s show scores" in user.lines[-1]
        await user.press_at_once("c 3 i i")
        await user.sees("Hint: a2 wins in 3.")
        await user.settle()
        assert user.cursor == cell("a2")
        assert "a2 forces" in user.words_in("WhyPanel")


async def test_the_coachs_call_stands_across_tabs_and_a_restart(home):
    coached = Settings(coach=True, welcomed=True)
    async with playing(moves="a1", side="o", settings=coached, store=Store(home)) as user:
        await user.press("2 g escape")
        assert "Careful: b1 throws away the draw" in user.words_in("#card")
    async with resumed(home) as user:
        assert (user.board, "Careful: b1" in user.text) == ("XO./.../...", True)
        await user.press("enter")
        assert len(user.match.game.moves) == 3


async def test_the_result_offers_what_fits_and_the_tally_goes_on():
    async with playing(**LOST) as user:
        assert user.words_in("#banner") == "You lose"
        await user.press("m")
        assert "Perfect (X) 1 – 0 You (O)" in user.text
        await user.press("m")
        assert "This game is not over" in user.text
    async with playing(**LOST) as user:
        await user.press_at_once("down down enter")
        await user.sees("Easy (X) 0 – 0 You (O)")


async def test_watching_can_be_paused_and_an_undo_pauses_it():
    async with playing(moves="a1 b2 b1 c1 a3 a2 c2", side="none") as user:
        assert user.words_in("#banner") == "Draw"
        await user.press("u")
        assert (len(user.match.game.moves), "Paused" in user.text) == (8, True)
        assert "enter pause/watch on" in user.lines[-1]
        await user.press("enter")
        assert user.match.over


async def test_the_dialog_sets_the_seats_and_the_rules():
    async with playing() as user:
        await user.press_at_once("n right down right down down right right")
        await user.sees("Whoever begins can force")
        await user.press("enter")
        assert "Easy (X) 0 – 0 You (O)" in user.text
        assert (user.position.rules, len(user.match.game.moves)) == (Rules(4, 3, 3), 1)


async def test_escape_goes_back_and_never_discards_a_game():
    async with playing(moves="a1 b2") as user:
        for key in ["n", "o", "v", "p", "t", "g", "?", "ctrl+p"]:
            await user.press(key)
            assert not isinstance(user.screen, PlayScreen)
            await user.press("escape escape")
            assert (type(user.screen), user.board) == (PlayScreen, "X../.O./...")


async def test_the_palette_has_the_keys_that_work_and_nothing_that_writes_a_file():
    async with playing(moves="a1 b2") as user:
        commands = {each.title: each for each in user.app.get_system_commands(user.screen)}
        assert not any(word in title for title in commands for word in ("Screenshot", "Redo"))
        commands["Undo, back to your turn (u)"].callback()
        await user.until(lambda: user.board == ".../.../...")


@pytest.mark.parametrize("width", [4, 5])
async def test_the_palette_does_not_crash_a_narrow_window(width):
    async with playing(size=(width, 24)) as user:
        await user.press("ctrl+p")
        assert (user.app.is_running, user.workspace.notice) == (True, "Too narrow.")


async def test_the_screen_never_waits_and_a_stale_move_is_never_played():
    engine = HeldEngine()
    async with playing(thinker=Thinker(engine)) as user:
        await user.press_at_once("1")
        await user.until(engine.asked.is_set)
        await user.press_at_once("9 u 5 left")
        assert (user.board, user.cursor) == (".../.X./...", cell("a2"))
        engine.go.set()
        await user.settle()
        assert user.board == "O../.X./..."  # The answer to a1 would have been b2.
        await user.sees("Your move")


async def test_a_failing_engine_is_shown_and_the_game_is_kept():
    class Broken(Engine):
        def choose(self, position, stop):
            raise MemoryError

    async with playing(thinker=Thinker(Broken())) as user:
        await user.press("1")
        await user.sees("The engine failed (MemoryError)")
        assert user.board == "X../.../..."


async def test_on_a_hard_board_nothing_unproven_is_a_number_and_a_key_continues():
    rules = {"size": (5, 5), "misere": True}
    async with playing(rules=rules, seconds=0.01, thinker=Thinker(Engine(), 0.05)) as user:
        assert user.text.count("…") >= 24
        assert "Paused at a guest's limit of 0.05 s" in user.text
        pauses = []
        thinker = user.app.session.thinker
        tell_the_app = thinker.on_pause
        thinker.on_pause = lambda: (pauses.append(thinker.is_paused), tell_the_app())
        await user.press_at_once(".")
        await user.until(lambda: pauses[:2] == [False, True])
        await user.press("a 1 enter")
        await user.sees("~")


async def test_the_panel_scrolls_with_the_cursor():
    async with playing(rules={"size": (6, 6), "k": 6}) as user:
        assert "e6" not in user.words_in("ScorePanel")
        await user.press("e 6")
        assert "e6 0" in user.words_in("ScorePanel")


@pytest.mark.parametrize(
    ("size", "window"), [((5, 5), (102, 30)), ((6, 5), (81, 24)), ((6, 6), (130, 45))]
)
async def test_the_log_keeps_some_rows_beside_a_long_list_of_moves(size, window):
    moves = "c3 b2 c2 c4 b3 d3"
    async with playing(moves=moves, rules={"size": size}, side="both", size=window) as user:
        await user.until(lambda: all(name in user.words_in("MoveLog") for name in moves.split()))
