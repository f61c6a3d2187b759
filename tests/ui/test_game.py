"""The Play tab."""

import threading

import pytest

from tests.command import PATIENCE
from tests.reference import cell
from tests.ui.driving import LOST, playing
from ttt_tui.engine.engine import Engine
from ttt_tui.game.rules import Rules
from ttt_tui.play.settings import Settings
from ttt_tui.ui.screens.play import PlayScreen
from ttt_tui.ui.thinker import Thinker
from ttt_tui.ui.widgets.cell import CellView


class HeldEngine(Engine):
    """Answers only when let go, and pays no heed to a stop."""

    def __init__(self):
        super().__init__()
        self.asked, self.go = threading.Event(), threading.Event()

    def choose(self, position, stop):
        self.asked.set()
        self.go.wait(PATIENCE)
        return super().choose(position)


def view_of(user, index):
    return user.screen.query(CellView)[index]


@pytest.mark.parametrize("keys", ["up left enter", "k h h k space", "1", "a 1 enter"])
async def test_every_way_to_play_a_cell(keys):
    async with playing() as user:
        await user.press(keys)
        assert user.board == "X../.O./..."
        assert "O played b2. Your move." in user.text


async def test_each_digit_plays_the_cell_that_shows_it():
    async with playing(side="both") as user:
        await user.press("s")
        for index in range(9):
            region = view_of(user, index).region
            [digit] = filter(str.isdigit, user.lines[region.y][region.x : region.right])
            await user.press(digit)
            assert user.match.game.moves == (index,)
            await user.press("u")


async def test_a_taken_cell_says_so_and_costs_no_turn():
    async with playing(side="both") as user:
        await user.press("1 1")
        assert "a1 is taken by X" in user.text
        await user.press("2 2 3 3")
        assert user.board == "XOX/.../..."


async def test_undo_goes_back_to_the_humans_turn_and_loses_nothing():
    async with playing() as user:
        await user.press("1 2 u")
        assert user.board == "X../.O./..."
        await user.press("u u")
        assert "nothing to undo" in user.text
        await user.press("r r")
        assert user.board == "XXO/.O./..."
        await user.press("u 9")
        assert user.match.tree.variations == ((0, 4, 1, 2),)


async def test_one_key_hides_every_score():
    async with playing(moves="a1 b1") as user:
        shown = ("+1", "wins in 3", "force a win", "b1?", "forces O")
        assert all(words in user.text for words in shown)
        await user.press("s")
        assert not any(words in user.text for words in shown)


async def test_draws_are_ranked_by_the_replies_that_lose_or_by_open_lines():
    async with playing() as user:
        assert user.words_in("ScorePanel").startswith("a1 0 draw ■■■■■■■· 7 of 8 lose c1")
    async with playing(rules={"size": (4, 4)}) as user:
        assert user.words_in("ScorePanel").startswith("a1 0 draw ■■···· 3 open lines d1")


async def test_a_hint_gives_the_idea_and_then_the_move():
    async with playing("XO./.X./..O", settings=Settings(scores=False)) as user:
        await user.press("right i")
        assert "Hint: You can make two threats at once." in user.text
        assert user.cursor not in (cell("a2"), cell("a3"))
        await user.press("i")
        assert user.cursor == cell("a2")
        assert "makes two" in user.words_in("WhyPanel")
        assert user.match.assisted


async def test_the_coach_speaks_only_after_a_mistake_and_offers_to_take_it_back():
    async with playing(moves="a1", side="o") as user:
        await user.press("! 2")
        assert "Careful: b1 throws away the draw" in user.text
        assert (user.board, "−1" in user.text) == ("XO./.../...", False)
        await user.press("u 5")
        assert "Careful" not in user.text
        assert len(user.match.game.moves) == 3
        await user.press("u 2 enter")
        assert len(user.match.game.moves) == 3


