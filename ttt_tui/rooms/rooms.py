"""All of a server's rooms. It carries out visitors' requests, and tells everyone the outcome."""

import secrets
import time
from collections.abc import Callable

from ttt_tui.game import ImpossibleError, InputError, Player, Position, make_rules
from ttt_tui.rooms.names import room_name
from ttt_tui.rooms.room import Room
from ttt_tui.rooms.seats import Member
from ttt_tui.rooms.view import MINUTES_KEPT
from ttt_tui.text.words import sentence

_MOST_ROOMS = 2000
_WORDS = ("fox", "owl", "elk", "yak", "bee", "ant", "cod", "emu", "jay", "ram", "hen", "eel")


class Rooms:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self.by_name: dict[str, Room] = {}
        self._room_of: dict[Member, Room] = {}

    def handle(self, member: Member, request: object) -> None:
        """A request comes from another process, so nothing about it is taken on trust."""
        room = self._room_of.get(member)
        try:
            match request:
                case ["make", int(width), int(height), int(k), bool(misere), "X" | "O" as first]:
                    start = Position(make_rules(width, height, k, misere), turn=Player(first))
                    self._join(member, self._free_name(), "", start)
                case ["find", str(name), _] if room_name(name) not in self.by_name:
                    member.tell(f"This server has no room called {name}.")
                case ["join" | "find", str(name), str(ticket)]:
                    self._join(member, room_name(name), ticket, Position())
                case ["answer", int(number), bool(gives_the_seat)] if room:
                    self._dismiss(room.seating.answer(member, number, gives_the_seat))
                    self._publish(room)
                case ["leave"]:
                    advice = self.leave(member)
                    member.tell(None)
                    member.tell(advice or "You have left the room.")
                case _ if room:
                    room.handle(member, request)
                    self._publish(room)
        except InputError as error:
            member.tell(sentence(str(error)))

    def leave(self, member: Member) -> str | None:
        """Returns how to take the seat back, if one is kept."""
        if not (room := self._room_of.pop(member, None)):
            return None
        view = room.view(member)
        room.seating.leave(member, self._clock())
        self._publish(room)
        advice = f"Your seat is kept for {MINUTES_KEPT} minutes: {view.invitation} {view.ticket}"
        return advice if view.you and not room.is_deserted else None

    def has_a_seat_for(self, fingerprint: str) -> bool:
        """Whether an SSH key belongs to a player in any room."""
        return any(
            seat.fingerprint == fingerprint
            for room in self.by_name.values()
            for seat in room.seating.seats.values()
        )

    def free_seats(self) -> None:
        """To be called now and then."""
        for room in list(self.by_name.values()):
            if room.seating.free_seats(self._clock() - 60 * MINUTES_KEPT):
                room.begin_afresh()
                self._publish(room)
                for member in room.seating.members:
                    member.tell("A player did not come back, so the room begins afresh.")

    def _join(self, member: Member, name: str, ticket: str, start: Position) -> None:
        self.leave(member)
        if name not in self.by_name and len(self.by_name) >= _MOST_ROOMS:
            raise ImpossibleError("the server has no room to spare; please try again later")
        room = self._room_of[member] = self.by_name.setdefault(name, Room(name, start))
        self._dismiss(room.seating.enter(member, ticket))
        self._publish(room)
        if ticket and not room.seating.seat_with_ticket(ticket):
            member.tell(f"No seat has that ticket. A seat is kept for {MINUTES_KEPT} minutes.")

    def _dismiss(self, displaced: Member | None) -> None:
        """They leave the room, since as a watcher they would see their own game's scores."""
        if displaced:
            del self._room_of[displaced]
            displaced.tell(None)
            displaced.tell("Your seat has gone to another connection, so you have left the room.")

    def _free_name(self) -> str:
        while (name := f"{secrets.choice(_WORDS)}{secrets.randbelow(900) + 100}") in self.by_name:
            pass
        return name

    def _publish(self, room: Room) -> None:
        if room.is_deserted:
            del self.by_name[room.name]
        for member in room.seating.members:
            member.tell(room.view(member))
