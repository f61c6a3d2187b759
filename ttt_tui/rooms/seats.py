"""Who plays and who watches in a room, and how a player who was cut off gets their seat back.

Anyone can give any user name, and a class shares an address, so neither ever takes a seat. Three
things do: the seat's ticket, the SSH key of its owner, or the word of the other player.
"""

import secrets
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple, Protocol

from ttt_tui.game import Player
from ttt_tui.rooms.view import News, SeatQuestion

_TICKET_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class ClientKey(NamedTuple):
    """The SSH key that a client offered. A public key is no secret, so anyone can offer it."""

    fingerprint: str
    is_proven: bool


class Member(Protocol):
    name: str
    key: ClientKey | None
    address: str
    """How this visitor reaches the server, as in `-p 2222 example.org`."""

    def tell(self, news: News) -> None: ...


def _new_ticket() -> str:
    return "".join(secrets.choice(_TICKET_CHARACTERS) for _ in range(6))


@dataclass(eq=False)
class Seat:
    name: str = ""
    fingerprint: str | None = None
    member: Member | None = None
    """`None` while the owner is away."""
    ticket: str = field(default_factory=_new_ticket)
    left_at: float = 0.0

    def may_belong_to(self, member: Member) -> bool:
        """Whether it is worth asking the other player."""
        return self.member is None or self.name == member.name


class Seating:
    def __init__(self) -> None:
        self.seats: dict[Player, Seat] = {}
        self.watchers: list[Member] = []
        self.unconfirmed: dict[Member, int] = {}
        """The watchers who may be players come back, each with the number of their question."""
        self._numbers = count(1)

    @property
    def members(self) -> list[Member]:
        return [seat.member for seat in self.seats.values() if seat.member] + self.watchers

    @property
    def free_sides(self) -> list[Player]:
        return [side for side in Player if side not in self.seats]

    def side_of(self, member: Member) -> Player | None:
        return next((side for side, seat in self.seats.items() if seat.member is member), None)

    def seat_with_ticket(self, ticket: str) -> Seat | None:
        for seat in self.seats.values():
            if secrets.compare_digest(seat.ticket.encode(), ticket.encode()):
                return seat
        return None

    def enter(self, member: Member, ticket: str = "") -> Member | None:
        """Seat a newcomer, or let them watch. Returns the member whom they displace, if any."""
        if seat := self.seat_with_ticket(ticket) or self._seat_with_key_of(member):
            return self._give(seat, member)
        if self.free_sides:
            return self._give(self.seats.setdefault(self.free_sides[0], Seat()), member)
        self.watchers.append(member)
        if self._may_have_a_seat(member):
            self.unconfirmed[member] = next(self._numbers)
        return None

    def leave(self, member: Member, now: float) -> None:
        if side := self.side_of(member):
            self.seats[side].member = None
            self.seats[side].left_at = now
        else:
            self.watchers.remove(member)
            self.unconfirmed.pop(member, None)

    def question_for(self, player: Member) -> SeatQuestion | None:
        newcomer = self._asked_about(player)
        return SeatQuestion(self.unconfirmed[newcomer], newcomer.name) if newcomer else None

    def answer(self, player: Member, number: int, gives_the_seat: bool) -> Member | None:
        """Returns the member who is displaced, if any. A late answer changes nothing."""
        side = self.side_of(player)
        newcomer = self._asked_about(player)
        if not side or not newcomer or self.unconfirmed[newcomer] != number:
            return None
        del self.unconfirmed[newcomer]
        if not gives_the_seat:
            return None
        self.watchers.remove(newcomer)
        return self._give(self.seats[side.other], newcomer)

    def swap_sides(self) -> None:
        self.seats = {side.other: seat for side, seat in self.seats.items()}

    def free_seats(self, left_before: float) -> bool:
        """Give the seats of players who left long ago to watchers. False if there are none."""
        kept = {
            side: seat
            for side, seat in self.seats.items()
            if seat.member or seat.left_at > left_before
        }
        if len(kept) == len(self.seats) or (kept and not self.members):  # Nobody is waiting.
            return False
        self.seats = kept
        self.unconfirmed.clear()
        for side in self.free_sides[: len(self.watchers)]:
            self._give(self.seats.setdefault(side, Seat()), self.watchers.pop(0))
        return True

    def _seat_with_key_of(self, member: Member) -> Seat | None:
        """Two terminals on one machine share a key, and must still be able to play each other."""
        if not member.key or not member.key.is_proven:
            return None
        own = [seat for seat in self.seats.values() if seat.fingerprint == member.key.fingerprint]
        if empty := [seat for seat in own if not seat.member]:
            return next((seat for seat in empty if seat.name == member.name), empty[0])
        if self.free_sides:
            return None
        if len(own) > 1:
            own = [seat for seat in own if seat.name == member.name]
        return own[0] if len(own) == 1 else None

    def _give(self, seat: Seat, member: Member) -> Member | None:
        """Returns whoever sat there. Their link may be dead without anyone knowing yet."""
        displaced = seat.member
        seat.member = member
        seat.name = member.name
        seat.fingerprint = member.key.fingerprint if member.key else None
        self.unconfirmed = {
            watcher: number
            for watcher, number in self.unconfirmed.items()
            if self._may_have_a_seat(watcher)
        }
        return displaced

    def _may_have_a_seat(self, watcher: Member) -> bool:
        return any(seat.may_belong_to(watcher) for seat in self.seats.values())

    def _asked_about(self, player: Member) -> Member | None:
        """Nobody is unconfirmed unless both seats are taken."""
        if self.unconfirmed and (side := self.side_of(player)):
            return next(filter(self.seats[side.other].may_belong_to, self.unconfirmed), None)
        return None
