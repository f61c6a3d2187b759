"""One room, with the only true copy of its game."""

from collections import Counter
from functools import reduce

from ttt_tui.game.cells import Cell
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
        self._taken_back: list[Moves] = []
        self._review: Study | None = None
        self._resigned: Player | None = None
        self._wanting_a_takeback: Player | None = None
        self._wanting_a_rematch: set[Player] = set()

    @property
    def _finished(self) -> bool:
        return self.game.position.finished or self._resigned is not None

    @property
    def is_deserted(self) -> bool:
        """Whether nobody is here, and no game waits for its players."""
        in_progress = not self.seating.free_sides and not self._finished
        return not self.seating.members and not in_progress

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

    def play(self, member: Member, cell: Cell) -> None:
        self._check(member, RoomAction.PLAY)
        self._go_on_to(self.game.play(cell))

    def end_as_a_draw(self, member: Member) -> None:
        self._check(member, RoomAction.END_AS_A_DRAW)
        self._go_on_to(self.game.filled())

    def resign(self, member: Member) -> None:
        self._resigned = self._check(member, RoomAction.RESIGN)
        self._wanting_a_takeback = None
        self._tally[self._resigned.other] += 1

    def take_back(self, member: Member) -> None:
        """One player asks to take their last move back, and the other accepts. A move declines."""
        side = self._check(member, RoomAction.TAKE_BACK)
        if self._wanting_a_takeback is not side.other:
            self._wanting_a_takeback = side
            return
        plies = [ply for ply, at in enumerate(self.game.positions[:-1]) if at.turn is side.other]
        self._taken_back = [*self._taken_back, self.game.moves][-_MOST_VARIATIONS:]
        self._go_on_to(self.game.until(plies[-1]))

    def rematch(self, member: Member) -> None:
        """It begins once both want it. They swap sides, and their wins go with them."""
        self._wanting_a_rematch.add(self._check(member, RoomAction.REMATCH))
        if self._wanting_a_rematch == set(Player):
            self.seating.swap_sides()
            self._tally = Counter({side and side.other: n for side, n in self._tally.items()})
            self._begin(self.game.start)

    def review(self, member: Member, moves: Moves) -> None:
        """Show everyone the position after some moves. Watchers may follow, but not lead."""
        if self.view(member).leads_the_review:
            reduce(Game.play, moves, Game(self.game.start))  # This raises for an illegal move.
            study = self._study.go_to(moves)
            if len(study.tree.variations) > _MOST_VARIATIONS:
                raise ImpossibleError(f"a room keeps up to {_MOST_VARIATIONS} variations")
            self._review = study

    def vary(self, member: Member, cell: Cell) -> None:
        self.review(member, (*self._study.game.moves, cell))

    def step(self, member: Member, plies: int) -> None:
        if self.view(member).leads_the_review:
            self._review = self._study.step(plies)

    @property
    def _study(self) -> Study:
        return self._review or Study.at_the_end(GameTree(self.game).including(*self._taken_back))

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
            is_unconfirmed=self.seating.is_unconfirmed(member),
            question=self.seating.question_for(member),
        )

    def _check(self, member: Member, action: RoomAction) -> Player:
        """The side of the player who may do this."""
        view = self.view(member)
        if refusal := view.refusal(action):
            raise ImpossibleError(refusal.removesuffix("."))
        assert view.you, "only a player may change the game"
        return view.you

    def _go_on_to(self, game: Game) -> None:
        self.game = game
        self._wanting_a_takeback = None
        if game.position.finished:
            self._tally[game.position.winner] += 1
