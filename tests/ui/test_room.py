"""Rooms under the pilot. The other visitors are stand-ins, and there is no network."""

import re
from contextlib import asynccontextmanager

from tests.rooms.members import Member
from tests.ui.driving import playing
from ttt_tui.rooms.lobby import Lobby
from ttt_tui.rooms.rooms import Rooms
from ttt_tui.ui.screens.play import PlayScreen
from ttt_tui.ui.screens.room import RoomScreen


@asynccontextmanager
async def visiting(rooms, wanted=None, **options):
    member = Member(rooms, "ada")
    lobby = Lobby(lambda request: rooms.handle(member, request), wanted)
    member.tell = lambda news: lobby.on_news(news)
    async with playing(lobby=lobby, **options) as user:
        yield user


async def test_play_a_friend_makes_a_room_with_the_invitation_before_the_ticket():
    rooms = Rooms()
    async with visiting(rooms) as user:
        await user.press("w right enter")
        card = user.words_in("#card")
        assert card.index("Pass this on: ssh -t host room ") < card.index("Keep it private")
        assert re.search(r"│ ssh -t host room \w+ {40}", user.text)
        await user.press("y")
        friend = Member(rooms, "[b]ob[/x]").ask("join", user.app.clipboard.split()[-1], "")
        assert friend.view.game.start.rules.misere
        await user.sees("You (X) 0 – 0 [b]ob[/x] (O)")


async def test_players_get_no_answers_until_the_end_and_then_review_together():
    rooms = Rooms()
    async with visiting(rooms, ("den", "")) as user:
        bob = Member(rooms, "bob").ask("join", "den", "")
        await user.press("1")
        bob.ask("play", 1)
        for key in ["s", "i", "t", "v", "o", "p", "g", "w", "r", "escape"]:
            await user.press(key)
            assert isinstance(user.screen, RoomScreen)
            assert not any(sign in user.text for sign in ("+1", "force", "b1?", "wins"))
        for tab in ("Analyze", "Learn"):
            await user.click(tab)
            assert isinstance(user.screen, RoomScreen)
        await user.press("4")
        bob.ask("play", 2)
        await user.press("7")
        await user.sees("You win")
        await user.press("v right")
        assert bob.view.review.ply == 3
        bob.ask("review")
        await user.until(lambda: user.board == ".../.../...")
        await user.press_at_once("right right right 9")
        await user.until(lambda: user.board == "XO./X../..O")
        assert bob.view.review.tree.variations == ((0, 1, 3, 8),)
        await user.press("escape escape m v")
        bob.ask("rematch")
        await user.sees("bob (X) 0 – 1 You (O)")


async def test_a_takeback_needs_both_and_resigning_takes_two_presses():
    rooms = Rooms()
    async with visiting(rooms, ("den", "")) as user:
        bob = Member(rooms, "bob").ask("join", "den", "")
        await user.press("5")
        bob.ask("play", 1).ask("takeback")
        await user.sees("bob asks for a takeback: u accepts.")
        await user.press("u z")
        assert (user.board, bob.view.resigned) == (".../.X./...", None)
        await user.press("z")
        assert (user.words_in("#banner"), bob.view.tally) == ("You lose", {"O": 1})
        assert "draw" not in user.words_in("Board")


async def test_leaving_a_game_takes_two_presses_and_tells_the_way_back():
    rooms = Rooms()
    async with visiting(rooms, ("den", "")) as user:
        bob = Member(rooms, "bob").ask("join", "den", "")
        await user.press("5 n")
        assert not bob.view.away
        await user.press("n")
        assert bob.view.away == {"X"}
        assert isinstance(user.screen, PlayScreen)
        await user.sees("Your seat is kept")
