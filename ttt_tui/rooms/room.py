"""One room: two seats, the watchers, and the only true copy of their game."""

import secrets
from collections import Counter
from dataclasses import dataclass, field
from functools import reduce
from typing import Protocol

from ttt_tui.game.cells import Cell
from ttt_tui.game.errors import ImpossibleError
from ttt_tui.game.game import Game, Moves
from ttt_tui.game.position import Player, Position
from ttt_tui.game.tree import GameTree
from ttt_tui.play.study import Study
from ttt_tui.rooms.lobby import News, RoomView

_MOST_VARIATIONS = 100
_TICKET_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Member(Protocol):
    name: str
    address: str
    """How this visitor reaches the server, as in `-p 2222 example.org`."""

    def tell(self, news: News) -> None: ...


def _new_ticket() -> str:
    return "".join(secrets.choice(_TICKET_CHARACTERS) for _ in range(6))


@dataclass(eq=False)
class Seat:
    """Anyone can claim a name, and a class shares an address. So a ticket tells the owner."""

    name: str
    member: Member | None
    ticket: str = field(default_factory=_new_ticket)
    left_at: float = 0.0
    wants_a_rematch: bool = False


class Room:
    """A request that is not allowed raises `ImpossibleError`, and changes nothing."""

    def __init__(self, name: str, start: Position) -> None:
        self.name, self.game = name, Game(start)
        self.seats: dict[Player, Seat] = {}
        self._watchers: list[Member] = []
        self._tally: Counter[Player | None] = Counter()
        self._review: Study | None = None
        self._resigned: Player | None = None
        self._wanting_a_takeback: Player | None = None
        self._taken_back: list[Moves] = []

    @property
    def members(self) -> list[Member]:
        return [seat.member for seat in self.seats.values() if seat.member] + self._watchers

    @property
    def _has_a_free_seat(self) -> bool:
        return len(self.seats) < len(Player)

    @property
    def _finished(self) -> bool:
        return self.game.position.finished or self._resigned is not None

    @property
    def is_deserted(self) -> bool:
        """Whether nobody is here, and no game waits for its players."""
        in_progress = not self._has_a_free_seat and not self._finished
        return not self.members and not in_progress

    def side_of(self, member: Member) -> Player | None:
        return next((side for side, seat in self.seats.items() if seat.member is member), None)

    def seat_for(self, ticket: str) -> Seat | None:
        seats = self.seats.values()
        return next(
            (s for s in seats if secrets.compare_digest(s.ticket.encode(), ticket.encode())), None
        )

    def enter(self, member: Member, ticket: str = "") -> None:
        if seat := self.seat_for(ticket):
            if seat.member:  # The old connection may be dead without anyone knowing yet.
                self._watchers.append(seat.member)
            seat.member = member
        elif free := [side for side in Player if side not in self.seats]:
            self.seats[free[0]] = Seat(member.name, member)
        else:
            self._watchers.append(member)

    def leave(self, member: Member, now: float) -> None:
        if side := self.side_of(member):
            seat = self.seats[side]
            seat.member, seat.left_at, seat.wants_a_rematch = None, now, False
        else:
            self._watchers.remove(member)

    def free_seats(self, left_before: float) -> bool:
        """Give up on players who left long ago, and begin afresh. False if there are none."""
        kept = {side: s for side, s in self.seats.items() if s.member or s.left_at > left_before}
        if len(kept) == len(self.seats) or (kept and not self.members):  # Nobody is waiting.
            return False
        self.seats, self._tally = kept, Counter()
        self._begin()
        while self._watchers and self._has_a_free_seat:
            self.enter(self._watchers.pop(0))
        return True

    def play(self, member: Member, cell: Cell) -> None:
        if self._side_in_play(member) is not self.game.position.turn:
            raise ImpossibleError(f"it is not your turn: {self.game.position.turn} is to move")
        self._go_on_to(self.game.play(cell))

    def end_as_a_draw(self, member: Member) -> None:
        self._side_in_play(member)
        if not self.game.position.dead:
            raise ImpossibleError("a line can still be completed")
        self._go_on_to(self.game.filled())

    def resign(self, member: Member) -> None:
        self._resigned, self._wanting_a_takeback = self._side_in_play(member), None
        self._tally[self._resigned.other] += 1

    def take_back(self, member: Member) -> None:
        """One player asks to take their last move back, and the other accepts. A move declines."""
        side = self._side_in_play(member)
        asker = self._wanting_a_takeback or side
        plies = [ply for ply, at in enumerate(self.game.positions[:-1]) if at.turn is asker]
        if not plies:
            raise ImpossibleError("you have made no move to take back")
        if asker is side:
            self._wanting_a_takeback = side
        else:
            self._taken_back = [*self._taken_back, self.game.moves][-_MOST_VARIATIONS:]
            self._go_on_to(self.game.until(plies[-1]))

    def rematch(self, member: Member) -> None:
        """It begins once both want it. They swap sides, and their wins go with them."""
        side = self._side_of_player(member)
        if not self._finished:
            raise ImpossibleError("this game is not over")
        self.seats[side].wants_a_rematch = True
        if all(seat.wants_a_rematch for seat in self.seats.values()):
            self.seats = {side.other: seat for side, seat in self.seats.items()}
            self._tally = Counter({side and side.other: n for side, n in self._tally.items()})
            self._begin()

    def review(self, member: Member, moves: Moves) -> None:
        """Show everyone the position after some moves. Watchers may follow, but not lead."""
        if self.side_of(member) and self._finished:
            reduce(Game.play, moves, Game(self.game.start))  # This raises for an illegal move.
            study = self._study.go_to(moves)
            if len(study.tree.variations) > _MOST_VARIATIONS:
                raise ImpossibleError(f"a room keeps up to {_MOST_VARIATIONS} variations")
            self._review = study

    def vary(self, member: Member, cell: Cell) -> None:
        self.review(member, (*self._study.game.moves, cell))

    def step(self, member: Member, plies: int) -> None:
        if self.side_of(member) and self._finished:
            self._review = self._study.step(plies)

    @property
    def _study(self) -> Study:
        return self._review or Study.at_the_end(GameTree(self.game).including(*self._taken_back))

    def view(self, member: Member) -> RoomView:
        you, seats = self.side_of(member), self.seats.items()
        return RoomView(
            invitation=f"ssh -t {member.address} room {self.name}",
            name=self.name,
            game=self.game,
            names={side: seat.name for side, seat in seats},
            away=frozenset(side for side, seat in seats if not seat.member),
            watchers=len(self._watchers),
            tally=self._tally.copy(),
            wanting_a_rematch=frozenset(side for side, seat in seats if seat.wants_a_rematch),
            review=self._review,
            resigned=self._resigned,
            wanting_a_takeback=self._wanting_a_takeback,
            you=you,
            ticket=self.seats[you].ticket if you else "",
        )

    def _side_of_player(self, member: Member) -> Player:
        if side := self.side_of(member):
            return side
        raise ImpossibleError("you are watching: both seats are taken")

    def _side_in_play(self, member: Member) -> Player:
        side = self._side_of_player(member)
        if self._has_a_free_seat:
            raise ImpossibleError("the game begins when your friend arrives")
        if self._finished:
            raise ImpossibleError("the game is over")
        return side

    def _go_on_to(self, game: Game) -> None:
        self.game, self._wanting_a_takeback = game, None
        if game.position.finished:
            self._tally[game.position.winner] += 1

    def _begin(self) -> None:
        self.game, self._taken_back = Game(self.game.start), []
        self._review = self._resigned = self._wanting_a_takeback = None
        for seat in self.seats.values():
            seat.wants_a_rematch = False
