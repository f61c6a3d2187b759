"""The Analyze and Games tabs."""

import pytest

from tests.command import run
from tests.reference import cell
from tests.ui.driving import LOST, playing
from ttt_tui.game.rules import Rules
from ttt_tui.store.store import Store
from ttt_tui.ui.dialogs.open import OpenDialog
from ttt_tui.ui.screens.play import PlayScreen


async def test_it_opens_on_the_deciding_move_and_steps():
    async with playing(**LOST) as user:
        await user.press("v")
        assert (user.board, user.cursor) == ("XO./.../...", cell("b1"))
        assert "the deciding move" in user.text
        assert "1. O b1 turns a draw into a loss; b2 was better." in user.text
        assert "O¹" in user.words_in("WhyPanel")
        await user.press("right right")
        assert user.board == "XO./.X./..O"
        await user.press("end")
        assert "X wins with" in user.text
        await user.press("y")
        assert user.app.clipboard == 'ttt-tui review "a1 b1 b2 c3 a3 a2 c1"'
        assert "ply" not in user.text


async def test_a_variation_is_logged_saved_and_left_by_one_key(home):
    async with playing(**LOST, store=Store(home)) as user:
        await user.press("v left 5 9")
        assert (user.board, "a variation" in user.text) == ("X../.O./..X", True)
        assert "└ 1. O b2 2. X c3" in user.words_in("MoveLog")
        await user.press("escape")
        assert user.board == "X../.../..."
        await user.press("right")
        assert user.board == "XO./.../..."
    async with playing(store=Store(home)) as user:
        await user.press("g enter left 3")
        await user.click("X c3")
        assert user.board == "X../.O./..X"
    [saved] = Store(home).games(0, 9).result().games
    assert saved.match.tree.variations == ((0, 4, 8), (0, 2))


async def test_one_key_steps_along_the_line_that_the_reason_draws():
    async with playing(**LOST) as user:
        await user.press("v")
        drawn = user.screen.query_one("WhyPanel").reason.line
        await user.press("i i i")
        assert user.position == drawn.position
        await user.press("i i")
        assert user.position.winner == "X"


async def test_trying_again_keeps_the_history_and_stays_out_of_the_tally():
    async with playing(**LOST, level="easy") as user:
        await user.press("v enter")
        assert isinstance(user.screen, PlayScreen)
        assert (user.match.game.moves, "−1" in user.text) == ((0,), False)
        await user.press("3")
        assert "Careful: c1 throws away the draw" in user.text
        await user.press("enter")
        while not user.position.finished:
            await user.press(
                str(user.position.moves[0] + 1) if user.screen.mistake is None else "enter"
            )
        assert (user.position.winner, user.match.tally) == ("X", {})
        assert (0, 1, 4, 8, 6, 3, 2) in user.match.tree.variations
        await user.press("g")
        assert "Perfect" not in user.words_in("#record")


async def test_play_goes_on_from_here_against_any_level():
    async with playing(**LOST) as user:
        await user.press("v z right enter")
        assert "You (X) 0 – 0 Easy (O)" in user.text
        assert user.board == "XO./.../..."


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


async def test_o_opens_all_that_games_prints(home):
    async with playing(store=Store(home), rules={"size": (4, 3)}, side="both") as user:
        await user.press("enter n enter a 1 enter")
    async with playing() as user:
        await user.press("o")
        await user.paste(run("games").stdout)
        await user.press("enter")
        assert (user.board, user.position.rules) == ("X.../..../....", Rules(4, 3, 3))
        assert "the first of 2 games" in user.text


@pytest.mark.parametrize(
    ("text", "board"),
    [("X | O | _\r\n_ | X | _\r\n_ | _ | O", "XO./.X./..O"), ("b2 a1", "O../.X./...")],
)
async def test_a_pasted_position_opens(text, board):
    async with playing() as user:
        await user.press("o")
        await user.paste(text)
        await user.press("enter")
        assert user.board == board


@pytest.mark.parametrize(
    ("text", "message"), [("a[/x]b\x1b[2J", "a[/x]b"), ("b2 a1 b2", "Move 2: b2 is taken by X.")]
)
async def test_what_cannot_be_opened_stays_text_and_stays_in_the_field(text, message):
    async with playing() as user:
        await user.press("o")
        await user.paste(text)
        await user.press("enter")
        assert isinstance(user.screen, OpenDialog)
        assert message in user.text
        assert "\x1b" not in user.text


async def test_games_are_listed_previewed_resumed_and_counted():
    async with playing() as user:
        await user.press("s 1 2 4 m s 1 2 4 m 5 n enter g")
        assert "3×3 Perfect 0/0/1 0/0/1" in user.words_in("#record")
        await user.press("down")
        assert [tile.mark for tile in user.screen.query_one("Board").shown.tiles[:3]] == list("XXO")
        await user.press("enter")
        assert "the deciding move" in user.text
        await user.press("g up r")
        assert (type(user.screen), user.board) == (PlayScreen, "O../.X./...")


async def test_the_list_shows_the_best_moves_while_the_cursor_is_on_no_move():
    async with playing(moves="a1 b2", side="both", rules={"size": (4, 4)}) as user:
        await user.press("v down")
        best = user.words_in("ScorePanel")
        await user.press("down " * 9)
        assert user.words_in("ScorePanel") != best
        await user.press("a 1")
        assert user.words_in("ScorePanel") == best
