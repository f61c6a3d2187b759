"""The Analyze and Games tabs."""

import pytest

from tests.reference import cell
from tests.store.test_store import copy_version
from tests.ui.driving import LOST, playing, resumed
from ttt_tui.cli.main import main
from ttt_tui.game.rules import Rules
from ttt_tui.store.store import Store
from ttt_tui.ui.dialogs.open import OpenDialog
from ttt_tui.ui.play.screen import PlayScreen


async def test_it_opens_before_the_deciding_move_and_its_advice_can_be_followed(home):
    async with playing(**LOST, store=Store(home)) as user:
        await user.press("v")
        assert (user.board, user.cursor) == ("X../.../...", cell("b1"))
        assert "1. O b1 turns a draw into a loss. b2 is better: try it." in user.text
        assert user.words_in("ScorePanel").startswith("b2 0")
        await user.press("5")
        assert (user.board, "a variation" in user.text) == ("X../.O./...", True)
        await user.press_at_once("escape end y")
        assert user.app.clipboard == 'ttt-tui review "a1 b1 b2 c3 a3 a2 c1"'
        await user.sees("X wins with")
    async with resumed(home) as user:
        await user.press("g down enter")
        await user.click("O b2")
        assert user.board == "X../.O./..."


async def test_trying_again_is_called_practice_and_has_a_way_back_after_a_restart(home):
    async with playing(moves="a1 b1 b2", side="o", store=Store(home)) as user:
        await user.press("v enter")
        assert (type(user.screen), user.board) == (PlayScreen, "X../.../...")
        assert "Practice" in user.lines[0]
    async with resumed(home) as user:
        assert "Practice" in user.lines[0]
        await user.click("Back to your game")
        assert (user.board, "Practice" in user.text) == ("XO./.X./...", False)


async def test_play_goes_on_from_here_against_the_level_in_play():
    async with playing(**LOST | {"level": "easy"}) as user:
        await user.press("v right z")
        assert "You (X) vs Easy (O)" in user.text
        assert user.board == "XO./.../..."


async def test_an_opened_game_is_never_dropped_without_a_word():
    async with playing(side="both") as user:
        await user.press("o")
        await user.paste("X | O | _\r\n_ | X | _\r\n_ | _ | O")
        await user.press("enter")
        await user.settle()
        assert user.board == "XO./.X./..O"
        await user.press_at_once("escape 5 v")
        await user.sees("The game that you opened is kept in the Games tab.")
        await user.press("g down enter")
        assert user.board == "XO./.X./..O"


@pytest.mark.parametrize(
    "game",
    [
        {"moves": "c3 d4", "rules": {"size": (6, 6), "k": 6}},
        {"rules": {"misere": True}},
        {"position": "O.../..../.... X", "moves": "b2", "rules": {"misere": True}},
    ],
)
async def test_what_y_writes_o_opens_with_its_rules(game):
    async with playing(**game, side="both") as user:
        position = user.position
        await user.press("y")
        line = user.app.clipboard
    async with playing() as user:
        await user.press("o")
        await user.paste(line)
        await user.press("enter")
        assert user.position == position


async def test_o_opens_all_that_games_prints(home, capsys):
    async with playing(store=Store(home), rules={"size": (4, 3)}, side="both") as user:
        await user.press("enter n enter a 1 enter")
    assert main(["games"]) == 0
    printed = capsys.readouterr().out
    async with playing() as user:
        await user.press("o")
        await user.paste(printed)
        await user.press("enter")
        assert (user.board, user.position.rules) == ("X.../..../....", Rules(4, 3, 3))
        assert "the first of 2 games" in user.text


async def test_what_cannot_be_opened_stays_text_and_stays_in_the_field():
    async with playing() as user:
        await user.press("o")
        await user.paste("a[/x]b\x1b[2J")
        await user.press("enter")
        assert isinstance(user.screen, OpenDialog)
        assert "a[/x]b" in user.words_in("Field")
        assert "\x1b" not in user.text


async def test_games_keeps_its_place_and_resumes_an_unfinished_game(home):
    copy_version(2, home)
    async with playing(store=Store(home)) as user:
        await user.press("g")
        assert "Hold the centre" in user.words_in("GameList")
        await user.press("end enter")
        assert "the deciding move" in user.text
        await user.press("g z")
        assert "Only an unfinished game can be resumed." in user.text
        await user.press("home z")
        assert (type(user.screen), user.board) == (PlayScreen, "O../.XO/..X")


async def test_the_list_shows_the_best_moves_while_the_cursor_is_on_no_move():
    async with playing(moves="a1 b2", side="both", rules={"size": (4, 4)}) as user:
        await user.press("v down")
        best = user.words_in("ScorePanel")
        await user.press("down " * 12)
        assert user.words_in("ScorePanel") != best
        await user.press("a 1")
        assert user.words_in("ScorePanel") == best


async def test_i_plays_the_best_move_and_help_scrolls():
    async with playing(**LOST) as user:
        await user.press("v i")
        assert user.board == "X../.O./..."
        await user.press("?")
        assert "Keys in this tab" in user.text
        await user.press("pagedown")
        await user.until(lambda: "Keys in this tab" not in user.text)


async def test_y_copies_the_chosen_game_of_the_list(home):
    async with playing(**LOST, store=Store(home)) as user:
        await user.press("g y")
        assert user.app.clipboard == 'ttt-tui review "a1 b1 b2 c3 a3 a2 c1"'
