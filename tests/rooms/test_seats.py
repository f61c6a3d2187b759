"""How a player who was cut off gets their seat back, and who may see the scores meanwhile."""

import random

import pytest

from tests.rooms.members import Member
from ttt_tui.game.errors import UnreadableError
from ttt_tui.rooms.names import read_invitation, user_name
from ttt_tui.rooms.rooms import Rooms
from ttt_tui.rooms.seats import ClientKey
from ttt_tui.rooms.view import RoomAction

KEY = ClientKey("SHA256:ada", is_proven=True)


@pytest.fixture
def join():
    rooms = Rooms()
    return lambda name, key=None: Member(rooms, name, key).ask("join", "den", "")


def sees_scores(member):
    return member.view.allows(RoomAction.SEE_SCORES)


def answer(player, gives_the_seat):
    return player.ask("answer", player.view.question.number, gives_the_seat)


@pytest.mark.parametrize("drop_was_noticed", [True, False])
def test_a_proven_key_takes_its_seat_back_under_any_name(join, drop_was_noticed):
    ada = join("ada", KEY)
    bob = join("bob")
    ada.ask("play", 4)
    if drop_was_noticed:
        ada.rooms.leave(ada)
    back = join("root", KEY)
    assert (back.view.you, back.view.game.moves, sees_scores(back)) == ("X", (4,), False)
    assert (bob.view.away, bob.view.watchers, bob.view.question) == (set(), 0, None)


@pytest.mark.parametrize("drop_was_noticed", [True, False])
@pytest.mark.parametrize("key", [None, KEY._replace(is_proven=False), ClientKey("other", True)])
def test_without_the_key_the_other_player_is_asked(join, key, drop_was_noticed):
    ada = join("ada", KEY)
    bob = join("bob")
    if drop_was_noticed:
        ada.rooms.leave(ada)
    back = join("ada", key)
    assert (back.view.you, sees_scores(back), bob.view.question.newcomer) == (None, False, "ada")
    assert back.ask("answer", bob.view.question.number, True).view.you is None
    answer(bob, True)
    assert (back.view.you, bob.view.watchers, bob.view.question) == ("X", 0, None)


def test_after_a_no_the_newcomer_watches_and_the_next_is_asked_about(join):
    ada = join("ada")
    bob = join("bob")
    ada.ask("leave")
    cy = join("cy")
    back = join("ada")
    first = bob.view.question
    answer(bob, False)
    assert (cy.view.you, sees_scores(cy), sees_scores(back)) == (None, True, False)
    bob.ask("answer", first.number, True)  # A second press must not answer the next question.
    assert (back.view.you, bob.view.question.newcomer) == (None, "ada")


def test_a_question_ends_when_the_owner_returns_or_the_newcomer_leaves(join):
    ada = join("ada", KEY)
    bob = join("bob")
    ada.ask("leave")
    join("cy").ask("leave")
    assert bob.view.question is None
    dan = join("dan")
    join("ada", KEY)
    assert (bob.view.question, sees_scores(dan)) == (None, True)


def test_when_both_were_cut_off_the_first_one_back_is_asked(join):
    for player in (join("ada", KEY), join("bob")):
        player.ask("leave")
    bob = join("bob")
    assert not sees_scores(bob)
    answer(join("ada", KEY), True)
    assert bob.view.you == "O"


def test_terminals_that_share_a_key_can_play_watch_and_return(join):
    ada, bob, cy = (join(name, KEY) for name in ("ada", "bob", "cy"))
    assert [each.view.you for each in (ada, bob, cy)] == ["X", "O", None]
    assert sees_scores(cy)
    ada.ask("leave")
    bob.ask("leave")
    assert [join(name, KEY).view.you for name in ("bob", "ada")] == ["O", "X"]


def test_the_key_follows_its_player_into_a_rematch(join):
    ada = join("ada", KEY)
    bob = join("bob")
    ada.ask("resign").ask("rematch")
    bob.ask("rematch")
    assert join("ada", KEY).view.you == "O"


@pytest.mark.parametrize("seed", range(10))
def test_a_seat_changes_hands_only_by_its_key_or_by_a_yes(join, seed):
    rng = random.Random(seed)
    owners = {"X": join("ada", KEY), "O": join("bob")}
    members = list(owners.values())
    for _ in range(40):
        member = rng.choice(members)
        if rng.random() < 0.4:
            key = rng.choice([None, KEY._replace(is_proven=False), ClientKey("other", True)])
            members.append(join(rng.choice(["ada", "bob", "cy"]), key))
        elif member.view and member.view.question:
            answer(member, False)
        else:
            member.ask("leave")
        for each in members:
            assert not each.view or each is owners.get(each.view.you, each)


def test_a_friends_room_is_found_by_name_and_a_slip_makes_no_new_one(join):
    ada = join("ada")
    bob = Member(ada.rooms, "bob")
    assert bob.ask("find", "dne", "").notice == "This server has no room called dne."
    assert (bob.ask("find", "den", "").view.you, len(ada.rooms.by_name)) == ("O", 1)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (" Fox123 ", ("fox123", "")),
        ("room fox123", ("fox123", "")),
        ("fox123 abc234", ("fox123", "abc234")),
        ("ssh -t -p 2222 example.org room fox123\n", ("fox123", "")),
        ("Join me: `ssh -t room room fox123`.", ("fox123", "")),
        ("Your seat is kept for 5 minutes: ssh -t host room den abc234", ("den", "abc234")),
    ],
)
def test_an_invitation_is_read_however_it_is_pasted(text, wanted):
    assert read_invitation(text) == wanted


@pytest.mark.parametrize("text", ["", "ssh host", "ssh -p 2222 host", "a;b", "\x1b[2J", "x" * 99])
def test_what_names_no_room_is_refused(text):
    with pytest.raises(UnreadableError, match="room's name"):
        read_invitation(text)


@pytest.mark.parametrize(
    ("name", "shown"),
    [("张伟" * 9, "张伟" * 3), ("You", '"You"'), (" ", "guest"), ("a\x1b[2J", "a?[2J")],
)
def test_a_name_is_short_printable_and_never_taken_for_the_viewer(name, shown):
    assert user_name(name) == shown
