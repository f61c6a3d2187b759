"""One room, with the only true copy of its game."""

from collections import Counter
from functools import reduce
from typing import cast

from ttt_tui.game.errors import ImpossibleError
from ttt_tui.game.game import Game, Moves
from ttt_tui.game.position import Player, Position
from ttt_tui.game.tree import GameTree
from ttt_tui.play.study import Study
from ttt_tui.rooms.seats import Member, Seating
from ttt_tui.rooms.view import RoomAction, RoomView

_MOST_VARIATIONS = 100


class Room:
    """A request that is not allowed raises `ImpossibleError`, and changes nothing."""

    def __init__(self, name: str, start: Position) -> None:
        self.name = name
        self.seating = Seating()
        self._tally: Counter[Player | None] = Counter()
        self._begin(start)

    def _begin(self, start: Position) -> None:
        self.game = Game(start)
        self._review: Study | None = None
        self._resigned: Player | None = None
        self._wanting_a_takeback: Player | None = None
        self._wanting_a_rematch: set[Player] = set()

    @property
    def is_deserted(self) -> bool:
        """Whether nobody is here, and no game waits for its players."""
        is_over = self.game.position.finished or self._resigned
        return not self.seating.members and bool(is_over or self.seating.free_sides)

    def leave(self, member: Member, now: float) -> None:
        if side := self.seating.side_of(member):
            self._wanting_a_rematch.discard(side)
        self.seating.leave(member, now)

    def free_seats(self, left_before: float) -> bool:
        """Give up on players who left long ago, and begin afresh. False if there are none."""
        if not self.seating.free_seats(left_before):
            return False
        self._tally = Counter()
        self._begin(self.game.start)
        return True

    def handle(self, member: Member, request: object) -> None:
        """Watchers may follow the review, but not lead it."""
        view = self.view(member)
        match request:
            case ["play", int(cell)]:
                _check(view, RoomAction.PLAY)
                self._go_on_to(self.game.play(cell))
            case ["draw"]:
                _check(view, RoomAction.END_AS_A_DRAW)
                self._go_on_to(self.game.filled())
            case ["resign"]:
                self._resigned = _check(view, RoomAction.RESIGN)
                self._wanting_a_takeback = None
                self._tally[self._resigned.other] += 1
            case ["takeback"]:
                self._take_back(_check(view, RoomAction.TAKE_BACK))
            case ["rematch"]:
                self._rematch(_check(view, RoomAction.REMATCH))
            case ["review", *moves] if view.leads_the_review and set(map(type, moves)) <= {int}:
                self._show(cast(Moves, tuple(moves)))
            # These two start from the room's place in the review, so that quick steps add up.
            case ["vary", int(cell)] if view.leads_the_review:
                self._show((*self._study.game.moves, cell))
            case ["step", int(plies)] if view.leads_the_review:
                self._review = self._study.step(plies)

    def _take_back(self, side: Player) -> None:
        """One player asks to take their last move back, and the other accepts. A move declines."""
        if self._wanting_a_takeback is not side.other:
            self._wanting_a_takeback = side
            return
        self._go_on_to(self.game.until(-1 if self.game.position.turn is side else -2))

    def _rematch(self, side: Player) -> None:
        """It begins once both want it. They swap sides, and their wins go with them."""
        self._wanting_a_rematch.add(side)
        if self._wanting_a_rematch == set(Player):
            self.seating.swap_sides()
            self._tally = Counter({side and side.other: n for side, n in self._tally.items()})
            self._begin(self.game.start)

    def _show(self, moves: Moves) -> None:
        """Take everyone's review to the position after some moves."""
        reduce(Game.play, moves, Game(self.game.start))  # This raises for an illegal move.
        study = self._study.go_to(moves)
        if len(study.tree.variations) > _MOST_VARIATIONS:
            raise ImpossibleError(f"a room keeps up to {_MOST_VARIATIONS} variations")
        self._review = study

    @property
    def _study(self) -> Study:
        return self._review or Study.at_the_end(GameTree(self.game))

    def view(self, member: Member) -> RoomView:
        you = self.seating.side_of(member)
        seats = self.seating.seats
        return RoomView(
            invitation=f"ssh -t {member.address} room {self.name}",
            name=self.name,
            game=self.game,
            names={side: seat.name for side, seat in seats.items()},
            away=frozenset(side for side, seat in seats.items() if not seat.member),
            watchers=len(self.seating.watchers),
            tally=self._tally.copy(),
            wanting_a_rematch=frozenset(self._wanting_a_rematch),
            review=self._review,
            resigned=self._resigned,
            wanting_a_takeback=self._wanting_a_takeback,
            you=you,
            ticket=seats[you].ticket if you else "",
            is_unconfirmed=member in self.seating.unconfirmed,
            question=self.seating.question_for(member),
        )

    def _go_on_to(self, game: Game) -> None:
        self.game = game
        self._wanting_a_takeback = None
        if game.position.finished:
            self._tally[game.position.winner] += 1


def _check(view: RoomView, action: RoomAction) -> Player:
    """The side of the player who may do this."""
    if refusal := view.refusal(action):
        raise ImpossibleError(refusal)
    assert view.you, "only a player may change the game"
    return view.you