@pytest.mark.parametrize(
    ("game", "words", "tint"),
    [
        (LOST, "You lose", "-struck-x"),
        (LOST | {"side": "x"}, "You win", "-struck-x"),
        ({"moves": "1 4 2 5 3", "rules": {"misere": True}}, "You lose", "-struck-o"),
        ({"moves": "1 5 2 3 7 4 6 8 9"}, "Draw", None),
    ],
)
async def test_the_ending_is_told_and_struck_in_the_winners_colour(game, words, tint):
    async with playing(**game, settings=Settings(scores=False)) as user:
        assert user.words_in("#banner") == words
        assert any(told in user.words_in("#card") for told in ("decided the game", "Nobody made"))
        struck = [view for view in user.screen.query(CellView) if view.tile.strike]
        assert [view.classes for view in struck] == ([{tint}] * 3 if tint else [])


async def test_a_win_on_the_last_cell_and_the_tally_over_a_rematch():
    async with playing("XOO/XOX/.XO", side="both") as user:
        await user.press("7")
        assert "X wins with a1–a2–a3" in user.text
        await user.press("m 1 4 2 5 3")
        assert "Player (X) 2 – 0 Player (O)" in user.text


async def test_a_dead_position_offers_to_end_the_game():
    async with playing("XOX/.../OXO") as user:
        assert "Nobody can win any more. = ends the game." in user.text
        await user.press("=")
        assert (user.words_in("#banner"), user.match.tally) == ("Draw", {None: 1})


@pytest.mark.parametrize("first", ["", "down down right"])
async def test_the_engine_draws_against_itself(first):
    async with playing() as user:
        await user.press(f"n left {first} enter")
        await user.sees("Draw")
        assert user.position.first == ("O" if first else "X")


async def test_the_dialog_sets_the_seats_and_the_rules():
    async with playing() as user:
        await user.press("n right down right down down right right")
        assert "4×3 · three in a row Whoever begins can force a win." in user.words_in("#words")
        await user.press("enter")
        assert "Easy (X) 0 – 0 You (O)" in user.text
        assert (user.position.rules, len(user.match.game.moves)) == (Rules(4, 3, 3), 1)
        await user.press(
            "n down down down left left left down right down down left down right enter"
        )
        assert user.position.rules == Rules(5, 3, 5, misere=True)


async def test_escape_goes_back_and_never_discards_a_game():
    async with playing(moves="a1 b2") as user:
        for key in ["n", "o", "v", "p", "t", "g", "?", "ctrl+p"]:
            await user.press(key)
            assert not isinstance(user.screen, PlayScreen)
            await user.press("escape escape")
            assert (type(user.screen), user.board) == (PlayScreen, "X../.O./...")


async def test_help_the_footer_and_the_palette_come_from_the_bindings():
    async with playing(size=(100, 40)) as user:
        tooltips = {each.tooltip for each in user.screen.active_bindings.values() if each.tooltip}
        commands = [command.title for command in user.app.get_system_commands(user.screen)]
        assert "Undo, back to your turn (u)" in commands
        assert not any("Screenshot" in title for title in commands)
        assert "u undo" in user.lines[-1]
        await user.press("?")
        assert all(tooltip in user.text for tooltip in tooltips)
        await user.press("escape ctrl+p h i d e")
        await user.sees("Show or hide")
        await user.press("enter")
        await user.sees("Scores are hidden")


async def test_the_terminals_own_cursor_follows_the_chosen_cell():
    async with playing() as user:
        for keys, index in (("left", 3), ("c 3", 8)):
            await user.press(keys)
            assert user.app.cursor_position in view_of(user, index).region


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
        user.app.watch(user.app, "paused", lambda paused: pauses.append(paused), init=False)
        await user.press_at_once(".")
        await user.until(lambda: pauses[:2] == [False, True])
        await user.press("a 1 enter")
        await user.sees("~")


async def test_the_panel_scrolls_with_the_cursor():
    async with playing(rules={"size": (6, 6), "k": 6}) as user:
        assert "e6" not in user.words_in("ScorePanel")
        await user.press("e 6")
        assert "e6 0 draw" in user.words_in("ScorePanel")
