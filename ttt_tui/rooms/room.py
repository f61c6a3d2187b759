"""One room, with the only true copy of its game."""

from collections import Counter
from functools import reduce
from typing import cast

from ttt_tui.game import Game, GameTree, ImpossibleError, Moves, Player, Position
from ttt_tui.play.study import Study
from ttt_tui.rooms.seats import Member, Seating
from ttt_tui.rooms.view import RoomAction, RoomView

_MOST_VARIATIONS = 100


class Room:
    """A request that is not allowed raises `ImpossibleError`, and changes nothing."""

    def __init__(self, name: str, start: Position) -> None:
        self.name = name
        self.seating = Seating()
        self._start = start
        self.begin_afresh()

    def begin_afresh(self) -> None:
        self._tally: Counter[Player | None] = Counter()
        self._begin_a_game()

    def _begin_a_game(self) -> None:
        self.game = Game(self._start)
        self._review: Study | None = None
        self._resigned: Player | None = None
        self._asker: Player | None = None

    @property
    def is_deserted(self) -> bool:
        """Whether nobody is here, and no game waits for its players."""
        is_over = self.game.position.finished or self._resigned
        return not self.seating.members and bool(is_over or self.seating.free_sides)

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
                self._asker = None
                self._tally[self._resigned.other] += 1
            case ["takeback"]:
                if self._agrees(_check(view, RoomAction.TAKE_BACK)):
                    plies = 1 if self.game.position.turn is view.you else 2
                    self._go_on_to(self.game.until(-plies))
            case ["rematch"]:
                if self._agrees(_check(view, RoomAction.REMATCH)):
                    self._swap_sides()
            case ["review", *moves] if view.leads_the_review and set(map(type, moves)) <= {int}:
                self._show(cast(Moves, tuple(moves)))
            # These two start from the room's place in the review, so that quick steps add up.
            case ["vary", int(cell)] if view.leads_the_review:
                self._show((*self._study.game.moves, cell))
            case ["step", int(plies)] if view.leads_the_review:
                self._review = self._study.step(plies)

    def _agrees(self, side: Player) -> bool:
        """A takeback or a rematch comes once both players have asked for it. A move declines it."""
        has_been_asked = self._asker is side.other
        self._asker = side
        return has_been_asked

    def _swap_sides(self) -> None:
        """The players' wins go with them into the next game."""
        self.seating.swap_sides()
        self._tally = Counter({side and side.other: n for side, n in self._tally.items()})
        self._begin_a_game()

    def _show(self, moves: Moves) -> None:
        """Take everyone's review to the position after some moves."""
        reduce(Game.play, moves, Game(self._start))  # This raises for an illegal move.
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
            review=self._review,
            resigned=self._resigned,
            asker=self._asker,
            you=you,
            ticket=seats[you].ticket if you else "",
            is_unconfirmed=member in self.seating.unconfirmed,
            question=self.seating.question_for(member),
        )

    def _go_on_to(self, game: Game) -> None:
        self.game = game
        self._asker = None
        if game.position.finished:
            self._tally[game.position.winner] += 1


def _check(view: RoomView, action: RoomAction) -> Player:
    """The side of the player who may do this."""
    if refusal := view.refusal(action):
        raise ImpossibleError(refusal)
    assert view.you, "only a player may change the game"
    return view.you
