"""Why a move is good or bad, as a structured value. `text.reasons` puts it into words.

A reason is read off the lines of the board. The move's value only decides which of the true things
is worth saying, so a move that is not yet proven still gets a reason, and never a false one.
"""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.engine import table_for, uses_table
from ttt_tui.engine.value import Value
from ttt_tui.game.cells import Cell, Mask, cells_of
from ttt_tui.game.position import Player, Position
from ttt_tui.game.rules import lines_among
from ttt_tui.game.threats import attacks, forks, threats


class Kind(Enum):
    """What a reason claims. "They" are the other player; the fields are those of `Reason`."""

    COMPLETES = auto()  # The move completes the line `cells`.
    SLOW_WIN = auto()  # It wins, but each of `cells` would win at once.
    MISSES_WIN = auto()  # Each of `cells` would win at once. They can win at `reply`, if given.
    LEAVES_OPEN = auto()  # They can complete a line at each of `cells`.
    BLOCKS = auto()  # It stops them from completing the line `cells`.
    FORKS = auto()  # It threatens all of `cells`, and they have no threat.
    FORCES_THEN_FORKS = auto()  # They must answer `reply`, and then `fork` is a fork.
    FORCES_INTO_FORK = auto()  # They must answer `reply`, which threatens all of `cells`.
    FORCES_IN_TIME = auto()  # They must answer `reply`, rather than fork at one of `cells`.
    FORCES = auto()  # They must answer `reply`, which threatens `cells`, if any.
    ALLOWS_FORK = auto()  # They can play `fork`, which threatens all of `cells`.
    ALLOWS_ATTACK = auto()  # They can play `reply`, force the answer `cells`, then play `fork`.
    ALLOWS_WIN = auto()  # They can force a win, beginning with `reply` where that is known.
    PREPARES_FORKS = auto()  # It wins in three, and `cells` are among the forks it opens.
    STOPS_FORK = auto()  # They could have forked at each of `cells`, and now can't fork.
    SETS_TRAP = auto()  # It draws, and they lose unless they answer with one of `cells`.
    WINS = auto()  # It wins whatever they answer.
    DEAD = auto()  # After it, nobody can complete a line.
    QUIET = auto()  # It makes no threat, and lies on so many `lines` that they have not blocked.
    CORNERS_THEM = auto()  # Misère: each cell left to them, all of `cells`, completes a line.
    SAFE = auto()  # Misère: it completes no line, though each of `cells` would from now on.


class Reason(NamedTuple):
    kind: Kind
    cells: tuple[Cell, ...] = ()
    reply: Cell | None = None
    fork: Cell | None = None
    lines: int = 0

    @property
    def named(self) -> set[Cell]:
        """Every cell that the reason speaks of, besides the move."""
        return {cell for cell in (*self.cells, self.reply, self.fork) if cell is not None}


@lru_cache(maxsize=64)
def explain(position: Position, cell: Cell, value: Value) -> Reason:
    """The reason for a move, whose value may be unproven."""
    after = position.play(cell)
    if lines := after.lines_of(position.turn):
        return Reason(Kind.COMPLETES, cells_of(lines[0]))
    if position.rules.misere:
        return _misere(after, value)
    wins_at_once = threats(position, position.turn)
    open_cells = threats(after, after.turn)
    if wins_at_once and value.score == 1:
        return Reason(Kind.SLOW_WIN, wins_at_once)
    if wins_at_once and value.score is not None:
        return Reason(Kind.MISSES_WIN, wins_at_once, next(iter(open_cells), None))
    if open_cells:
        return Reason(Kind.LEAVES_OPEN, open_cells)
    made = threats(after, position.turn)
    if len(made) > 1:
        return Reason(Kind.FORKS, made)
    blocked = _line_through(position, after.turn, cell)
    if blocked and not value.score:
        return Reason(Kind.BLOCKS, cells_of(blocked))
    if made:
        return _forcing(position, after, made[0], value)
    return _quiet(position, after, cell, value)


def _forcing(position: Position, after: Position, reply: Cell, value: Value) -> Reason:
    """The reason for a move that makes one threat, which they must block at `reply`."""
    answered = after.play(reply)
    if len(counters := threats(answered, after.turn)) > 1:
        return Reason(Kind.FORCES_INTO_FORK, counters, reply)
    if winning := _winning_forks(answered):
        return Reason(Kind.FORCES_THEN_FORKS, reply=reply, fork=winning[0])
    if value.score == 0 and (feared := forks(after, after.turn)):
        return Reason(Kind.FORCES_IN_TIME, feared, reply)
    return Reason(Kind.FORCES, counters if value.score == -1 else (), reply)


def _quiet(position: Position, after: Position, cell: Cell, value: Value) -> Reason:
    """The reason for a move after which neither side has a threat."""
    me, them = position.turn, after.turn
    their_attacks = attacks(after, them)
    for fork, made in their_attacks.items():
        if len(made) > 1:
            return Reason(Kind.ALLOWS_FORK, made, fork=fork)
    for attack, (block,) in their_attacks.items():
        if winning := _winning_forks(after.play(attack).play(block)):
            return Reason(Kind.ALLOWS_ATTACK, (block,), attack, winning[0])
    if value == Value(1, 5) and (prepared := forks(after, me)):
        return Reason(Kind.PREPARES_FORKS, prepared[:2])
    if not value.score and (stopped := forks(position, them)):
        return Reason(Kind.STOPS_FORK, stopped)
    lines = [line for line in position.rules.lines if line >> cell & 1 and not line & after.mine]
    return _outlook(after, value) or Reason(Kind.QUIET, lines=len(lines))


def _misere(after: Position, value: Value) -> Reason:
    if after.moves and threats(after, after.turn) == after.moves:
        return Reason(Kind.CORNERS_THEM, after.moves)
    return _outlook(after, value) or Reason(Kind.SAFE, threats(after, after.turn.other))


def _outlook(after: Position, value: Value) -> Reason | None:
    """What the score says, where no short tactic explains it."""
    if after.dead:
        return Reason(Kind.DEAD)
    if value.score == 1:
        return Reason(Kind.WINS)
    replies = _replies(after)
    if value.score == -1:
        return Reason(Kind.ALLOWS_WIN, reply=replies.ranked[0] if replies else None)
    if value.score == 0 and replies:
        holding = replies.best or ()
        if len(holding) <= min(4, len(replies.moves) / 2):
            return Reason(Kind.SETS_TRAP, holding)
    return None


def _replies(after: Position) -> Analysis | None:
    """Their moves' values, where those cost no search."""
    return table_for(after.rules).look_up(after) if uses_table(after.rules) else None


def _winning_forks(position: Position) -> list[Cell]:
    """The mover's forks that leave the other side no line to complete first."""
    urgent = set(threats(position, position.turn.other))
    return [cell for cell in forks(position, position.turn) if urgent <= {cell}]


def _line_through(position: Position, player: Player, cell: Cell) -> Mask:
    """A line that the player would complete at a cell, or no cells."""
    marks = position.marks(player) | 1 << cell
    return next(iter(lines_among(position.rules, marks)), 0)
