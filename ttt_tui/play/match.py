"""One game between two seats, with undo, redo and the series that it belongs to."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from ttt_tui.engine.opponents import Level, opponent_move
from ttt_tui.engine.solver import Choice, Solver, Stop, after, never
from ttt_tui.game import Cell, Game, GameTree, Moves, Player, Position

THINKING_SECONDS = 3.0

Tally = Mapping[Player | None, int]
"""Games won by each mark, and draws under `None`."""


class Side(StrEnum):
    """What people play. The engine plays the rest."""

    X = "x"
    O = "o"  # noqa: E741
    BOTH = "both"
    NONE = "none"


class Seats(NamedTuple):
    side: Side = Side.X
    level: Level = Level.PERFECT

    @classmethod
    def against(cls, level: Level, you: Player) -> "Seats":
        return cls(Side(you.lower()), level)

    def is_human(self, player: Player) -> bool:
        return self.side in (Side.BOTH, player.lower())

    @property
    def lone_human(self) -> Player | None:
        """The person's mark, in a game between a person and the engine."""
        return Player(self.side.upper()) if self.side in (Side.X, Side.O) else None


def _new_id() -> int:
    return random.SystemRandom().randrange(1, 2**62)


@dataclass(frozen=True)
class Match:
    """Immutable: each move, undo or rematch returns a new match. It is what the store keeps."""

    tree: GameTree = GameTree()  # noqa: RUF009
    """The main line is the game as it stands. Whatever was undone is among the variations."""
    seats: Seats = Seats()  # noqa: RUF009
    seed: int = field(default_factory=lambda: random.getrandbits(32))
    id: int = field(default_factory=_new_id)
    """It tells this game from every other, here and in the store."""
    unproven: frozenset[Moves] = frozenset()
    """Each move that the engine made without a proof, with the moves that led to it."""
    assisted: bool = False
    """Whether a person has had scores, a hint, the coach or an undo."""
    practice: bool = False
    """A practice game comes from the analysis board, and counts for no tally or record."""
    challenge: str = ""
    """The key of the ladder's challenge that this game is for, if any."""
    moves_given: bool = False
    """Whether it began with moves that nobody played here, which keeps it out of the record."""
    undone: tuple[Game, ...] = ()
    coached: bool = False
    """Whether the coach is on for this game, whatever the settings say."""
    held_at: Moves = ()
    """The moves up to one that the coach has not let pass. The game waits there."""
    series: int = field(default_factory=_new_id)
    """The games of a series follow each other with the same seats and rules, and share a tally."""
    other_games: Tally = field(default_factory=Counter, compare=False)
    """The results of the rest of its series. The store counts them, and does not keep this."""
    interrupted: "Match | None" = None
    """For a practice game: the game that was set aside for it."""

    @classmethod
    def to_study(cls, game: Game) -> "Match":
        """A game that nobody played here, for the analysis board."""
        return cls(GameTree(game), Seats(Side.BOTH), practice=True)

    @property
    def game(self) -> Game:
        return self.tree.main

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def has_moves(self) -> bool:
        """Whether any move has been made, even one that was undone."""
        return bool(self.game.moves or self.tree.variations)

    @property
    def is_held(self) -> bool:
        return bool(self.held_at) and self.held_at == self.game.moves

    @property
    def over(self) -> bool:
        """A move that ends the game may still be taken back while the coach holds it."""
        return self.position.finished and not self.is_held

    @property
    def engine_to_move(self) -> bool:
        return not self.position.finished and not self.seats.is_human(self.position.turn)

    def engines_choice(self, seconds: float, solver: Solver, stop: Stop = never) -> Choice:
        level = self.seats.level
        return opponent_move(level, self.position, solver, self.seed, after(seconds, stop))

    @property
    def tally(self) -> Tally:
        """The other games of the series, and this one once it is over."""
        tally = Counter(self.other_games)
        if self.over and not self.practice:
            tally[self.position.winner] += 1
        return tally

    def play(self, cell: Cell, unproven: bool = False) -> "Match":
        """Make a move for whoever's turn it is. Raises `ImpossibleError` for an illegal one."""
        game = self.game.play(cell)
        marked = self.unproven | {game.moves} if unproven else self.unproven - {game.moves}
        return replace(self, tree=self.tree.with_main(game), unproven=marked, undone=(), held_at=())

    def end_as_a_draw(self) -> "Match":
        """Fill a dead position, in which the order of the last moves changes nothing."""
        return replace(self, tree=self.tree.with_main(self.game.filled()), undone=())

    def undo(self) -> "Match | None":
        """Go back to a person's last turn, or one move if none plays. `None` if there is none."""
        for plies in reversed(range(len(self.game.moves))):
            if self.seats.side is Side.NONE or self.seats.is_human(self.game.positions[plies].turn):
                tree = self.tree.with_main(self.game.until(plies))
                return replace(self, tree=tree, undone=(*self.undone, self.game), assisted=True)
        return None

    def redo(self) -> "Match | None":
        """Take back the last undo. `None` if there is none."""
        if not self.undone:
            return None
        return replace(self, tree=self.tree.with_main(self.undone[-1]), undone=self.undone[:-1])

    def is_helped_by(self, position: Position) -> bool:
        """Whether a position is one of this game's, so that to see its scores is help.

        Every game has the empty board, which only counts while a challenge stands there.
        """
        if self.over or self.practice:
            return False
        if position == position.cleared:
            return bool(self.challenge) and position == self.position
        return position in self.game.positions

    def is_helped_by_a_search_of(self, root: Position) -> bool:
        """A search also shows the positions that follow its root."""
        here = self.position
        leads_here = root.rules == here.rules and not (root.x & ~here.x or root.o & ~here.o)
        return leads_here and root.first is here.first and self.is_helped_by(here)

    def with_help(self) -> "Match":
        """Help after the end of a game does not change how it was played."""
        return self if self.position.finished else replace(self, assisted=True)

    def with_variation(self, moves: Moves) -> "Match":
        return replace(self, tree=self.tree.including(moves))

    def next_game(self, start: Position, seats: Seats, challenge: str = "") -> "Match":
        """The series goes on if the seats and the rules stay as they were, practice aside."""
        last = self.interrupted or self
        match = Match(GameTree(Game(start)), seats, self.seed + 1, challenge=challenge)
        if seats == last.seats and start.rules == last.position.rules:
            return replace(match, series=last.series, other_games=last.tally)
        return match

    def rematch(self) -> "Match":
        """Two people take turns to begin, and a rematch of a practice game is practice too."""
        start = self.game.start if self.challenge else self.game.start.cleared
        if self.seats.side is Side.BOTH:
            start = start._replace(turn=start.turn.other)
        if self.practice:
            again = Match(GameTree(Game(start)), self.seats, self.seed + 1, practice=True)
            return replace(again, coached=self.coached, interrupted=self.interrupted)
        return self.next_game(start, self.seats, self.challenge)

    def practise(self, tree: GameTree, level: Level, coached: bool) -> "Match":
        """A practice game that goes on from the end of a tree's main line."""
        return Match(
            tree,
            Seats.against(level, tree.main.position.turn),
            self.seed + 1,
            practice=True,
            coached=coached,
            interrupted=self.interrupted or self,
        )
