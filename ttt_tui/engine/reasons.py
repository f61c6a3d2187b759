"""Why a move is good or bad, as a structured value. `text.reasons` puts it into words.

A reason is read off the board and off the move's evidence. The scores decide which of the true
things is worth saying, so a move that is not yet proven still gets a reason, and never a false one.
"""

from enum import Enum, auto
from typing import NamedTuple

from ttt_tui.engine.analysis import Analysis
from ttt_tui.engine.engine import solved, uses_table
from ttt_tui.engine.evidence import Evidence
from ttt_tui.engine.half_turn import holds_by_half_turn
from ttt_tui.game import Cell, Game, Mask
from ttt_tui.game.threats import forks, open_lines_through, threatened_lines, threats


class ReasonKind(Enum):
    """What a reason claims. "They" are the other player; the fields are those of `Reason`."""

    COMPLETES = auto()  # The move completes a line.
    SLOW_WIN = auto()  # It wins, but each of `cells` would win at once.
    ONLY_DRAWS = auto()  # It draws, but the one of `cells` would win.
    WINS = auto()  # It wins by `line`.
    LOSES = auto()  # They win by the rest of `line`.
    BLOCKS = auto()  # It stops them from completing a line.
    FORCES = auto()  # They must answer as in `line`, rather than fork at one of `cells`, if any.
    MEETS_DANGER = auto()  # It draws. Had the mover passed, they would have won by `line`.
    SETS_TRAP = auto()  # It draws, and they lose unless they answer with one of `cells`.
    DEAD = auto()  # After it, nobody can complete a line.
    QUIET = auto()  # It makes no threat. The board's `lines` are the mover's open ones through it.
    SAFE = auto()  # Misère: it completes no line, but makes each of `cells` unsafe for the mover.
    HALF_TURN = auto()  # Misère: the mover can't lose by answering each move with its image.


class Reason(NamedTuple):
    kind: ReasonKind
    line: Game
    """The moves that the reason tells. A win is told up to its fork, and in misère to its end."""
    lines: tuple[Mask, ...] = ()
    """The lines of the board that it speaks of, which are threatened or completed as a rule."""
    cells: tuple[Cell, ...] = ()


def explain(analysis: Analysis, cell: Cell, evidence: Evidence) -> Reason:
    """The reason for a move, whose value may be unproven and whose evidence may be missing."""
    position = analysis.position
    score = analysis.moves[cell].score
    me = position.turn
    move = Game(position, (cell,))
    if completed := move.position.lines_of(me):
        return Reason(ReasonKind.COMPLETES, move, completed[:1])
    if score == 0 and analysis.value.score == 1:
        return Reason(ReasonKind.ONLY_DRAWS, move, cells=(analysis.ranked[0],))
    if position.rules.misere:
        return _misere(move, score, evidence)
    if score == 1 and (at_once := threats(position, me)):
        return Reason(ReasonKind.SLOW_WIN, move, threatened_lines(position, me), at_once)
    if open_cells := threats(move.position, me.other):
        return _decisive(move.play(open_cells[0]))
    if len(threats(move.position, me)) > 1:
        return _decisive(move)
    if evidence.best_line:  # Its last two moves only show that a fork can't be stopped.
        return _decisive(Game(position, evidence.best_line[:-2]))
    return _undecided(move, score, evidence)


def is_a_run_of_threats(line: Game) -> bool:
    """Whether every move of the side that begins a line makes a threat."""
    return all(threats(position, line.start.turn) for position in line.positions[1::2])


def _decisive(line: Game) -> Reason:
    """The line ends with a move that completes a line, or else with the winner's fork."""
    end = line.position
    last = end.turn.other
    kind = ReasonKind.WINS if (end.winner or last) is line.start.turn else ReasonKind.LOSES
    return Reason(kind, line, end.lines_of(last)[:1] or threatened_lines(end, last))


def _undecided(move: Game, score: int | None, evidence: Evidence) -> Reason:
    """The reason for a draw, or for a move whose winning line is not yet known."""
    position = move.start
    after = move.position
    (cell,) = move.moves
    me = position.turn
    them = after.turn
    for line in threatened_lines(position, them):
        if line >> cell & 1:
            return Reason(ReasonKind.BLOCKS, move, (line,))
    if after.dead:
        return Reason(ReasonKind.DEAD, move)
    made = threats(after, me)
    feared = forks(after, them) if score == 0 else ()
    if evidence.danger and not (made and feared):
        attack = Game(position._replace(turn=them), evidence.danger)
        return _decisive(attack)._replace(kind=ReasonKind.MEETS_DANGER)
    if made:
        return Reason(ReasonKind.FORCES, move.play(made[0]), threatened_lines(after, me), feared)
    return _trap(move, score) or Reason(
        ReasonKind.QUIET, move, open_lines_through(position, me, cell)
    )


def _misere(move: Game, score: int | None, evidence: Evidence) -> Reason:
    if evidence.best_line:
        return _decisive(Game(move.start, evidence.best_line))
    after = move.position
    me = move.start.turn
    if after.dead:
        return Reason(ReasonKind.DEAD, move)
    if holds_by_half_turn(after):
        return Reason(ReasonKind.HALF_TURN, move)
    lines = open_lines_through(move.start, me, move.moves[0])
    unsafe = tuple(cell for cell in threats(after, me) if cell not in threats(move.start, me))
    return _trap(move, score) or Reason(ReasonKind.SAFE, move, lines, unsafe)


def _trap(move: Game, score: int | None) -> Reason | None:
    """A draw that few replies hold. Only the table knows every reply's score without a search."""
    if score == 0 and uses_table(move.start.rules):
        replies = solved(move.position)
        holding = replies.best or ()
        if len(holding) <= min(4, len(replies.moves) / 2):
            return Reason(ReasonKind.SETS_TRAP, move, cells=holding)
    return None
