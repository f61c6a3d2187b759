import pytest

from tests.rooms.members import Member
from ttt_tui.rooms.rooms import Rooms


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def rooms(clock):
    return Rooms(clock)


def join(rooms, *names, ticket=""):
    return [Member(rooms, name).ask("join", "Den", ticket) for name in names]


def test_two_play_in_turn_and_later_ones_watch(rooms):
    [ada] = join(rooms, "ada")
    assert "when your friend arrives" in ada.ask("play", 0).notice
    bob, cy = join(rooms, "bob", "cy")
    assert [member.view.you for member in (ada, bob, cy)] == ["X", "O", None]
    assert "not your turn" in bob.ask("play", 0).notice
    assert "watching" in cy.ask("play", 0).notice
    ada.ask("play", 0)
    assert "taken" in bob.ask("play", 0).notice
    assert (cy.view.game.moves, cy.view.ticket) == ((0,), "")


def test_a_rematch_needs_both_swaps_sides_and_keeps_the_tally(rooms):
    ada, bob = join(rooms, "ada", "bob")
    assert "not over" in ada.ask("rematch").notice
    for member, cell in zip([ada, bob] * 3, (0, 3, 1, 4, 2), strict=False):
        member.ask("play", cell)
    assert ada.ask("rematch").view.game.position.finished
    view = bob.ask("rematch").view
    assert (view.you, view.game.moves, view.tally) == ("X", (), {"O": 1})


def test_a_seat_is_kept_for_its_owner_alone(rooms):
    ada, bob = join(rooms, "ada", "bob")
    kept = ada.view.ticket
    assert ada.ask("play", 4).ask("leave").notice.endswith(f"ssh -t host room den {kept}")
    assert bob.view.away == {"X"}
    for ticket in ("", "wrong", "é"):
        assert join(rooms, "ada", ticket=ticket)[0].view.you is None
    [back] = join(rooms, "ada", ticket=kept)
    assert (back.view.you, back.view.game.moves, bob.view.away) == ("X", (4,), set())


def test_a_ticket_takes_a_seat_from_a_connection_that_only_seems_alive(rooms):
    ada, _ = join(rooms, "ada", "bob")
    [back] = join(rooms, "ada", ticket=ada.view.ticket)
    assert (ada.view, back.view.you) == (None, "X")
    assert "another connection" in ada.notice


def test_a_seat_goes_to_a_watcher_in_the_end(rooms, clock):
    ada, bob, cy = join(rooms, "ada", "bob", "cy")
    ada.ask("play", 4).ask("leave")
    clock.now += 299
    rooms.free_seats()
    assert cy.view.you is None
    clock.now += 2
    rooms.free_seats()
    assert (cy.view.you, bob.view.game.moves) == ("X", ())


def test_the_last_to_leave_gets_the_whole_time(rooms, clock):
    ada, bob = join(rooms, "ada", "bob")
    ada.ask("play", 4).ask("leave")
    clock.now += 290
    ticket = bob.view.ticket
    bob.ask("leave")
    clock.now += 290
    rooms.free_seats()
    assert join(rooms, "bob", ticket=ticket)[0].view.game.moves == (4,)


def test_the_players_share_one_place_in_the_review(rooms):
    ada, bob, cy = join(rooms, "ada", "bob", "cy")
    for member, cell in zip([ada, bob] * 3, (0, 3, 1, 4, 2), strict=False):
        member.ask("play", cell)
    for member, moves in ((ada, [0]), (bob, [0, 3, 1, 4, 2]), (cy, [])):
        member.ask("review", *moves)
    assert [member.view.review.ply for member in (ada, bob, cy)] == [5, 5, 5]
    for member in (ada, bob, cy):
        member.ask("step", -1)
    assert [member.view.review.ply for member in (ada, bob, cy)] == [3, 3, 3]
    assert "taken" in ada.ask("vary", 0).notice
    bob.ask("vary", 2)
    assert (cy.view.review.game.moves, cy.view.game.moves) == ((0, 3, 1, 2), (0, 3, 1, 4, 2))


def test_resigning_ends_the_game_and_counts_once(rooms):
    [ada] = join(rooms, "ada")
    assert "when your friend arrives" in ada.ask("resign").notice
    bob, cy = join(rooms, "bob", "cy")
    assert "watching" in cy.ask("resign").notice
    bob.ask("resign")
    for request in (["resign"], ["play", 0], ["takeback"]):
        assert "is over" in ada.ask(*request).notice
    assert (cy.view.resigned, cy.view.finished, cy.view.tally) == ("O", True, {"X": 1})
    ada.ask("rematch")
    assert not bob.ask("rematch").view.finished


@pytest.mark.parametrize(("asker", "left"), [(0, (4, 0)), (1, (4,))])
def test_a_takeback_needs_both_and_returns_to_the_turn_of_the_one_who_asked(rooms, asker, left):
    ada, bob, cy = members = join(rooms, "ada", "bob", "cy")
    assert "no move to take back" in members[asker].ask("takeback").notice
    for member, cell in ((ada, 4), (bob, 0), (ada, 8)):
        member.ask("play", cell)
    members[asker].ask("takeback").ask("takeback")
    assert cy.ask("takeback").view.game.moves == (4, 0, 8)
    members[1 - asker].ask("takeback")
    assert (cy.view.game.moves, cy.view.wanting_a_takeback) == (left, None)


def test_a_move_declines_a_takeback(rooms):
    ada, bob = join(rooms, "ada", "bob")
    ada.ask("play", 4).ask("takeback")
    assert bob.ask("play", 0).ask("takeback").view.game.moves == (4, 0)


def test_only_a_dead_game_can_be_ended_as_a_draw(rooms):
    ada, bob = join(rooms, "ada", "bob")
    assert "can still be completed" in ada.ask("draw").notice
    for member, cell in zip([ada, bob] * 4, (0, 4, 8, 1, 7, 6, 2, 5), strict=True):
        member.ask("play", cell)
    assert bob.ask("draw").view.tally == {None: 1}


def test_empty_rooms_disappear(rooms, clock):
    join(rooms, "ada")[0].ask("leave")
    assert len(rooms.by_name) == 0
    for member in join(rooms, "ada", "bob"):
        member.ask("leave")
    assert len(rooms.by_name) == 1  # Both may have been cut off at once.
    clock.now += 301
    rooms.free_seats()
    assert len(rooms.by_name) == 0


@pytest.mark.parametrize(
    "request_",
    [[], ["play"], ["play", "a1"], ["play", -1], ["play", 99], [None, {}], ["review", 1]],
)
def test_a_request_that_makes_no_sense_changes_nothing(rooms, request_):
    ada, bob = join(rooms, "ada", "bob")
    before = bob.view
    ada.ask(*request_)
    assert bob.view == before
