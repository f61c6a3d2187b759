"""The ways to play a friend, and rooms, under the pilot. The other visitors are stand-ins."""

import random

import pytest
from textual.events import Resize
from textual.geometry import Size

from tests.rooms.members import Member
from tests.ui.driving import playing
from tests.ui.visiting import visiting
from ttt_tui.cli import serve
from ttt_tui.cli.arguments import Parser
from ttt_tui.rooms.names import read_invitation
from ttt_tui.rooms.rooms import Rooms
from ttt_tui.ui.play.screen import PlayScreen
from ttt_tui.ui.room.screen import RoomScreen

DEN = ("den", "")


@pytest.fixture
def rooms(monkeypatch):
    """Its names and tickets are always the same, for the snapshots."""
    monkeypatch.setattr("secrets.choice", random.Random(0).choice)
    monkeypatch.setattr("secrets.randbelow", lambda _: 23)
    return Rooms()


def join(rooms, name):
    return Member(rooms, name).ask("join", *DEN)


def shows_no_answer(user):
    return not any(sign in user.text for sign in ("+1", "force", "b1?", "wins", "draw"))


async def test_at_home_w_gives_the_commands_for_hosting_or_a_game_for_two(check, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "laptop")
    async with playing() as user:
        await user.press("w")
        check(user)
        await user.press("y")
        hosting, joining = user.app.clipboard.splitlines()
        parser = Parser("serve")
        serve.add_arguments(parser)
        server = parser.parse_args(hosting.removeprefix("ttt-tui serve").split())
        assert (server.host, f"-p {server.port} laptop " in joining) == ("0.0.0.0", True)
        assert read_invitation(joining).room
        await user.press("right down right enter 1 2")
        assert (user.board, user.position.rules.misere) == ("OX./.../...", True)


async def test_a_visitor_makes_a_room_and_passes_the_invitation_on(rooms, check):
    async with visiting(rooms) as user:
        await user.press("w")
        check(user, "dialog")
        await user.press("down down right enter")
        check(user, "waiting")
        await user.press("y")
        friend = Member(rooms, "[b]ob[/x]").ask("join", *read_invitation(user.app.clipboard))
        assert friend.view.game.start.rules.misere
        await user.sees("You (X) 0 – 0 [b]ob[/x] (O)")


async def test_a_visitor_joins_by_name_or_by_a_paste(rooms):
    bob = join(rooms, "bob")
    async with visiting(rooms) as user:
        await user.press_at_once("w d e n n enter")
        await user.sees("This server has no room called denn.")
        await user.press("ctrl+u down")
        await user.paste("ssh -t host room den\n")
        await user.press("enter")
        assert bob.view.names == {"X": "bob", "O": "ada"}


async def test_a_visitor_can_play_a_friend_at_the_keyboard_too(rooms):
    async with visiting(rooms) as user:
        await user.press_at_once("w down right enter 1 2")
        await user.until(lambda: user.board == "XO./.../...")
        assert len(rooms.by_name) == 0


async def test_players_get_no_answers_until_the_end_and_then_review_together(rooms, check):
    async with visiting(rooms, DEN) as user:
        bob = join(rooms, "bob")
        await user.press("1")
        bob.ask("play", 1)
        for key in "sitvopgwrn":
            await user.press(key)
            assert user.workspace.notice, key
            assert isinstance(user.screen, RoomScreen)
            assert shows_no_answer(user)
        await user.click("Analyze")
        await user.press("4")
        bob.ask("play", 2)
        await user.press("7")
        check(user)
        await user.click("Review the game")
        await user.press("right")
        assert bob.view.review.ply == 2
        bob.ask("review")
        await user.until(lambda: user.board == ".../.../...")
        await user.press_at_once("right right right 9")
        await user.until(lambda: user.board == "XO./X../..O")
        assert bob.view.review.tree.variations == ((0, 1, 3, 8),)
        await user.press("escape escape m v")
        bob.ask("rematch")
        await user.sees("bob (X) 0 – 1 You (O)")


async def test_a_takeback_needs_both_and_resigning_or_leaving_asks_twice(rooms):
    async with visiting(rooms, DEN) as user:
        bob = join(rooms, "bob")
        await user.press("5")
        bob.ask("play", 1).ask("takeback")
        await user.sees("asked for a takeback: u accepts")
        await user.press("u z z tab enter")
        assert (user.board, bob.view.resigned) == (".../.X./...", None)
        await user.press("enter")
        assert (user.words_in("#banner"), bob.view.tally) == ("You lose", {"O": 1})
        assert shows_no_answer(user)
        await user.click("Rematch")
        bob.ask("rematch").ask("play", 0)
        await user.settle()
        await user.click("Leave the room")
        assert not bob.view.away
        await user.click("Leave the room")
        assert (type(user.screen), bob.view.away) == (PlayScreen, {"O"})
        await user.sees("Your seat is kept")


async def test_the_player_who_stayed_says_whether_a_newcomer_gets_the_seat(rooms, check):
    async with visiting(rooms, DEN) as user:
        join(rooms, "bob").ask("leave")
        cy = join(rooms, "cy")
        back = join(rooms, "bob")
        await user.press("enter enter")  # A key that was meant for the board answers nothing.
        check(user)
        await user.click("No: let them watch")
        assert "Someone called bob" in user.words_in("#card")
        await user.press("tab enter")
        assert (cy.view.you, back.view.you) == (None, "O")
        assert isinstance(user.screen.focused, type(user.screen.view.board))


async def test_a_newcomer_sees_no_scores_until_a_player_has_answered(rooms, check):
    ada = join(rooms, "ada")
    bob = join(rooms, "bob")
    ada.ask("play", 0).ask("leave")
    bob.ask("play", 1)
    async with visiting(rooms, DEN) as user:
        for key in "stv":
            await user.press(key)
            assert isinstance(user.screen, RoomScreen)
            assert shows_no_answer(user)
        bob.ask("answer", bob.view.question.number, False)
        await user.sees("+1")
        await user.press("up")
        check(user)
        await user.press("enter")
        assert "You are watching" in user.workspace.notice


async def test_the_log_keeps_its_border_and_the_buttons_stay_in_sight(rooms):
    async def is_whole_with(button):
        for size in (Size(40, 12), Size(60, 20), Size(80, 24)):
            await user.send(Resize(size, size))
            await user.settle()
            assert button in user.text
            assert "Leave the room" in user.text
            assert user.text.count("╭") == user.text.count("╯"), user.text

    async with visiting(rooms, DEN) as user:
        bob = join(rooms, "bob")
        join(rooms, "cy")
        await user.press("1")
        bob.ask("leave")
        bob = join(rooms, "w" * 12)
        await is_whole_with("No: let")
        await user.press("tab enter")
        for cell, key in ((1, "4"), (2, "7")):
            bob.ask("play", cell)
            await user.press(key)
        await is_whole_with("Rematch")
